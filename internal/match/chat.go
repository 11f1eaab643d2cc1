package match

import (
	"errors"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"cellblock/internal/game"
	"cellblock/internal/plaintext"
)

// The longest texts, in cells.
const (
	MaxName = 12
	maxRoom = 24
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

// ErrTooSoon is Say's answer when the player must wait a moment first.
var ErrTooSoon = errors.New("wait a moment before saying more")

// Say adds a line to the room's chat. The error is ErrTooSoon, or that of the Request's Said.
func (s *Seat) Say(text string) error {
	text = plaintext.Line(text, MaxChat)
	m := s.match
	m.mu.Lock()
	defer m.mu.Unlock()
	if text == "" || m.room == nil || s.slot == game.Nobody {
		return nil
	}
	if !s.chatLimit.Allow() {
		return ErrTooSoon
	}
	if s.said != nil {
		if err := s.said(m.room.name, text); err != nil {
			return err
		}
	}
	m.add(Line{time.Now(), s.slot, s.name, text})
	return nil
}

// newChatLimit starts with nothing saved up, so that joining again gains nothing.
func newChatLimit() *rate.Limiter {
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
