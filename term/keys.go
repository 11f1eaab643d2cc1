package term

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// Keys that the Screen acts on itself, and never hands to an App.
const (
	keyInterrupt Key = 'c' & 0x1f
	keyRedraw    Key = 'l' & 0x1f
	keySuspend   Key = 'z' & 0x1f
)

// letterKeys end in a letter, after CSI or SS3.
var letterKeys = map[rune]Key{
	'A': KeyUp, 'B': KeyDown, 'C': KeyRight, 'D': KeyLeft, 'H': KeyHome, 'F': KeyEnd, 'M': KeyEnter, 'Z': KeyTab,
	'P': KeyF1, 'Q': KeyF2, 'R': KeyF3, 'S': KeyF4,
}

// numberedKeys are CSI, a number and a tilde.
var numberedKeys = map[int]Key{
	1: KeyHome, 2: KeyInsert, 3: KeyDelete, 4: KeyEnd, 5: KeyPageUp, 6: KeyPageDown, 7: KeyHome, 8: KeyEnd,
	11: KeyF1, 12: KeyF2, 13: KeyF3, 14: KeyF4, 15: KeyF5, 17: KeyF6, 18: KeyF7, 19: KeyF8, 20: KeyF9,
	21: KeyF10, 23: KeyF11, 24: KeyF12,
}

// kittyKeypad is the kitty protocol's keypad, from code kittyKeypadStart on.
var kittyKeypad = []Key{
	'0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '.', '/', '*', '-', '+', KeyEnter, '=', ',',
	KeyLeft, KeyRight, KeyUp, KeyDown, KeyPageUp, KeyPageDown, KeyHome, KeyEnd, KeyInsert, KeyDelete,
}

const kittyKeypadStart = 57399

// windowsKeys are the virtual key codes of named keys, but for the function keys.
var windowsKeys = map[int]Key{
	0x08: KeyBackspace, 0x09: KeyTab, 0x0d: KeyEnter, 0x1b: KeyEsc, 0x20: KeySpace,
	0x21: KeyPageUp, 0x22: KeyPageDown, 0x23: KeyEnd, 0x24: KeyHome,
	0x25: KeyLeft, 0x26: KeyUp, 0x27: KeyRight, 0x28: KeyDown, 0x2d: KeyInsert, 0x2e: KeyDelete,
}

// keyOf is the key that types r, or 0.
func keyOf(r rune) Key {
	switch key := Key(r); {
	case key == KeyTab || key == KeyEnter || key == KeyEsc || key == KeyBackspace:
		return key
	case r == '\b':
		return KeyBackspace
	case r == '\n':
		return KeyEnter
	case typeable(r):
		return Key(unicode.ToLower(r))
	}
	return 0
}

// withControl is the key that a key becomes when Ctrl is held.
func withControl(key Key) Key {
	if key == 'c' || key == 'l' || key == 'z' {
		return key & 0x1f
	}
	return key
}

func (k Key) reserved() bool { return k == keyInterrupt || k == keyRedraw || k == keySuspend }

// plainKey takes a key that arrived as its character.
func (d *decoder) plainKey(r rune) {
	switch {
	case typeable(r):
		d.to.event(Event{Key: keyOf(r), Text: r})
	case Key(r).reserved():
		d.to.event(Event{Key: Key(r)})
	case keyOf(r) != 0:
		d.to.event(Event{Key: keyOf(r)})
	}
}

// functionKey takes a key without a character, to which the kitty protocol may have added an action.
func (d *decoder) functionKey(key Key, params ansi.Params) {
	if key != 0 {
		d.to.event(Event{Key: key, Action: kittyAction(params)})
	}
}

func kittyAction(params ansi.Params) Action {
	switch field(params, 1, 1) {
	case 2:
		return Repeat
	case 3:
		return Release
	}
	return Press
}

// kittyKey takes "code:shifted:base;modifiers:action;text".
func (d *decoder) kittyKey(params ansi.Params) {
	const shift, control, locks = 1, 4, 64 | 128
	code, base := field(params, 0, 0), rune(field(params, 0, 2))
	modifiers, text := max(field(params, 1, 0)-1, 0)&^locks, rune(field(params, 2, 0))
	key := keyOf(rune(code))
	if i := code - kittyKeypadStart; i >= 0 && i < len(kittyKeypad) {
		key = kittyKeypad[i]
	}
	if text == 0 && modifiers == 0 {
		text = rune(key)
	} else if text == 0 && modifiers == shift {
		text = cmp.Or(rune(field(params, 0, 1)), unicode.ToUpper(rune(key)))
	}
	if typeable(text) {
		key = keyOf(text)
	}
	if code > unicode.MaxLatin1 && base != 0 { // in another script, WASD are where they are in ours
		key = keyOf(base)
	}
	if modifiers&control != 0 {
		key = withControl(key)
	}
	d.trackedKey(code, key, text, kittyAction(params))
}

// windowsKey takes win32-input-mode's "virtual key;scan code;character;down;modifiers;count".
// The count is ignored: one sequence is one event.
func (d *decoder) windowsKey(params ansi.Params) {
	const alt, control, f1 = 0x3, 0xc, 0x70
	code, text, down := field(params, 0, 0), rune(field(params, 2, 0)), field(params, 3, 0) != 0
	if code == 0 && text <= unicode.MaxASCII {
		if down {
			d.unwrap(byte(text))
		}
		return
	}
	d.to.learn(hasReleases)
	key := cmp.Or(windowsKeys[code], keyOf(text))
	if code >= 'A' && code <= 'Z' {
		key = keyOf(rune(code))
	} else if code >= f1 && code < f1+12 {
		key = KeyF1 + Key(code-f1)
	}
	if modifiers := field(params, 4, 0); modifiers&control != 0 && modifiers&alt == 0 { // both are AltGr
		key = withControl(key)
	}
	action := Release
	if down && d.held.find(code) >= 0 {
		action = Repeat
	} else if down {
		action = Press
	}
	d.trackedKey(code, key, text, action)
}

// unwrap takes one byte of an answer or a mouse report, which Windows may dress up as keys.
func (d *decoder) unwrap(b byte) {
	if d.nested {
		return
	}
	if d.inner == nil {
		d.inner = newDecoder(d.to)
		d.inner.nested = true
	}
	d.inner.feed(b)
}

// trackedKey reports a key under the name that it was pressed with, whatever Shift has done since.
func (d *decoder) trackedKey(code int, key Key, text rune, action Action) {
	i := d.held.find(code)
	switch {
	case key.reserved():
		if action != Release {
			d.to.event(Event{Key: key})
		}
		if i < 0 || action != Release {
			return
		}
		fallthrough
	case i >= 0 && action != Press:
		key = d.held[i].key
	case key == 0:
		return
	case action == Press:
		d.held.add(code, key)
	}
	if action == Release && i >= 0 {
		d.held[i] = heldKey{}
	}
	if action == Release || !typeable(text) {
		text = 0
	}
	d.to.event(Event{Key: key, Text: text, Action: action})
}

// heldKeys are the last keys pressed and not yet released, newest first.
type heldKeys [12]heldKey

type heldKey struct {
	code int // the protocol's number for the physical key
	key  Key
}

func (h *heldKeys) find(code int) int {
	return slices.IndexFunc(h[:], func(held heldKey) bool { return held.key != 0 && held.code == code })
}

func (h *heldKeys) add(code int, key Key) {
	dropped := h.find(code)
	if dropped < 0 {
		dropped = slices.Index(h[:len(h)-1], heldKey{})
	}
	if dropped < 0 {
		dropped = len(h) - 1
	}
	copy(h[1:], h[:dropped])
	h[0] = heldKey{code, key}
}
