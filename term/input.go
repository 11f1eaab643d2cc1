package term

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/parser"
)

// maxReport is how many bytes of a terminal's textual answer are kept. The parser also keeps no more
// than 32 parameters, so no sequence takes more memory for being longer.
const maxReport = 128

// sequenceStarts are what follows ESC in the sequences that terminals send.
const sequenceStarts = `[OP]_\`

// A listener is told what a decoder finds.
type listener interface {
	event(Event)
	answer(question)
	learn(traits)
}

// A decoder splits a terminal's input into events and answers, however the bytes are cut up.
type decoder struct {
	to     listener
	parser *ansi.Parser
	held   heldKeys

	prefix   byte    // 'O' or '[' if the next character ends an SS3 key or a Linux console function key
	oldMouse []byte  // the raw bytes so far of a mouse report from before mode 1006; else nil
	scratch  [3]byte // holds oldMouse
	inner    *decoder
	nested   bool // this is another decoder's inner one
}

func newDecoder(to listener) *decoder {
	d := &decoder{to: to, parser: new(ansi.Parser)}
	d.parser.SetParamsSize(parser.MaxParamsSize)
	d.parser.SetDataSize(maxReport)
	d.parser.SetHandler(ansi.Handler{Print: d.character, HandleEsc: d.escape, HandleCsi: d.control, HandleDcs: d.report})
	return d
}

func (d *decoder) feed(b byte) {
	state := d.parser.State()
	switch {
	case d.oldMouse != nil && b >= ' ':
		if d.oldMouse = append(d.oldMouse, b); len(d.oldMouse) == len(d.scratch) {
			d.mouse(int(d.oldMouse[0])-32, int(d.oldMouse[1])-32, int(d.oldMouse[2])-32, false)
			d.oldMouse = nil
		}
	case b == ansi.ESC:
		if state == parser.EscapeState || state == parser.Utf8State {
			d.flush()
		}
		d.prefix, d.oldMouse = 0, nil
		d.parser.Advance(b)
	case b < ' ' || b == ansi.DEL: // it ends any sequence, so that Ctrl-C always gets through
		d.flush()
		d.plainKey(rune(b))
	case state == parser.EscapeState && strings.IndexByte(sequenceStarts, b) < 0:
		d.flush() // Esc and then a key, which is also how Alt and that key arrive
		d.feed(b)
	case state == parser.GroundState && b >= 0x80 && b < 0xc0: // not UTF-8, and not to be taken as a C1 control
	default:
		d.parser.Advance(b)
	}
}

// unfinished says whether the input so far ends inside a sequence, and if that could be the Esc key.
func (d *decoder) unfinished() (inside, escape bool) {
	state := d.parser.State()
	return state != parser.GroundState || d.prefix != 0 || d.oldMouse != nil, state == parser.EscapeState
}

// flush gives up waiting for the rest of a sequence.
func (d *decoder) flush() {
	if _, escape := d.unfinished(); escape {
		d.plainKey(ansi.ESC)
	}
	d.parser.Reset()
	d.prefix, d.oldMouse = 0, nil
}

func (d *decoder) character(r rune) {
	prefix := d.prefix
	d.prefix = 0
	switch {
	case prefix == 0:
		d.plainKey(r)
	case prefix == 'O' && letterKeys[r] != 0:
		d.to.event(Event{Key: letterKeys[r]})
	case prefix == '[' && r >= 'A' && r <= 'E':
		d.to.event(Event{Key: KeyF1 + Key(r-'A')})
	}
}

func (d *decoder) escape(cmd ansi.Cmd) {
	if cmd.Final() == 'O' {
		d.prefix = 'O'
	}
}

func (d *decoder) control(cmd ansi.Cmd, params ansi.Params) {
	first, final := field(params, 0, 0), cmd.Final()
	switch prefix := cmd.Prefix(); {
	case prefix == '?' && final == 'c':
		if first == 62 && len(params) == 1 {
			d.to.learn(isMosh)
		}
		d.to.answer(askAttributes)
	case prefix == '?' && final == 'u':
		d.to.learn(hasReleases)
	case prefix == '?' && final == 'y' && first == 2026:
		if state := field(params, 1, 0); state == 1 || state == 2 { // on or off, not unknown or fixed
			d.to.learn(hasSync)
		}
	case prefix == '<' && (final == 'M' || final == 'm'):
		d.mouse(first, field(params, 1, 0), field(params, 2, 0), final == 'm')
	case prefix != 0 || cmd.Intermediate() != 0:
	case final == 'n':
		d.to.answer(askStatus)
	case final == 'R':
		if first == 1 && field(params, 1, 0) == 3 {
			d.to.learn(hasWideBlocks)
		}
	case final == 'I' || final == 'O':
		d.held = heldKeys{}
		d.to.event(Event{Kind: FocusEvent, Focused: final == 'I'})
	case final == 'M' && len(params) == 0:
		d.oldMouse = d.scratch[:0]
	case final == '[':
		d.prefix = '['
	case final == '_':
		d.windowsKey(params)
	case final == 'u':
		d.kittyKey(params)
	case final == '~':
		d.functionKey(numberedKeys[first], params)
	default:
		d.functionKey(letterKeys[rune(final)], params)
	}
}

func (d *decoder) report(cmd ansi.Cmd, params ansi.Params, text []byte) {
	if cmd.Prefix() == '>' {
		d.to.learn(traitsOfReport('>', string(text)))
	} else if field(params, 0, 0) == 1 { // the question was understood
		d.to.learn(traitsOfReport(cmd.Intermediate(), string(text)))
	}
}

// mouse takes xterm's button code and a position that counts from 1.
func (d *decoder) mouse(code, x, y int, released bool) {
	const moved, wheel, extra = 32, 64, 128
	e := Event{Kind: MouseEvent, X: x - 1, Y: y - 1, Button: [...]Button{LeftButton, MiddleButton, RightButton, NoButton}[code&3]}
	switch {
	case code&moved != 0:
		e.Action = Move
	case code&extra != 0, code&wheel != 0 && (code&3 > 1 || released):
		return
	case code&wheel != 0:
		e.Button = WheelUp + Button(code&1)
	case e.Button == NoButton: // the old encoding does not say which was released
		e.Action, e.Button = Release, LeftButton
	case released:
		e.Action = Release
	}
	d.to.event(e)
}

// field returns a part of a parameter: in "1;2:3", part 1 of parameter 1 is 3. What is absent is 0.
func field(params ansi.Params, index, part int) int {
	atIndex, atPart := 0, 0
	for _, p := range params {
		if atIndex == index && atPart == part {
			return p.Param(0)
		}
		if atPart++; !p.HasMore() {
			atIndex, atPart = atIndex+1, 0
		}
	}
	return 0
}
