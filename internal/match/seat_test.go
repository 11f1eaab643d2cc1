package match

import (
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"cellblock/internal/game"
)

type still struct{}

func (still) Command(time.Time) game.Command { return game.Command{} }

func TestACommandNamesTheTickThatThePlayerSaw(t *testing.T) {
	m := &match{game: &game.Game{State: game.State{Now: 102}}}
	for delay, want := range map[time.Duration]int{0: 100, 100 * time.Millisecond: 94, time.Minute: 102 - game.MaxLag} {
		seat := &Seat{match: m, pilot: still{}, viewed: 100}
		seat.SetDelay(delay)
		if got := seat.command().Seen; got != want {
			t.Errorf("with a delay of %v, saw tick %d, want %d", delay, got, want)
		}
	}
}

func TestTextIsShortAndPrintable(t *testing.T) {
	for sent, want := range map[string]string{
		"  ann \t lee\r\n":              "ann lee",
		"\x1b[31mred\x1b]0;title\a":     "red",
		"a\u202eb\u200dc\u009b":         "abc",
		"Zoe\u0308":                     "Zoë",
		"\u3164\xff":                    "",
		"a日本語日本語日本語":                    "a日本語日本",
		strings.Repeat("x", 10_000):     "xxxxxxxxxxxx",
		strings.Repeat("\u0301", 5_000): "",
	} {
		if got := printable(sent, MaxName); got != want {
			t.Errorf("%.40q became %q, want %q", sent, got, want)
		}
	}
}

func FuzzPrintable(f *testing.F) {
	f.Add("\x1b[1;2H日本\u202e e\u0301")
	f.Fuzz(func(t *testing.T, sent string) {
		got := printable(sent, MaxName)
		hidden := strings.ContainsFunc(got, func(r rune) bool { return !unicode.IsGraphic(r) })
		if hidden || !utf8.ValidString(got) || ansi.StringWidth(got) > MaxName || utf8.RuneCountInString(got) > MaxName {
			t.Errorf("%q became %q", sent, got)
		}
	})
}
