package ui

import (
	"image"
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/ui/controls"
	"cellblock/internal/ui/minimap"
	"cellblock/level"
	"cellblock/term/paint"
)

const (
	noticeSeconds = 2.5
	readingSpeed  = 15 // characters a second
	// Words that the player may want to read go by walking, not by the clock. They wait for a
	// slow reader, and a player who stands still sees a still screen.
	storyMetres = 3
	hintMetres  = 9
)

// captions keeps the words shown over the view, so that a frame need not make them again.
type captions struct {
	helpKey    string
	warning    string // shown with the story
	prologue   string // the episode's story, if no menu has told it
	byline     string
	storyUntil float64

	events     game.EventReader
	notice     game.Event // the newest that the player is told of
	noticeText string
	message    game.Event // the newest text of a trigger; a pickup does not cut it short
	// supply tells of the newest everyday pickup. Fights are full of those, so it keeps to a corner.
	supply     string
	supplyTick int
	weapons    game.WeaponSet // that the player had at the last frame
	switched   int            // the last tick at which they were putting one away

	tip tip

	hintSource, hintText string
	hintSince, hintTick  int
	hintUntil            float64  // metres walked; 0 while none shows
	retired              []string // each hint is shown once
}

func (c *captions) retire() {
	if c.hintUntil > 0 {
		c.retired, c.hintUntil = append(c.retired, c.hintSource), 0
	}
}

// readEvents sorts what the player is told by where it is shown.
func (p *play) readEvents() {
	c, state := &p.captions, &p.snapshot.State
	for e := range c.events.Unread(state) {
		if !e.Tells(p.snapshot.Self) {
			continue
		}
		text := state.Cast.Words.Message(e)
		var item *game.Pickup
		if e.Kind == game.Took {
			item = state.Cast.Props[level.Kind(e.Name)].Pickup
		}
		switch {
		case e.Kind == game.Message:
			c.message = *e
			c.message.Name = p.keyCaps().Explain(text)
		case item != nil && item.Weapon != game.NoWeapon && !c.weapons.Has(item.Weapon):
			key := controls.Weapon1 + controls.Action(state.Cast.Weapons[item.Weapon].Slot-1)
			c.notice, c.noticeText = *e, text+" ["+p.keyCaps().Label(key)+"]"
		case item != nil && item.Key == 0 && item.Power == 0:
			c.supply, c.supplyTick = text, e.Tick
		default:
			c.notice, c.noticeText = *e, text
		}
	}
	player := p.snapshot.Player()
	c.weapons = player.Weapons
	if player.Hand == game.Lowering && player.Alive() {
		c.switched = state.Now
	}
	if state.Age(c.supplyTick) >= noticeSeconds {
		c.supply = ""
	}
}

// drawCaptions writes the level's story, the newest notice and the hint of the place.
func (p *play) drawCaptions(f *paint.Frame, area, beside image.Rectangle) {
	c, state, player := &p.captions, &p.snapshot.State, p.snapshot.Player()
	top := area
	if beside.Overlaps(area) {
		top.Max.X = beside.Min.X
	}
	drawBossBar(f, top, state)
	y := top.Min.Y + area.Dy()/16
	if player.Walked < c.storyUntil && player.Fired == 0 {
		if c.byline == "" && state.Author != "" {
			c.byline = "by " + state.Author
		}
		prologue, story := c.prologue, state.Story
		if area.Dy() < 16 {
			prologue, story = "", ""
		}
		y = card(f, top, y, paragraph{state.Name, accent}, paragraph{c.byline, faint}, paragraph{prologue, bright}, paragraph{story, plain}, paragraph{c.warning, faint})
	}
	if state.Age(c.message.Tick) < noticeSeconds+float64(len(c.message.Name))/readingSpeed {
		y = banner(f, top, max(y, area.Min.Y+area.Dy()/5), c.message.Name, accent)
	}
	explained := c.notice.Kind == game.Switched && c.notice.Tick == c.message.Tick // the lever has words of its own
	if state.Age(c.notice.Tick) < noticeSeconds && !explained {
		color := bright
		if key := c.notice.Key; key != 0 {
			color = minimap.KeyColor(key)
		}
		banner(f, area, max(y, area.Min.Y+area.Dy()/3), c.noticeText, color)
	}

	if !p.watching {
		p.cornerRow = min(p.cornerRow, p.drawHint(f, p.drawTip(f, area))-1)
	}
}

// drawHint writes the hint of the place at the foot of the view, until it has been acted on or left behind.
// It returns the first row that it has taken.
func (p *play) drawHint(f *paint.Frame, area image.Rectangle) (top int) {
	c, state, player := &p.captions, &p.snapshot.State, p.snapshot.Player()
	if c.hintSource != player.Hint.Text {
		c.retire()
		c.hintSource, c.hintText, c.hintSince = player.Hint.Text, p.keyCaps().Explain(player.Hint.Text), state.Now
	}
	if c.hintTick != player.Hint.Tick && !slices.Contains(c.retired, c.hintSource) {
		c.hintTick, c.hintUntil = player.Hint.Tick, player.Walked+hintMetres
	}
	// A kill, a lever or a secret is taken as the hint's task done.
	done := player.Killed > c.hintSince || (c.notice.Kind == game.Switched || c.notice.Kind == game.FoundSecret) && c.notice.Tick > c.hintSince
	if c.hintUntil > 0 && (done || player.Walked >= c.hintUntil) {
		c.retire()
	}
	p.hasWalked = p.hasWalked || player.Walked > 0
	text := ""
	switch {
	case !player.Alive():
	case c.hintUntil > 0:
		text = c.hintText
	case !p.hasWalked && player.Fired == 0:
		text = p.firstSteps
	}
	top = area.Max.Y - lineCount(text, bannerWidth(area))
	banner(f, area, top, text, bright)
	return top
}

// drawHalt says why a game stands still. That goes under the crosshair, clear of the story and the hint.
func drawHalt(f *paint.Frame, area image.Rectangle, why string, color paint.Color) {
	banner(f, area, min(area.Min.Y+area.Dy()*3/5, area.Max.Y-lineCount(why, bannerWidth(area))), why, color)
}
