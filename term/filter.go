package term

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/parser"
)

// maxReply is how many bytes of a terminal's textual reply are kept. The parser also keeps no more
// than 32 parameters, so no sequence takes more memory for being longer.
const maxReply = 128

// sequenceStarts are what follows ESC in the sequences that terminals send.
const sequenceStarts = `[OP]_\`

// These numbers, in sequences that end in a tilde, bracket a paste.
const pasteStart, pasteEnd = 200, 201

// A report is the bytes of one key, mouse, focus or paste event, in a form that tcell decodes
// rightly. It is whole, so tcell never has to buffer or wait.
type report struct {
	bytes [63]byte
	size  uint8
}

// A listener is told what a filter finds.
type listener interface {
	// pass takes a report for tcell. An urgent one ends something, such as a held key or a paste.
	pass(r report, urgent bool)
	answer(question)
	learn(traits)
}

// A filter stands between a terminal and tcell, and does what tcell cannot: it takes out the
// replies to our questions, bounds the length of sequences, and keeps releases from being lost
// (see filter_keys.go). The bytes may be cut up in any way.
type filter struct {
	to     listener
	parser *ansi.Parser
	now    time.Time // when the bytes being filtered arrived
	// The reply to askWidth looks like F3 with a modifier, so it is taken only until this time.
	widthAwaited time.Time

	prefix   string    // the start of an SS3 key or a Linux console function key, which one character ends
	oldMouse []byte    // the raw bytes so far of a mouse report from before mode 1006; else nil
	scratch  [3]byte   // holds oldMouse
	down     [256]bool // by Windows virtual key, since win32-input-mode does not mark repeats
	inner    *filter   // for what win32-input-mode has wrapped
	nested   bool      // this is another filter's inner one
}

func newFilter(to listener, widthAwaited time.Time) *filter {
	f := &filter{to: to, parser: new(ansi.Parser), widthAwaited: widthAwaited}
	f.parser.SetParamsSize(parser.MaxParamsSize)
	f.parser.SetDataSize(maxReply)
	f.parser.SetHandler(ansi.Handler{Print: f.character, HandleEsc: f.escape, HandleCsi: f.control, HandleDcs: f.deviceReply, HandleApc: f.imageReply})
	return f
}

func (f *filter) feed(b byte) {
	state := f.parser.State()
	switch {
	case f.oldMouse != nil && b >= ' ':
		f.oldMouse = append(f.oldMouse, b)
		if len(f.oldMouse) == len(f.scratch) {
			f.mouse(int(f.oldMouse[0])-32, int(f.oldMouse[1])-32, int(f.oldMouse[2])-32, false)
			f.oldMouse = nil
		}
	case b == ansi.ESC:
		if state == parser.EscapeState || state == parser.Utf8State {
			f.flush()
		}
		f.prefix, f.oldMouse = "", nil
		f.parser.Advance(b)
	case b < ' ' || b == ansi.DEL: // it ends any sequence, so that Ctrl-C always gets through
		f.flush()
		f.to.pass(report{}.rune(rune(b)), b == ansi.ETX)
	case state == parser.EscapeState && strings.IndexByte(sequenceStarts, b) < 0:
		f.flush() // Esc and then a key, which is also how Alt and that key arrive
		f.feed(b)
	case state == parser.GroundState && b >= 0x80 && b < 0xc0: // not UTF-8, and not to be taken as a C1 control
	default:
		f.parser.Advance(b)
	}
}

// unfinished says whether the input so far ends inside a sequence, and if that could be the Esc key.
func (f *filter) unfinished() (inside, escape bool) {
	state := f.parser.State()
	return state != parser.GroundState || f.prefix != "" || f.oldMouse != nil, state == parser.EscapeState
}

// flush gives up waiting for the rest of a sequence.
func (f *filter) flush() {
	if _, escape := f.unfinished(); escape {
		f.to.pass(report{}.sequence("", 'u', ansi.ESC), false) // after a bare ESC, tcell would wait again
	}
	f.parser.Reset()
	f.prefix, f.oldMouse = "", nil
}

func (f *filter) character(r rune) {
	if r != utf8.RuneError {
		f.to.pass(report{}.text(f.prefix).rune(r), false)
	}
	f.prefix = ""
}

func (f *filter) escape(cmd ansi.Cmd) {
	if cmd.Final() == 'O' {
		f.prefix = "\x1bO"
	}
}

func (f *filter) control(cmd ansi.Cmd, params ansi.Params) {
	first, second, final := field(params, 0, 0), field(params, 1, 0), cmd.Final()
	switch prefix := cmd.Prefix(); {
	case prefix == '<' && (final == 'M' || final == 'm'):
		f.mouse(first, second, field(params, 2, 0), final == 'm')
	case prefix == '?' && final == 'c':
		f.widthAwaited = time.Time{} // this was asked after it
		f.to.learn(traitsOfReply(cmd, params))
		f.to.answer(askAttributes)
	case prefix != 0 || cmd.Intermediate() != 0:
		f.to.learn(traitsOfReply(cmd, params))
	case final == 'n':
		f.to.answer(askStatus)
	case final == 'R' && f.now.Before(f.widthAwaited):
		f.widthAwaited = time.Time{}
		f.to.learn(traitsOfReply(cmd, params))
	case final == 'I' || final == 'O':
		clear(f.down[:])
		f.to.pass(report{}.sequence("", final), true)
	case final == '~' && (first == pasteStart || first == pasteEnd):
		f.to.pass(report{}.sequence("", final, first), true)
	case final == 'M' && len(params) == 0:
		f.oldMouse = f.scratch[:0]
	case final == '[':
		f.prefix = "\x1b[["
	case final == '_':
		f.windowsKey(params)
	case final == 'u':
		f.kittyKey(params)
	default:
		f.functionKey(final, params)
	}
}

func (f *filter) deviceReply(cmd ansi.Cmd, params ansi.Params, text []byte) {
	if cmd.Prefix() == '>' {
		f.to.learn(traitsOfText('>', string(text)))
	} else if field(params, 0, 0) == 1 { // the question was understood
		f.to.learn(traitsOfText(cmd.Intermediate(), string(text)))
	}
}

func (f *filter) imageReply(text []byte) { f.to.learn(traitsOfImageReply(text)) }

// field returns a part of a parameter: in "1;2:3", part 1 of parameter 1 is 3. What is absent is 0.
func field(params ansi.Params, index, part int) int {
	atIndex, atPart := 0, 0
	for _, p := range params {
		if atIndex == index && atPart == part {
			return p.Param(0)
		}
		atPart++
		if !p.HasMore() {
			atIndex, atPart = atIndex+1, 0
		}
	}
	return 0
}

func (r report) text(s string) report {
	r.size += uint8(copy(r.bytes[r.size:], s))
	return r
}

func (r report) rune(c rune) report {
	r.size += uint8(utf8.EncodeRune(r.bytes[r.size:], c))
	return r
}

// sequence appends a control sequence. A report has room for a note and five numbers.
func (r report) sequence(prefix string, final byte, numbers ...int) report {
	b := append(append(r.bytes[:r.size], "\x1b["...), prefix...)
	for i, n := range numbers {
		if i > 0 {
			b = append(b, ';')
		}
		b = strconv.AppendInt(b, int64(min(max(n, 0), utf8.MaxRune)), 10)
	}
	r.size = uint8(len(append(b, final)))
	return r
}
