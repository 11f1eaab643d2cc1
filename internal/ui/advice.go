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

// draw keeps below the crosshair and above a level's hint.
func (a *advice) draw(f *paint.Frame, area image.Rectangle, now time.Time) {
	if now.Before(a.until) {
		banner(f, area, area.Min.Y+area.Dy()*2/3, a.given[len(a.given)-1], accent)
	}
}
