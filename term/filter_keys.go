package term

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// tcell v2 knows only presses. It takes a key's release for a press or drops it, does not say which
// mouse button went up, ignores where a key lies, and clips the mouse to the cells that it paints.
// So the filter hands it each event as a plain press, and before that a note of the rest. A note is
// a key with the Hyper modifier, which tcell delivers in order: its character is the key's position
// or the mouse's cell, and its Shift and Alt bits are the Action.

// firstCell is the character that notes the top left cell. tcell gives none above it a meaning.
const firstCell = 0x10000

// Modifier bits in a control sequence, which holds their sum plus one.
const (
	shiftBit, altBit, ctrlBit, hyperBit = 1, 2, 4, 16
	lockBits                            = 64 | 128
)

// note starts a report. position is 0 for a key that types nothing.
func note(action Action, position rune) report {
	if position < ' ' || position > '~' {
		position = ' '
	}
	return report{}.sequence("", 'u', int(position), 1+hyperBit+int(action))
}

// mouseReport takes xterm's code of a button, and a cell that counts from 1.
func mouseReport(action Action, button, x, y int) report {
	cell := (min(max(y, 1), MaxRows)-1)*MaxCols + min(max(x, 1), MaxCols) - 1
	return report{}.sequence("", 'u', firstCell+cell, 1+hyperBit+int(action)).sequence("<", 'M', button, x, y)
}

// kittyAction reads the event type that the kitty protocol adds to the modifiers.
func kittyAction(params ansi.Params) Action {
	switch field(params, 1, 1) {
	case 2:
		return Repeat
	case 3:
		return Release
	}
	return Press
}

// keyFinals end the sequences of keys without a character.
const keyFinals = "ABCDFHPQRSZ~"

// functionKey passes on a key without a character, less its modifiers.
func (f *filter) functionKey(final byte, params ansi.Params) {
	if !strings.ContainsRune(keyFinals, rune(final)) {
		return
	}
	action, numbers := kittyAction(params), [...]int{field(params, 0, 0), 1}
	count := len(numbers)
	if len(params) == 0 {
		count = 0
	}
	f.to.pass(note(action, 0).sequence("", final, numbers[:count]...), action == Release)
}

// kittyKey takes "code:shifted:base;modifiers:action;text", and passes on the character typed.
func (f *filter) kittyKey(params ansi.Params) {
	code, shifted, base := rune(field(params, 0, 0)), rune(field(params, 0, 1)), rune(field(params, 0, 2))
	modifiers, text := max(field(params, 1, 0)-1, 0)&^lockBits, rune(field(params, 2, 0))
	character := code
	switch {
	case modifiers&ctrlBit != 0:
		modifiers = ctrlBit
	case typeable(text):
		character, modifiers = text, 0
	case modifiers == shiftBit:
		character, modifiers = cmp.Or(shifted, unicode.ToUpper(code)), 0
	case modifiers != 0:
		modifiers = altBit // any other modifier also keeps the key from typing
	}
	action := kittyAction(params)
	f.to.pass(note(action, cmp.Or(base, code)).sequence("", 'u', int(character), 1+modifiers), action == Release || modifiers == ctrlBit)
}

// scanPositions are what a US keyboard has at each PC scan code.
const scanPositions = "  1234567890-=  qwertyuiop[]  asdfghjkl;'` \\zxcvbnm,./"

// windowsKey takes win32-input-mode's "virtual key;scan code;character;down;modifiers;count".
// The count is left out, so that one sequence is one event.
func (f *filter) windowsKey(params ansi.Params) {
	const ctrlKeys, extendedKey = 0xc, 0x100
	key, scan, character := field(params, 0, 0)&0xff, field(params, 1, 0)&0xff, field(params, 2, 0)
	down, modifiers := field(params, 3, 0) != 0, field(params, 4, 0)
	if key == 0 && character <= unicode.MaxASCII {
		if down {
			f.unwrap(byte(character))
		}
		return
	}
	f.to.learn(hasReleases)
	var position rune
	if scan < len(scanPositions) && modifiers&extendedKey == 0 {
		position = rune(scanPositions[scan])
	}
	action := Press
	switch {
	case !down:
		action = Release
		if character == 0 && position > ' ' { // tcell drops a key with no character
			character = int(position)
		}
	case f.down[key] && key != 0:
		action = Repeat
	}
	f.down[key] = down
	f.to.pass(note(action, position).sequence("", '_', key, scan, character, 1, modifiers&0xff), !down || modifiers&ctrlKeys != 0)
}

// unwrap takes one byte of a reply or a mouse report, which Windows may dress up as keys.
func (f *filter) unwrap(b byte) {
	if f.nested {
		return
	}
	if f.inner == nil {
		f.inner = newFilter(f.to, f.widthAwaited)
		f.inner.nested = true
	}
	f.inner.now = f.now
	f.inner.feed(b)
}

// mouse takes xterm's button code and a position.
func (f *filter) mouse(code, x, y int, released bool) {
	const buttons, noButton, moved, wheel, extra = 3, 3, 32, 64, 128
	action := Press
	switch {
	case code&moved != 0:
		action, code = Move, code&buttons
	case code&extra != 0, code&wheel != 0 && released:
		return
	case code&(wheel|buttons) == noButton: // the encoding before mode 1006 does not say which went up
		for button := range noButton {
			f.to.pass(mouseReport(Release, button, x, y), true)
		}
		return
	case released:
		action = Release
	}
	f.to.pass(mouseReport(action, code&(wheel|buttons), x, y), released)
}
