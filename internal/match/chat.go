package match

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/time/rate"

	"cellblock/internal/game"
)

// The longest texts, in cells.
const (
	MaxName = 12
	MaxRoom = 24
	MaxChat = 60
)

const (
	chatLines = 6
	chatBurst = 3 // lines; then one a second
)

// A Line is something said in a room.
type Line struct {
	At   time.Time
	Slot int // of the speaker, or game.Nobody when the room tells who came and went
	Name string
	Text string
}

// Say adds a line to the room's chat. It reports false if the player must wait a moment first.
func (s *Seat) Say(text string) bool {
	text = printable(text, MaxChat)
	m := s.match
	m.mu.Lock()
	defer m.mu.Unlock()
	if text == "" || m.room == nil || s.slot == game.Nobody {
		return true
	}
	if !s.talk.Allow() {
		return false
	}
	m.add(Line{time.Now(), s.slot, s.name, text})
	return true
}

// newTalkLimit starts with nothing saved up, so that joining again gains nothing.
func newTalkLimit() *rate.Limiter {
	limit := rate.NewLimiter(1, chatBurst)
	limit.AllowN(time.Now(), chatBurst)
	return limit
}

func (m *match) add(line Line) {
	if len(m.chat) == chatLines {
		m.chat = slices.Delete(m.chat, 0, 1)
	}
	m.chat = append(m.chat, line)
}

// printable is the visible text of s with single spaces, as much as fits in so many cells.
func printable(s string, cells int) string {
	const mostBytes = 1024
	s = ansi.Strip(strings.ToValidUTF8(s[:min(len(s), mostBytes)], ""))
	s = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsGraphic(r) || unicode.In(r, unicode.Mark, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		default:
			return r
		}
	}, norm.NFC.String(s))

	// Counted a character at a time, as it is drawn, since clusters can hide any number of them.
	var kept strings.Builder
	for _, r := range strings.Join(strings.Fields(s), " ") {
		if cells -= max(ansi.StringWidth(string(r)), 1); cells < 0 {
			break
		}
		kept.WriteRune(r)
	}
	return strings.TrimSpace(kept.String())
}
