package term

import (
	"slices"
	"strings"
	"testing"
)

// heard is a listener that keeps what it is told.
type heard struct {
	events  []Event
	answers []question
	found   traits
}

func (h *heard) event(e Event)     { h.events = append(h.events, e) }
func (h *heard) answer(q question) { h.answers = append(h.answers, q) }
func (h *heard) learn(t traits)    { h.found |= t }

func decodeAll(input string) *heard {
	h := new(heard)
	d := newDecoder(h)
	for _, b := range []byte(input) {
		d.feed(b)
	}
	d.flush()
	return h
}

func typed(key Key, text rune) Event { return Event{Key: key, Text: text} }
func released(key Key) Event         { return Event{Key: key, Action: Release} }
func moused(action Action, button Button, x, y int) Event {
	return Event{Kind: MouseEvent, Action: action, Button: button, X: x, Y: y}
}

var inputCases = []struct {
	name, input string
	want        []Event
}{
	{"letters", "wW? É", []Event{typed('w', 'w'), typed('w', 'W'), typed('?', '?'), typed(KeySpace, ' '), typed('é', 'É')}},
	{"controls", "\r\t\x7f\b\x01\x03\x1a", []Event{{Key: KeyEnter}, {Key: KeyTab}, {Key: KeyBackspace}, {Key: KeyBackspace}, {Key: keyInterrupt}, {Key: keySuspend}}},
	{"arrows", "\x1b[A\x1bOB\x1b[1;2C", []Event{{Key: KeyUp}, {Key: KeyDown}, {Key: KeyRight}}},
	{"function keys", "\x1bOR\x1b[13~\x1b[[C\x1b[24;2~", []Event{{Key: KeyF3}, {Key: KeyF3}, {Key: KeyF3}, {Key: KeyF12}}},
	{"escape alone", "\x1b", []Event{{Key: KeyEsc}}},
	{"escape and a key", "\x1bw\x1b\x1b[A", []Event{{Key: KeyEsc}, typed('w', 'w'), {Key: KeyEsc}, {Key: KeyUp}}},
	{"escape and an answer", "\x1b\x1b[?62;22c", []Event{{Key: KeyEsc}}},
	{"answers are not keys", "\x1b[?62;22c\x1b[0n\x1b[1;2R\x1bP>|foot(1.2)\x1b\\\x1b[?31u\x1b[?9001;0$y\x1b]11;rgb:0/0/0\a", nil},
	{"interrupt inside a string", "\x1bPxxx\x03", []Event{{Key: keyInterrupt}}},
	{"endless parameters", "\x1b[" + strings.Repeat("9;", 1e4) + "xw", []Event{typed('w', 'w')}},
	{"broken UTF-8", "\x9b\xe2\x1b[A", []Event{{Key: KeyUp}}},
	{"focus", "\x1b[O\x1b[I", []Event{{Kind: FocusEvent}, {Kind: FocusEvent, Focused: true}}},
	{"mouse", "\x1b[<35;9;4M\x1b[<0;9;4M\x1b[<32;10;4M\x1b[<2;1;1m\x1b[<65;1;1M\x1b[<66;1;1M", []Event{
		moused(Move, NoButton, 8, 3), moused(Press, LeftButton, 8, 3), moused(Move, LeftButton, 9, 3),
		moused(Release, RightButton, 0, 0), moused(Press, WheelDown, 0, 0)}},
	{"old mouse", "\x1b[M \xa1\"\x1b[M#\x7f!", []Event{moused(Press, LeftButton, 128, 1), moused(Release, LeftButton, 94, 0)}},

	{"kitty bare", "\x1b[119u\x1b[32u\x1b[32;1:3u", []Event{typed('w', 'w'), typed(KeySpace, ' '), released(KeySpace)}},
	{"kitty arrow", "\x1b[C\x1b[1;1:2C\x1b[1;1:3C", []Event{{Key: KeyRight}, {Key: KeyRight, Action: Repeat}, released(KeyRight)}},
	{"kitty Shift let go first", "\x1b[57441;2u\x1b[47:63;2;63u\x1b[57441;1:3u\x1b[47;1:3u", []Event{typed('?', '?'), released('?')}},
	{"kitty Caps Lock", "\x1b[119;65;87u\x1b[119;65:3u", []Event{typed('w', 'W'), released('w')}},
	{"kitty Num Lock, with no text", "\x1b[119;129u\x1b[47:63;130u", []Event{typed('w', 'w'), typed('?', '?')}},
	{"kitty Cyrillic", "\x1b[1094::119;;1094u\x1b[1089::99;5u", []Event{typed('w', 'ц'), {Key: keyInterrupt}}},
	{"kitty keypad", "\x1b[57419u\x1b[57414u", []Event{{Key: KeyUp}, {Key: KeyEnter}}},
	{"kitty Ctrl-C", "\x1b[99;5u\x1b[99;5:3u", []Event{{Key: keyInterrupt}}},
	{"kitty release under Ctrl", "\x1b[99u\x1b[99;5:3u", []Event{typed('c', 'c'), released('c')}},

	{"win32", "\x1b[87;17;87;1;16;1_\x1b[87;17;119;1;0;999999_\x1b[87;17;119;0;0;1_",
		[]Event{typed('w', 'W'), {Key: 'w', Text: 'w', Action: Repeat}, released('w')}},
	{"win32 Shift let go first", "\x1b[16;42;0;1;16;1_\x1b[191;53;63;1;16;1_\x1b[191;53;47;0;0;1_", []Event{typed('?', '?'), released('?')}},
	{"win32 arrow and Ctrl-C", "\x1b[38;72;0;1;256;1_\x1b[38;72;0;0;256;1_\x1b[67;46;3;1;8;1_", []Event{{Key: KeyUp}, released(KeyUp), {Key: keyInterrupt}}},
	{"win32 wrapping a report", "\x1b[0;0;27;1;0;1_\x1b[0;0;91;1;0;1_\x1b[0;0;79;1;0;1_", []Event{{Kind: FocusEvent}}},
}

func TestInputBecomesEvents(t *testing.T) {
	for _, c := range inputCases {
		if got := decodeAll(c.input).events; !slices.Equal(got, c.want) {
			t.Errorf("%s:\n got %+v\nwant %+v", c.name, got, c.want)
		}
	}
}

func TestAnswersShowTraits(t *testing.T) {
	for input, want := range map[string]traits{
		"\x1bP1$r0;48:2::1:2:3m\x1b\\":  hasTrueColor,
		"\x1bP1$r0;48:2:1:1:2:3m\x1b\\": hasTrueColor,
		"\x1bP1$r48;2;1;2;3m\x1b\\":     hasTrueColor,
		"\x1bP1$r0;48;5;16m\x1b\\":      0,
		"\x1bP1+r524742=38\x1b\\":       hasTrueColor,
		"\x1bP0+r524742\x1b\\":          0,
		"\x1bP>|Konsole 25.12\x1b\\":    hasTrueColor,
		"\x1bP>|XTerm(390)\x1b\\":       0,
		"\x1b[1;3R":                     hasWideBlocks,
		"\x1b[1;2R":                     0,
		"\x1b[?31u":                     hasReleases,
		"\x1b[87;17;119;1;0;1_":         hasReleases,
		"\x1b[?9001;1$y":                0,
		"\x1b[?2026;2$y":                hasSync,
		"\x1b[?2026;0$y":                0,
		"\x1b[?2026;4$y":                0,
		"\x1b[?62c":                     isMosh,
		"\x1b[?62;22c":                  0,
	} {
		if got := decodeAll(input).found; got != want {
			t.Errorf("%q shows %b, want %b", input, got, want)
		}
	}
}

func FuzzInput(f *testing.F) {
	for _, c := range inputCases {
		f.Add(c.input[:min(len(c.input), 200)])
	}
	f.Fuzz(func(t *testing.T, input string) {
		got := decodeAll(input + "\x03\x1b[?1;2c")
		if n := len(got.events); n == 0 || got.events[n-1].Key != keyInterrupt || n > len(input)+1 {
			t.Fatalf("got %+v; want no more events than bytes, and Ctrl-C last", got.events)
		}
		if n := len(got.answers); n == 0 || got.answers[n-1] != askAttributes {
			t.Errorf("the answer after the input was missed")
		}
		for _, e := range got.events {
			if e.Text != 0 && !typeable(e.Text) {
				t.Errorf("%+v types something that is not text", e)
			}
			if key, err := ParseKey(e.Key.String()); e.Kind == KeyEvent && !e.Key.reserved() && key != e.Key {
				t.Errorf("%+v: its key reads back as %v, %v", e, key, err)
			}
		}
	})
}
