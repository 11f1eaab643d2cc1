package ui

import (
	"image"
	"math"
	"slices"
	"time"

	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/sound"
	"cellblock/internal/ui/controls"
	"cellblock/internal/ui/minimap"
	"cellblock/level/geom"
	"cellblock/raycaster"
	"cellblock/term"
	"cellblock/term/paint"
)

// play is what playing alone and playing in a room have in common: the controls, the view, the
// map and the HUD.
type play struct {
	*Session
	seat     *match.Seat
	controls *controls.Controls
	snapshot match.Snapshot
	camera   raycaster.Camera

	minimap    minimap.Map
	mapMode    minimap.Mode
	explored   bool // the map shows only what has been seen
	window     image.Rectangle
	unfocused  bool
	watching   bool // the seat follows somebody else
	waiting    bool // a resumed fight stands still until the player moves
	captions   captions
	firstSteps string // how to move, for a level that does not say
	listener   sound.Listener
	soundMarks soundMarks
	cornerRow  int // from which chat and supplies stack upwards, clear of the words at the foot
	coveredAt  int // the last tick at which the overlaid map would have hidden a foe
}

func (s *Session) newPlay(explored bool) play {
	p := play{Session: s, controls: controls.New(), explored: explored, listener: sound.Listener{Mixer: s.config.Mixer}}
	p.applySettings()
	return p
}

// applySettings takes up the settings, after they may have changed.
func (p *play) applySettings() {
	p.controls.SetTurnSpeed(p.settings.TurnSpeed)
	p.mapMode = minimap.Mode(p.settings.Minimap)
	p.nameKeys()
}

func (p *play) nameKeys() {
	p.firstSteps = p.keyCaps().Explain("Walk with {forward} and {back}, turn with {left} and {right}, and fire with {fire}.")
	p.captions.helpKey, p.captions.hintText = p.keys.Label(controls.ShowHelp), p.keyCaps().Explain(p.captions.hintSource)
}

// steer acts on an event, and returns the action of a key that was pressed.
func (p *play) steer(event term.Event) controls.Action {
	if event.Action == term.Press && event.Kind != term.FocusEvent {
		p.unfocused, p.waiting = false, false
	}
	switch {
	case event.Kind == term.FocusEvent:
		p.unfocused = !event.Focused
		p.controls.LetGo()
		return controls.NoAction
	case event.Kind == term.MouseEvent:
		p.point(event)
		return controls.NoAction
	case event.Action == term.Release:
		p.controls.Release(event)
		return controls.NoAction
	}
	if p.keys.Foreign(event) {
		p.advice.give("The letter keys need a Latin keyboard layout. The arrows work in any.", event.At)
	}
	if layout := controls.LayoutOf(event); layout > 0 && layout != p.keyboard {
		p.keyboard = layout
		p.nameKeys()
	}
	bound := p.keys.ActionOf(event)
	if bound == controls.NoAction {
		return controls.NoAction
	}
	p.controls.Press(bound, event, p.terminal.ClaimsReleases())
	if event.Action == term.Repeat {
		return controls.NoAction
	}
	switch bound {
	case controls.CycleMap:
		p.mapMode = p.mapMode.In(p.window).Next()
	case controls.ZoomIn:
		p.minimap.Zoom++
	case controls.ZoomOut:
		p.minimap.Zoom--
	case controls.ShowStats:
		p.showStats = !p.showStats
	case controls.ShowHelp:
		p.openHelp()
	}
	return bound
}

func (p *play) point(event term.Event) {
	zooms := p.mapMode == minimap.Full
	switch {
	case zooms && event.Button == term.WheelUp:
		p.minimap.Zoom++
	case zooms && event.Button == term.WheelDown:
		p.minimap.Zoom--
	case p.settings.Mouse && !p.window.Empty() && !p.unfocused:
		p.waiting = false
		p.controls.Point(event, p.window.Dx())
	}
}

func isEscape(event term.Event) bool {
	return event.Kind == term.KeyEvent && event.Action == term.Press && event.Key == term.KeyEsc
}

// advance runs the match, unless the player is busy elsewhere and it can wait, and takes a snapshot.
func (p *play) advance(now time.Time) {
	if len(p.menus) > 0 {
		p.controls.LetGo()
	}
	p.seat.Pause(len(p.menus) > 0 || p.unfocused || p.waiting)
	p.seat.SetDelay(p.terminal.Stats().Delay)
	p.seat.View(now, &p.snapshot)
	if !p.snapshot.Phase.Ended() {
		if len(p.menus) == 0 && p.terminal.HasMouse() && p.controls.NeedsMouse(now) && safe(&p.snapshot.State, p.snapshot.Player()) {
			p.advice.give("Try the mouse: hold the right button (or the middle) to walk, click to fire.", now)
		}
		p.readEvents()
		p.soundMarks.listen(&p.snapshot.State, p.snapshot.Self)
		if p.listener.Mixer != nil {
			p.listener.Hear(&p.snapshot.State, p.snapshot.Self)
		}
	}
}

// pauseMenu puts what every game offers around the items of this one, under the level's latest hint.
func (p *play) pauseMenu(title string, own ...item) *menu {
	return &menu{title: title, text: p.captions.hintText, items: slices.Concat(
		[]item{{label: "Resume", enter: p.closeMenu}},
		own,
		[]item{
			{label: "Settings", enter: func() { p.openSettings(p.applySettings) }},
			{label: "Help", enter: p.openHelp},
			{label: "Leave to the title", enter: p.showTitle},
			{label: "Quit", enter: p.quit},
		},
	)}
}

// drawGame fills the frame and returns the part of it that shows the view.
func (p *play) drawGame(f *paint.Frame) image.Rectangle {
	p.window = f.Bounds()
	mode := p.mapMode.In(p.window)
	above := image.Rect(0, 0, f.Cols, f.Rows-1)
	area, panel := above, image.Rectangle{}
	switch mode {
	case minimap.Beside:
		area.Max.X -= min(max(f.Cols/4, 14), 64)
		panel = image.Rect(area.Max.X, 0, f.Cols, area.Max.Y)
	case minimap.Overlay:
		panel = image.Rect(f.Cols-min(max(f.Cols/6, 12), 48), 0, f.Cols, min(max(f.Rows/4, 4), 20))
	case minimap.Full:
		panel = above
	}

	p.cornerRow = area.Max.Y - 2
	player, colorless := p.snapshot.Player(), p.view.mode.Color == paint.NoColor
	p.camera = raycaster.Camera{At: p.snapshot.Eye, Angle: p.snapshot.Angle, FOV: fieldOfView(p.settings.FieldOfView, area)}
	p.controls.See(&p.snapshot.State, p.snapshot.Self, p.camera.FOV)
	escaped := p.snapshot.Outcome == game.Escaped
	if escaped {
		p.camera.Angle += math.Pi // ahead there is only the exit, too near to make out
	}
	p.view.firstPerson(f, area, &p.snapshot.State, p.snapshot.Self, p.camera, &p.settings)
	if escaped {
		f.Tint(area, backdrop, 0.4)
	} else if player.Alive() && len(p.menus) == 0 {
		p.drawLabels(f, area)
		p.drawCrosshair(f, area)
	}
	if mode == minimap.Overlay && p.enemyUnder(panel) {
		mode, panel = minimap.Off, image.Rectangle{}
	}
	if mode == minimap.Overlay || mode == minimap.Beside && colorless {
		frameMap(f, panel, colorless)
	}
	p.drawMap(f, panel, mode)
	allAmmoShown := drawStatus(f, p.snapshot.Cast, player, p.captions.helpKey)
	if mode == minimap.Full {
		f.Moving = image.Rectangle{}
	} else if len(p.menus) == 0 && !escaped {
		if p.settings.SoundMarks && player.Alive() {
			p.drawSoundMarks(f, area) // first, so that no mark breaks into a word
		}
		withAmmo := !allAmmoShown && p.snapshot.Age(p.captions.switched) < noticeSeconds && !p.now.Before(p.advice.until) // advice takes its rows
		p.drawCaptions(f, area, panel)
		drawSupplies(f, image.Pt(area.Max.X, p.cornerRow), &p.snapshot.State, player, p.captions.supply, withAmmo)
	}
	return area
}

// menuArea is the view, so that a menu is centred on it, unless a map beside it leaves too little room.
func menuArea(f *paint.Frame, view image.Rectangle) image.Rectangle {
	if view.Dx() < 80 {
		view.Min.X, view.Max.X = 0, f.Cols
	}
	return view
}

// enemyUnder reports whether the overlaid map would hide a foe, or lately would have.
func (p *play) enemyUnder(panel image.Rectangle) bool {
	const staysAway = 1.5 // seconds, so that it does not flicker
	state := &p.snapshot.State
	check := func(a *game.Actor) {
		head, _, inSight := p.view.project(a.At.Add(geom.Vec3{Z: a.Hover + a.Def.Height*0.8}), a.Def.Girth)
		if inSight && image.Pt(int(head.X), int(head.Y)).In(panel.Inset(-1)) {
			p.coveredAt = state.Now
		}
	}
	for i := range state.Actors {
		if a := &state.Actors[i]; a.Alive() && a.Mind.Awake {
			check(a)
		}
	}
	for slot := range state.Players {
		if rival := &state.Players[slot]; state.Rules.Mode == game.Deathmatch && slot != p.snapshot.Self && rival.Present && rival.Alive() {
			check(&rival.Actor)
		}
	}
	return p.coveredAt <= state.Now && state.Age(p.coveredAt) < staysAway
}

// frameMap parts a map from the view, along its left side and its foot.
func frameMap(f *paint.Frame, panel image.Rectangle, colorless bool) {
	side := paint.Cell{Fg: backdrop, Bg: backdrop}
	for x := panel.Min.X - 1; x < f.Cols; x++ {
		if !f.IsText(x, panel.Max.Y) {
			f.Set(x, panel.Max.Y, paint.Cell{Fg: backdrop, Bg: f.At(x, panel.Max.Y).Bg})
		}
	}
	if colorless {
		side = paint.Cell{Glyph: '|', Fg: plain, Bg: backdrop}
		f.Fill(image.Rect(panel.Min.X, panel.Max.Y, panel.Max.X, panel.Max.Y+1), paint.Cell{Glyph: '-', Fg: plain, Bg: backdrop})
	}
	f.Fill(image.Rect(panel.Min.X-1, 0, panel.Min.X, panel.Max.Y), side)
}

func (p *play) drawMap(f *paint.Frame, panel image.Rectangle, mode minimap.Mode) {
	state := &p.snapshot.State
	if mode == minimap.Beside || mode == minimap.Full {
		head, foot := panel, panel
		head.Max.Y, foot.Min.Y = panel.Min.Y+1, panel.Max.Y-1
		panel.Min.Y, panel.Max.Y = head.Max.Y, foot.Min.Y
		blank(f, head, raised)
		blank(f, foot, backdrop)
		title, keys := pen{f, head.Min.X + 1, head.Min.Y, raised}, ""
		if mode == minimap.Full { // at the right, clear of the news in the left corner
			keys = "   + - zoom"
			title.x = max(title.x, head.Max.X-1-paint.Width(state.Name)-len(keys))
		}
		title.clipped(state.Name, head.Dx()-2, accent)
		title.text(keys, plain)
		if state.Rules.Mode != game.Deathmatch && foot.Dx() >= 27 {
			tally := pen{f, foot.Min.X + 1, foot.Min.Y, backdrop}
			tally.outOf("Kills ", state.Tally.Kills, state.Tally.Enemies)
			tally.outOf("Secrets ", state.Tally.Secrets, state.Tally.AllSecrets)
		}
	}
	p.minimap.Draw(f, panel, mode, &minimap.View{
		State: state, Slot: p.snapshot.Self, Camera: p.camera, Renderer: &p.view.renderer,
		Explored: p.explored, Mode: p.view.mode,
	})
}

func (p *pen) outOf(label string, n, all int) {
	if all > 0 {
		p.text(label, faint).number(n, 0, plain).text("/", faint).number(all, 0, faint).text("  ", faint)
	}
}
