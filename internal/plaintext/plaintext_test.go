package plaintext

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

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
		if got := Line(sent, 12); got != want {
			t.Errorf("%.40q became %q, want %q", sent, got, want)
		}
	}
}

func FuzzLine(f *testing.F) {
	f.Add("\x1b[1;2H日本\u202e e\u0301")
	f.Fuzz(func(t *testing.T, sent string) {
		got := Line(sent, 12)
		hidden := strings.ContainsFunc(got, func(r rune) bool { return !unicode.IsGraphic(r) })
		if hidden || !utf8.ValidString(got) || ansi.StringWidth(got) > 12 || utf8.RuneCountInString(got) > 12 {
			t.Errorf("%q became %q", sent, got)
		}
	})
}
