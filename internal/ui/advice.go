package ui

import (
	"image"
	"slices"
	"time"

	"cellblock/term/paint"
)

const adviceTime = 8 * time.Second

// advice is words about the player's keyboard, mouse or terminal. Each piece is given once a visit.
type advice struct {
	given []string
	until time.Time // the last one shows until then
}

func (a *advice) give(text string, now time.Time) {
	if !slices.Contains(a.given, text) {
		a.given, a.until = append(a.given, text), now.Add(adviceTime)
	}
}

// advise draws the advice in hand: low in the view, just above a level's hint, or over a menu's head.
func (s *Session) advise(f *paint.Frame, area image.Rectangle, now time.Time) {
	if why := s.terminal.Fallback(); why != "" {
		s.advice.give(why, now)
	}
	y := area.Max.Y - 4
	if len(s.menus) > 0 {
		y = area.Min.Y
	}
	if now.Before(s.advice.until) {
		banner(f, area, y, s.advice.given[len(s.advice.given)-1], accent)
	}
}
