package term

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"cellblock/term/paint"
)

// sharp is what most terminals of today have.
const sharp = hasTrueColor | hasCleanBlocks

// knownNames are terminals by how their TERM or their reply to XTVERSION begins, less any "xterm-".
var knownNames = map[string]traits{
	"kitty": sharp, "ghostty": sharp, "wezterm": sharp, "alacritty": sharp, "foot": sharp, "contour": sharp,
	"konsole": sharp, "vte": sharp, "gnome": sharp, "rxvt-unicode": hasCleanBlocks,
	"rio": hasTrueColor, "iterm2": hasTrueColor, "mintty": hasTrueColor, "xterm.js": hasTrueColor,
	"st-": hasTrueColor, "stterm": hasTrueColor, "putty": hasTrueColor,
}

func traitsOfName(name string) traits {
	name = strings.TrimPrefix(name, "xterm-") + "-"
	for start, known := range knownNames {
		if strings.HasPrefix(name, start) {
			return known
		}
	}
	return 0
}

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
	// askColor sets an odd colour and reads it back (DECRQSS), and asks for the capabilities RGB
	// and Tc (XTGETTCAP).
	askColor = "\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m\x1bP+q524742\x1b\\\x1bP+q5463\x1b\\"
	// askName asks which terminal this is, by DA2 and by XTVERSION.
	askName = "\x1b[>c\x1b[>q"
)

// traits are what a terminal's answers have shown.
type traits uint32

const (
	hasTrueColor   traits = 1 << iota
	hasCleanBlocks        // it draws all the block elements edge to edge, whatever the font
	hasWideBlocks
	hasImages       // the kitty graphics protocol
	hasSharedImages // and it can read them from our memory
	hasReleases
	hasSync // mode 2026
	isMosh
)

// traitsOfReply reads a reply that is a control sequence.
func traitsOfReply(cmd ansi.Cmd, params ansi.Params) traits {
	first, second := field(params, 0, 0), field(params, 1, 0)
	switch prefix, final := cmd.Prefix(), cmd.Final(); {
	case prefix == '?' && final == 'c' && first == 62 && len(params) == 1:
		return isMosh
	case prefix == '>' && final == 'c':
		return traitsOfModel(first, second)
	case prefix == '?' && final == 'u':
		return hasReleases
	case prefix == '?' && final == 'y' && first == 2026 && (second == 1 || second == 2): // on or off, not unknown or fixed
		return hasSync
	case prefix == 0 && final == 'R' && first == 1 && second == 3:
		return hasWideBlocks
	}
	return 0
}

// knownModels are terminals by their reply to DA2: a model and a range of versions.
var knownModels = []struct {
	model, oldest, newest int
	traits                traits
}{
	{65, 5200, 9999, sharp},      // VTE
	{61, 7400, 99999, sharp},     // VTE, lately
	{1, 3600, 5199, sharp},       // VTE before that, and kitty
	{1, 115, 115, sharp},         // Konsole
	{0, 10, 10, sharp},           // Windows Terminal
	{0, 136, 136, hasTrueColor},  // PuTTY
	{0, 276, 276, hasTrueColor},  // xterm.js
	{0, 1000, 9999, sharp},       // Alacritty
	{85, 95, 95, hasCleanBlocks}, // urxvt
}

func traitsOfModel(model, version int) traits {
	for _, known := range knownModels {
		if model == known.model && version >= known.oldest && version <= known.newest {
			return known.traits
		}
	}
	return 0
}

// traitsOfText reads a reply to DECRQSS ('$'), XTGETTCAP ('+') or XTVERSION ('>').
func traitsOfText(kind byte, text string) traits {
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
		return traitsOfName(text)
	}
	return 0
}

func beginsWithAny(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// traits are those that the terminal is known to have by its name. tmux passes glyphs on to the one outside.
func (e Env) traits() traits {
	if e["TMUX"] != "" {
		return traitsOfName(strings.ToLower(e["TERM_PROGRAM"])) & hasCleanBlocks
	}
	return traitsOfName(e["TERM"])
}

func (e Env) dumb() bool { return e["TERM"] == "dumb" }

func (e Env) multiplexed() bool {
	return beginsWithAny(e["TERM"], []string{"tmux", "screen"})
}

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
	case e["TMUX"] != "" && claim == "truecolor": // LocalEnv has asked tmux
		return paint.TrueColor
	case strings.HasPrefix(name, "screen") || e["TMUX"] != "": // it inherits COLORTERM without having the colours
		return paint.Color256
	case claim == "truecolor" || claim == "24bit" || strings.HasSuffix(name, "-direct") || e.traits()&hasTrueColor != 0:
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
		questions += askKeys + askSync + askName
	}
	if e.color() == paint.AutoColor {
		questions += askColor
	}
	if e.unicode() {
		questions += askWidth
	}
	return questions
}

// Resolve fills in what m leaves on auto, for output that may be saved and shown elsewhere. So the
// terminal is not asked, and auto never means more than half blocks.
func (e Env) Resolve(m paint.Mode) paint.Mode {
	resolved := e.resolve(m, 0)
	if m.Glyphs == paint.AutoGlyphs && resolved.Glyphs == paint.Fine {
		resolved.Glyphs = paint.HalfBlocks
	}
	return resolved
}

func (e Env) resolve(m paint.Mode, found traits) paint.Mode {
	m.Color = cmp.Or(m.Color, e.color())
	if m.Color == paint.AutoColor {
		m.Color = paint.Color256 // a wrong guess of this only adds banding
		if found&hasTrueColor != 0 {
			m.Color = paint.TrueColor
		}
	}
	wantsPixels := m.Glyphs == paint.TruePixels
	switch {
	case wantsPixels && found&hasImages != 0, !wantsPixels && m.Glyphs != paint.AutoGlyphs:
	case m.Color == paint.NoColor || !e.unicode():
		m.Glyphs = paint.ASCII
	case found&hasWideBlocks != 0:
		m.Glyphs = paint.Spaces
	case m.Color != paint.Color16 && (wantsPixels || (found|e.traits())&hasCleanBlocks != 0):
		m.Glyphs = paint.Fine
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
