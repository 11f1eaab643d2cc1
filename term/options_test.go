package term

import (
	"testing"

	"cellblock/term/paint"
)

func TestBandwidthReadsAndWrites(t *testing.T) {
	for text, want := range map[string]string{
		"3.7Mbit": "3.7Mbit", "6 mbit/s": "6Mbit", "500Kbps": "500kbit", "1G": "1000Mbit", "auto": "auto", "0": "auto",
		"6": "", "6MB": "", "-1Mbit": "", "NaNMbit": "", "infMbit": "", "1kbit": "", "Mbit": "", "": "",
	} {
		var b Bandwidth
		if err := b.Set(text); (err != nil) != (want == "") || err == nil && b.String() != want {
			t.Errorf("%q gives %v, %v; want %q", text, b, err, want)
		}
	}
}

func TestKeysReadByName(t *testing.T) {
	for text, want := range map[string]Key{"W": 'w', "Space": KeySpace, "f10": KeyF10, "?": '?', "": 0, "ww": 0, "\x03": 0} {
		if got, err := ParseKey(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestEnvironmentChoosesAMode(t *testing.T) {
	for _, c := range []struct {
		env         Env
		asked, want paint.Mode
	}{
		{Env{"TERM": "xterm-256color"}, paint.Mode{}, paint.Mode{Color: paint.Color256, Glyphs: paint.HalfBlocks}},
		{Env{"TERM": "xterm", "COLORTERM": "truecolor", "LANG": "de_DE.UTF-8"}, paint.Mode{}, paint.Mode{Color: paint.TrueColor, Glyphs: paint.HalfBlocks}},
		{Env{"TERM": "xterm-kitty", "LANG": "en_US.UTF-8", "LC_ALL": "C"}, paint.Mode{}, paint.Mode{Color: paint.TrueColor, Glyphs: paint.ASCII}},
		{Env{"TERM": "screen.xterm-256color", "COLORTERM": "truecolor"}, paint.Mode{}, paint.Mode{Color: paint.Color256, Glyphs: paint.HalfBlocks}},
		{Env{"TERM": "linux", "LANG": "en_US.ISO-8859-1"}, paint.Mode{}, paint.Mode{Color: paint.Color16, Glyphs: paint.ASCII}},
		{Env{"TERM": "st-256color"}, paint.Mode{}, paint.Mode{Color: paint.TrueColor, Glyphs: paint.HalfBlocks}},
		{Env{"TERM": "tmux-256color", "TMUX": "x"}, paint.Mode{}, paint.Mode{Color: paint.Color256, Glyphs: paint.HalfBlocks}},
		{Env{"TERM": "screen", "TMUX": "x", "COLORTERM": "truecolor"}, paint.Mode{}, paint.Mode{Color: paint.TrueColor, Glyphs: paint.HalfBlocks}},
		{Env{"TERM": "vt100"}, paint.Mode{}, paint.Mode{Color: paint.NoColor, Glyphs: paint.ASCII}},
		{Env{"TERM": "foot", "NO_COLOR": "1"}, paint.Mode{}, paint.Mode{Color: paint.NoColor, Glyphs: paint.ASCII}},
		{Env{"TERM": "foot", "NO_COLOR": "1"}, paint.Mode{Color: paint.Color16}, paint.Mode{Color: paint.Color16, Glyphs: paint.HalfBlocks}},
	} {
		if got := c.env.Resolve(c.asked); got != c.want {
			t.Errorf("%v and %v give %v, want %v", c.env, c.asked, got, c.want)
		}
	}
}

func TestTmuxIsAskedWhatItsClientShows(t *testing.T) {
	for setrgbb, want := range map[string]string{"[missing]": "", `(string) \033[48;2;%p1%d;%p2%d;%p3%dm`: "truecolor"} {
		got, name := tmuxClient(func(args ...string) string {
			if args[0] == "display-message" {
				return "/dev/pts/7 WezTerm 2024"
			}
			if args[len(args)-1] != "/dev/pts/7" {
				return "another client's setrgbb: (string)"
			}
			return " 209: setaf: (string) x\n 210: setrgbb: " + setrgbb
		})
		glyphs := Env{"TERM": "tmux-256color", "TMUX": "x", "TERM_PROGRAM": name}.resolve(paint.Mode{}, 0).Glyphs
		if got != want || glyphs != paint.Fine {
			t.Errorf("setrgbb %s gives %q, want %q; %s gets %v", setrgbb, got, want, name, glyphs)
		}
	}
}

func TestAutoIsFineOnlyWhereBlocksMeet(t *testing.T) {
	for _, c := range []struct {
		name, replies string
		want          paint.GlyphMode
	}{
		{"foot", "", paint.Fine}, {"xterm-kitty", "", paint.Fine}, {"rxvt-unicode-256color", "", paint.Fine},
		{"xterm-256color", "\x1b[>65;7006;1c", paint.Fine}, // VTE
		{"xterm-256color", "\x1bP>|ghostty 1.1\x1b\\", paint.Fine},
		{"xterm-256color", "\x1b[>41;379;0c\x1bP>|XTerm(379)\x1b\\", paint.HalfBlocks},
		{"xterm", "\x1b[>0;136;0c", paint.HalfBlocks}, // PuTTY
		{"tmux-256color", "\x1b[>84;0;0c", paint.HalfBlocks},
		{"st-256color", "", paint.HalfBlocks}, {"linux", "", paint.HalfBlocks},
		{"foot", "\x1b[1;3R", paint.Spaces},
	} {
		env := Env{"TERM": c.name}
		if got := env.resolve(paint.Mode{}, filterAll(c.replies).found).Glyphs; got != c.want || env.Resolve(paint.Mode{}).Glyphs != paint.HalfBlocks {
			t.Errorf("%s replying %q gets %v, want %v; and half blocks when it cannot be asked", c.name, c.replies, got, c.want)
		}
	}
}
