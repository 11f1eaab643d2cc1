package ui

import (
	"image"
	"slices"
	"strings"

	"cellblock/internal/content"
	"cellblock/internal/game"
	"cellblock/term/paint"
)

// tipSeconds is time to read a tip in the middle of a fight.
const tipSeconds = 7

// A tip says how to beat a kind of enemy. A player gets each once, at their first meeting.
type tip struct {
	text  string
	until int // a tick
}

// drawTip writes the tip in hand at the foot of an area, and returns what is left of that.
func (p *play) drawTip(f *paint.Frame, area image.Rectangle) image.Rectangle {
	t, state := &p.captions.tip, &p.snapshot.State
	if state.Now >= t.until {
		p.meetEnemy()
	}
	if state.Now < t.until && p.snapshot.Player().Alive() {
		area.Max.Y -= lineCount(t.text, bannerWidth(area))
		banner(f, area, area.Max.Y, t.text, accent)
	}
	return area
}

// meetEnemy takes up the tip for an enemy of a new kind that is fighting the player, if there is one.
func (p *play) meetEnemy() {
	c, state, words := &p.captions, &p.snapshot.State, content.WordsOf(p.snapshot.Cast)
	for i := range state.Actors {
		a := &state.Actors[i]
		fighting := a.Seen && a.Mind.Sees && a.Mind.Foe == game.PlayerRef(p.snapshot.Self)
		if !fighting || words.Tips[a.Kind] == "" || slices.Contains(p.settings.Met, string(a.Kind)) {
			continue
		}
		p.settings.Met = append(slices.Clip(p.settings.Met), string(a.Kind))
		stored := p.config.Profile.Settings() // the session's own have lost what was chosen for another terminal
		stored.Met = p.settings.Met
		p.config.Profile.SetSettings(stored)
		name := words.Name(string(a.Kind))
		names := func(hint string) bool { return strings.Contains(strings.ToLower(hint), name) }
		if !names(c.hintSource) && !slices.ContainsFunc(c.retired, names) { // or the level has told of it
			c.tip = tip{strings.ToUpper(name) + ": " + words.Tips[a.Kind], state.Now + tipSeconds*game.Rate}
			return
		}
	}
}
