package term

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// eventsOf returns what an App gets of some input, and whether that ended the Screen.
func eventsOf(t *testing.T, input string) (events []Event, ended bool) {
	synctest.Test(t, func(t *testing.T) {
		v := newViewer(t, xtermEnv, Options{}).start()
		v.wait(100 * time.Millisecond)
		v.send(input)
		v.wait(sequenceWait)
		events, ended = v.app.events, len(v.ended) > 0
	})
	return events, ended
}

func bare(key Key, text rune) Event { return Event{Key: key, Text: text, Bare: true} }
func typed(key Key, text rune, position Key) Event {
	return Event{Key: key, Text: text, Position: position}
}
func released(key, position Key) Event { return Event{Key: key, Action: Release, Position: position} }
func pasted(text rune) Event           { return Event{Kind: PasteEvent, Text: text} }
func moused(action Action, button Button, x, y int) Event {
	return Event{Kind: MouseEvent, Action: action, Button: button, X: x, Y: y}
}

var inputCases = []struct {
	name, input string
	want        []Event
}{
	{"letters", "wW? É", []Event{bare('w', 'w'), bare('w', 'W'), bare('?', '?'), bare(KeySpace, ' '), bare('é', 'É')}},
	{"controls", "\r\n\t\x7f\b\x01\x00\x1a", []Event{bare(KeyEnter, 0), bare(KeyEnter, 0), bare(KeyTab, 0), bare(KeyBackspace, 0), bare(KeyBackspace, 0)}},
	{"arrows", "\x1b[A\x1bOB\x1b[1;2C", []Event{{Key: KeyUp}, bare(KeyDown, 0), {Key: KeyRight}}},
	{"function keys", "\x1bOR\x1b[13~\x1b[[C\x1b[24;2~", []Event{bare(KeyF3, 0), {Key: KeyF3}, bare(KeyF3, 0), {Key: KeyF12}}},
	{"escape alone", "\x1b", []Event{bare(KeyEsc, 0)}},
	{"escape and a key", "\x1bw\x1b\x1b[A", []Event{bare(KeyEsc, 0), bare('w', 'w'), bare(KeyEsc, 0), {Key: KeyUp}}},
	{"escape and an answer", "\x1b\x1b[?62;22c", []Event{bare(KeyEsc, 0)}},
	{"answers are not keys", "\x1b[?62;22c\x1b[>1;2;0c\x1b[0n\x1bP>|foot(1.2)\x1b\\\x1b[?31u\x1b[?9001;0$y\x1b]11;rgb:0/0/0\a", nil},
	{"endless parameters", "\x1b[" + strings.Repeat("9;", 1e4) + "xw", []Event{bare('w', 'w')}},
	{"broken UTF-8", "\x9b\xe2\x1b[A", []Event{{Key: KeyUp}}},
	{"focus", "\x1b[O\x1b[I", []Event{{Kind: FocusEvent}, {Kind: FocusEvent, Focused: true}}},
	{"paste", "\x1b[200~w\r\x03\x1b[Aé\x1b[100;1:3u\x1b[201~w", []Event{pasted('w'), pasted(' '), pasted('é'), released('d', 'd'), bare('w', 'w')}},
	{"mouse", "\x1b[<35;9;4M\x1b[<0;9;4M\x1b[<32;10;4M\x1b[<2;1;1m\x1b[<65;1;1M\x1b[<66;1;1M", []Event{
		moused(Move, NoButton, 8, 3), moused(Press, LeftButton, 8, 3), moused(Move, LeftButton, 9, 3),
		moused(Release, RightButton, 0, 0), moused(Press, WheelDown, 0, 0)}},
	{"old mouse", "\x1b[M A\"\x1b[M#!!", []Event{
		moused(Press, LeftButton, 32, 1), moused(Release, LeftButton, 0, 0), moused(Release, MiddleButton, 0, 0), moused(Release, RightButton, 0, 0)}},

	{"kitty short", "\x1b[119u\x1b[32u\x1b[32;1:3u", []Event{typed('w', 'w', 'w'), typed(KeySpace, ' ', 0), released(KeySpace, 0)}},
	{"kitty arrow", "\x1b[C\x1b[1;1:2C\x1b[1;1:3C", []Event{{Key: KeyRight}, {Key: KeyRight, Action: Repeat}, released(KeyRight, 0)}},
	{"kitty release of a key unknown to tcell", "\x1b[1;1:3E\x1b[C", []Event{{Key: KeyRight}}},
	{"kitty Shift let go first", "\x1b[57441;2u\x1b[47:63;2;63u\x1b[57441;1:3u\x1b[47;1:3u", []Event{typed('?', '?', '/'), released('?', '/')}},
	{"kitty Caps Lock", "\x1b[119;65;87u\x1b[119;65:3u", []Event{typed('w', 'W', 'w'), released('w', 'w')}},
	{"kitty Num Lock, with no text", "\x1b[119;129u\x1b[47:63;130u", []Event{typed('w', 'w', 'w'), typed('?', '?', '/')}},
	{"kitty Cyrillic", "\x1b[1094::119;;1094u", []Event{typed('w', 'ц', 'w')}},
	{"kitty AZERTY", "\x1b[122::119;;122u\x1b[122::119;1:3u", []Event{typed('z', 'z', 'w'), released('z', 'w')}},
	{"kitty keypad", "\x1b[57419u\x1b[57414u", []Event{{Key: KeyUp}, {Key: KeyEnter}}},
	{"kitty release under Ctrl", "\x1b[99u\x1b[99;5:3u", []Event{typed('c', 'c', 'c'), released('c', 'c')}},

	{"win32", "\x1b[87;17;87;1;16;1_\x1b[87;17;119;1;0;999999_\x1b[87;17;119;0;0;1_",
		[]Event{typed('w', 'W', 'w'), {Key: 'w', Text: 'w', Position: 'w', Action: Repeat}, released('w', 'w')}},
	{"win32 Shift let go first", "\x1b[16;42;0;1;16;1_\x1b[191;53;63;1;16;1_\x1b[191;53;47;0;0;1_", []Event{typed('?', '?', '/'), released('?', '/')}},
	{"win32 Dvorak", "\x1b[188;17;44;1;0;1_\x1b[188;17;0;0;0;1_", []Event{typed(',', ',', 'w'), released(',', 'w')}},
	{"win32 arrow", "\x1b[38;72;0;1;256;1_\x1b[38;72;0;0;256;1_", []Event{{Key: KeyUp}, released(KeyUp, 0)}},
	{"win32 wrapping a report", "\x1b[0;0;27;1;0;1_\x1b[0;0;91;1;0;1_\x1b[0;0;79;1;0;1_", []Event{{Kind: FocusEvent}}},
}

func TestInputBecomesEvents(t *testing.T) {
	for _, c := range inputCases {
		if got, ended := eventsOf(t, c.input); ended || !slices.Equal(got, c.want) {
			t.Errorf("%s: ended %v\n got %+v\nwant %+v", c.name, ended, got, c.want)
		}
	}
}

func TestCtrlCEndsInEveryEncoding(t *testing.T) {
	for _, input := range []string{"\x03", "\x1bPxxx\x03", "\x1b[99;5u", "\x1b[1089::99;5u", "\x1b[99::105;69u", "\x1b[67;46;3;1;8;1_"} {
		if _, ended := eventsOf(t, input); !ended {
			t.Errorf("%q did not end it", input)
		}
	}
}

// heard is a listener that keeps what it is told.
type heard struct {
	reports []report
	answers []question
	found   traits
}

func (h *heard) pass(r report, _ bool) { h.reports = append(h.reports, r) }
func (h *heard) answer(q question)     { h.answers = append(h.answers, q) }
func (h *heard) learn(t traits)        { h.found |= t }

func filterAll(input string) *heard {
	h := new(heard)
	f := newFilter(h, time.Now())
	for _, b := range []byte(input) {
		f.feed(b)
	}
	return h
}

func TestAnswersShowTraits(t *testing.T) {
	for input, want := range map[string]traits{
		"\x1bP1$r0;48:2::1:2:3m\x1b\\":       hasTrueColor,
		"\x1bP1$r0;48:2:1:1:2:3m\x1b\\":      hasTrueColor,
		"\x1bP1$r48;2;1;2;3m\x1b\\":          hasTrueColor,
		"\x1bP1$r0;48;5;16m\x1b\\":           0,
		"\x1bP1+r524742=38\x1b\\":            hasTrueColor,
		"\x1bP0+r524742\x1b\\":               0,
		"\x1bP>|Konsole 25.12\x1b\\":         sharp,
		"\x1bP>|XTerm(390)\x1b\\":            0,
		"\x1bP>|tmux 3.4\x1b\\":              0,
		"\x1b[>65;7006;1c":                   sharp,
		"\x1b[>0;136;0c":                     hasTrueColor,
		"\x1b[>41;379;0c":                    0,
		"\x1b[>84;0;0c":                      0,
		"\x1b_Gi=8;OK\x1b\\":                 hasImages | hasTrueColor,
		"\x1b_Gi=9;EBADF:no such file\x1b\\": 0,
		"\x1b[1;3R":                          hasWideBlocks,
		"\x1b[1;2R":                          0,
		"\x1b[?31u":                          hasReleases,
		"\x1b[87;17;119;1;0;1_":              hasReleases,
		"\x1b[?9001;1$y":                     0,
		"\x1b[?2026;2$y":                     hasSync,
		"\x1b[?2026;0$y":                     0,
		"\x1b[?2026;4$y":                     0,
		"\x1b[?62c":                          isMosh,
		"\x1b[?62;22c":                       0,
	} {
		if got := filterAll(input).found; got != want {
			t.Errorf("%q shows %b, want %b", input, got, want)
		}
	}
}

func FuzzInput(f *testing.F) {
	for _, c := range inputCases {
		f.Add(c.input[:min(len(c.input), 200)])
	}
	f.Fuzz(func(t *testing.T, input string) {
		got := filterAll(input + "\x03\x1b[?1;2c")
		if n := len(got.reports); n == 0 || got.reports[n-1] != (report{}).rune(3) || n > len(input)+1 {
			t.Fatalf("got %d reports; want no more than bytes, and Ctrl-C last", n)
		}
		if n := len(got.answers); n == 0 || got.answers[n-1] != askAttributes {
			t.Errorf("the answer after the input was missed")
		}
		events, _ := eventsOf(t, input)
		for _, e := range events {
			if e.Text != 0 && !typeable(e.Text) {
				t.Errorf("%+v types something that is not text", e)
			}
			if key, err := ParseKey(e.Key.String()); e.Kind == KeyEvent && key != e.Key {
				t.Errorf("%+v: its key reads back as %v, %v", e, key, err)
			}
		}
	})
}
