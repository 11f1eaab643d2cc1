package term

import (
	"cmp"
	"slices"
	"strings"

	"cellblock/term/paint"
)

// Terminals that have 24-bit colour, by how their TERM or their XTVERSION reply begins.
var (
	trueColorTerms    = []string{"xterm-kitty", "xterm-ghostty", "wezterm", "alacritty", "foot", "contour", "rio", "iterm2", "mintty"}
	trueColorVersions = []string{"kitty", "ghostty", "wezterm", "foot", "contour", "iterm2", "konsole", "vte", "xterm.js", "mintty", "tmux"}
)

// Terminals that are older than xterm's extensions, and might print them, by how their TERM begins.
var (
	monochromeTerms = []string{"vt1", "vt2", "vt3", "vt4", "vt5"}
	consoleTerms    = []string{"linux", "ansi", "cons25", "sun", "pcansi", "wsvt"}
)

// Questions about what the terminal can do.
const (
	// askWidth writes one half block and asks where the cursor has got to.
	askWidth = "\x1b[H▀\x1b[6n"
	// askKeys asks for the kitty keyboard flags. win32-input-mode shows itself with its first key.
	askKeys = "\x1b[?u"
	// askSync asks whether the terminal knows mode 2026.
	askSync = "\x1b[?2026$p"
	// askColor sets an odd colour and reads it back (DECRQSS), asks for the capabilities RGB and Tc
	// (XTGETTCAP), and asks for the terminal's name (XTVERSION).
	askColor = "\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m\x1bP+q524742\x1b\\\x1bP+q5463\x1b\\\x1b[>q"
)

// traits are what a terminal's answers have shown.
type traits uint32

const (
	hasTrueColor traits = 1 << iota
	hasWideBlocks
	hasReleases
	hasSync // mode 2026
	isMosh
)

// traitsOfReport reads the answer to one of askColor's questions.
func traitsOfReport(kind byte, text string) traits {
	text = strings.ToLower(text)
	switch kind {
	case '$':
		digits := strings.NewReplacer("::", ";", ":", ";").Replace(text)
		if strings.Contains(digits, "48;2;") && strings.Contains(digits, ";1;2;3") {
			return hasTrueColor
		}
	case '+':
		if beginsWithAny(text, []string{"524742", "5463"}) {
			return hasTrueColor
		}
	case '>':
		if beginsWithAny(text, trueColorVersions) {
			return hasTrueColor
		}
	}
	return 0
}

func beginsWithAny(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func (e Env) dumb() bool { return e["TERM"] == "dumb" }

func (e Env) xtermLike() bool {
	return !beginsWithAny(e["TERM"], monochromeTerms) && !beginsWithAny(e["TERM"], consoleTerms)
}

// color returns what the environment says of colour, or AutoColor if the terminal must be asked.
func (e Env) color() paint.ColorMode {
	name, claim := e["TERM"], strings.ToLower(e["COLORTERM"])
	switch {
	case e["NO_COLOR"] != "" || beginsWithAny(name, monochromeTerms):
		return paint.NoColor
	case beginsWithAny(name, consoleTerms):
		return paint.Color16
	case strings.HasPrefix(name, "screen"): // it inherits COLORTERM without having the colours
		return paint.Color256
	case claim == "truecolor" || claim == "24bit" || strings.HasSuffix(name, "-direct") || beginsWithAny(name, trueColorTerms):
		return paint.TrueColor
	case strings.HasSuffix(name, "-16color"):
		return paint.Color16
	}
	return paint.AutoColor
}

func (e Env) unicode() bool {
	locale := strings.ToLower(cmp.Or(e["LC_ALL"], e["LC_CTYPE"], e["LANG"]))
	_, charset, named := strings.Cut(locale, ".")
	return locale != "c" && locale != "posix" && (!named || strings.HasPrefix(charset, "utf")) &&
		!beginsWithAny(e["TERM"], monochromeTerms)
}

// questions are what the environment leaves open. They may leave marks on the screen.
func (e Env) questions() string {
	var questions string
	if e.xtermLike() {
		questions += askKeys + askSync
	}
	if e.color() == paint.AutoColor {
		questions += askColor
	}
	if e.unicode() {
		questions += askWidth
	}
	return questions
}

// Resolve fills in what m leaves on auto, as well as can be done without asking the terminal.
func (e Env) Resolve(m paint.Mode) paint.Mode { return e.resolve(m, 0) }

func (e Env) resolve(m paint.Mode, found traits) paint.Mode {
	m.Color = cmp.Or(m.Color, e.color())
	if m.Color == paint.AutoColor {
		m.Color = paint.Color256 // a wrong guess of this only adds banding
		if found&hasTrueColor != 0 {
			m.Color = paint.TrueColor
		}
	}
	switch {
	case m.Glyphs != paint.AutoGlyphs:
	case m.Color == paint.NoColor || !e.unicode():
		m.Glyphs = paint.ASCII
	case found&hasWideBlocks != 0:
		m.Glyphs = paint.Spaces
	default:
		m.Glyphs = paint.HalfBlocks
	}
	return m
}

// linkHidden says whether the program that answers our questions stands on this side of a network
// link, so that its answers tell nothing about that link.
func (e Env) linkHidden(found traits) bool {
	multiplexed := e["TMUX"] != "" || e["STY"] != "" || found&isMosh != 0
	return multiplexed && e["SSH_CONNECTION"] != ""
}
