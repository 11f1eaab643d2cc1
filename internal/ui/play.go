package ui

import (
	"image"
	"slices"
	"time"

	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/raycaster"
	"cellblock/term"
	"cellblock/term/paint"
)

// play is what playing alone and playing in a room have in common: the controls, the view, the
// map and the HUD.
type play struct {
	*Session
	seat     *match.Seat
	controls *controls
	snapshot match.Snapshot
	camera   raycaster.Camera

	minimap   minimap
	mapMode   mapMode
	explored  bool // the map shows only what has been seen
	window    image.Rectangle
	unfocused bool
	waiting   bool // a resumed fight stands still until the player moves
	captions  captions
}

func (s *Session) newPlay(explored bool) play {
	p := play{Session: s, controls: newControls(), explored: explored}
	p.adopt()
	return p
}

// adopt takes up the settings, after they may have changed.
func (p *play) adopt() {
	p.controls.setTurnSpeed(p.settings.TurnSpeed)
	p.mapMode = mapMode(p.settings.Minimap)
	p.captions.helpKey, p.captions.hintText = p.keys.label(showHelp), p.keys.explain(p.captions.hintSource)
}

// steer acts on an event, and returns the action of a key that was pressed.
func (p *play) steer(event term.Event) action {
	if event.Action == term.Press && event.Kind != term.FocusEvent {
		p.unfocused, p.waiting = false, false
	}
	switch {
	case event.Kind == term.FocusEvent:
		p.unfocused = !event.Focused
		p.controls.letGo()
		return noAction
	case event.Kind == term.MouseEvent:
		p.point(event)
		return noAction
	case event.Action == term.Release:
		p.controls.release(event.Key)
		return noAction
	}
	bound := p.keys.actionOf(event)
	if bound == noAction {
		return noAction
	}
	if p.controls.press(bound, event, p.terminal.ClaimsReleases()); event.Action == term.Repeat {
		return noAction
	}
	switch bound {
	case cycleMap:
		p.mapMode = mapModes[(slices.Index(mapModes, p.mapMode.in(p.window))+1)%len(mapModes)]
	case zoomIn:
		p.minimap.zoom++
	case zoomOut:
		p.minimap.zoom--
	case showStats:
		p.showStats = !p.showStats
	case showHelp:
		p.openHelp()
	}
	return bound
}

func (p *play) point(event term.Event) {
	switch {
	case event.Button == term.WheelUp:
		p.minimap.zoom++
	case event.Button == term.WheelDown:
		p.minimap.zoom--
	case p.settings.Mouse && !p.window.Empty() && !p.unfocused:
		p.waiting = false
		p.controls.point(event, p.window.Dx())
	}
}

func isEscape(event term.Event) bool {
	return event.Kind == term.KeyEvent && event.Action == term.Press && event.Key == term.KeyEsc
}

// look advances the match, unless the player is busy elsewhere and it can wait, and takes a snapshot.
func (p *play) look(now time.Time) {
	if len(p.menus) > 0 {
		p.controls.letGo()
	}
	p.seat.Pause(len(p.menus) > 0 || p.unfocused || p.waiting)
	p.seat.SetDelay(p.terminal.Stats().Delay)
	p.seat.View(now, &p.snapshot)
}

// pauseMenu puts what every game offers around the items of this one.
func (p *play) pauseMenu(title string, own ...item) *menu {
	return &menu{title: title, items: slices.Concat(
		[]item{{label: "Resume", enter: p.closeMenu}},
		own,
		[]item{
			{label: "Settings", enter: func() { p.openSettings(p.adopt) }},
			{label: "Help", enter: p.openHelp},
			{label: "Leave to the title", enter: p.showTitle},
			{label: "Quit", enter: p.quit},
		},
	)}
}

// drawGame fills the frame and returns the part of it that shows the view.
func (p *play) drawGame(f *paint.Frame) image.Rectangle {
	p.window = f.Bounds()
	mode := p.mapMode.in(p.window)
	above := image.Rect(0, 0, f.Cols, f.Rows-1)
	area, panel := above, image.Rectangle{}
	switch mode {
	case mapBeside:
		area.Max.X -= min(max(f.Cols/4, 14), 64)
		panel = image.Rect(area.Max.X, 0, f.Cols, area.Max.Y)
	case mapOverlay:
		panel = image.Rect(f.Cols-min(max(f.Cols/4, 12), 48), 0, f.Cols, min(max(f.Rows/3, 4), 20))
	case mapFull:
		panel = above
	}

	player, colorless := p.snapshot.Player(), p.view.mode.Color == paint.NoColor
	p.camera = raycaster.Camera{At: p.snapshot.Eye, Angle: p.snapshot.Angle, FOV: fieldOfView(p.settings.FieldOfView, area)}
	p.view.firstPerson(f, area, &p.snapshot.State, p.snapshot.Self, p.camera, &p.settings)
	if player.Alive() && len(p.menus) == 0 {
		p.drawLabels(f, area)
		drawCrosshair(f, area, &p.snapshot.State, player, colorless)
	}
	if mode == mapOverlay || mode == mapBeside && colorless {
		frameMap(f, panel, colorless)
	}
	p.drawMap(f, panel, mode)
	drawStatus(f, player, p.captions.helpKey)
	if mode == mapFull {
		f.Moving = image.Rectangle{}
	} else if len(p.menus) == 0 {
		p.drawCaptions(f, area, panel)
	}
	return area
}

// frameMap parts a map from the view, along its left side and its foot.
func frameMap(f *paint.Frame, panel image.Rectangle, colorless bool) {
	side, foot := paint.Cell{Fg: backdrop, Bg: backdrop}, f.Row(panel.Max.Y)[panel.Min.X-1:]
	for x := range foot {
		if foot[x].Glyph == paint.Pixels {
			foot[x].Fg = backdrop
		}
	}
	if colorless {
		side = paint.Cell{Glyph: '|', Fg: plain, Bg: backdrop}
		f.Fill(image.Rect(panel.Min.X, panel.Max.Y, panel.Max.X, panel.Max.Y+1), paint.Cell{Glyph: '-', Fg: plain, Bg: backdrop})
	}
	f.Fill(image.Rect(panel.Min.X-1, 0, panel.Min.X, panel.Max.Y), side)
}

func (p *play) drawMap(f *paint.Frame, panel image.Rectangle, mode mapMode) {
	state := &p.snapshot.State
	if mode == mapBeside || mode == mapFull {
		head, foot := panel, panel
		head.Max.Y, foot.Min.Y = panel.Min.Y+1, panel.Max.Y-1
		panel.Min.Y, panel.Max.Y = head.Max.Y, foot.Min.Y
		blank(f, head, raised)
		blank(f, foot, backdrop)
		title := pen{f, head.Min.X + 1, head.Min.Y, raised}
		title.clipped(state.Name, head.Dx()-2, accent)
		if mode == mapFull {
			title.text("   + - zoom", plain)
		}
		if state.Rules.Mode != game.Deathmatch && foot.Dx() >= 27 {
			tally := pen{f, foot.Min.X + 1, foot.Min.Y, backdrop}
			tally.outOf("Kills ", state.Tally.Kills, state.Tally.Enemies)
			tally.outOf("Secrets ", state.Tally.Secrets, state.Tally.AllSecrets)
		}
	}
	p.minimap.draw(f, panel, mode, &mapView{
		state: state, slot: p.snapshot.Self, camera: p.camera, renderer: &p.view.renderer,
		explored: p.explored, mode: p.view.mode,
	})
}

func (p *pen) outOf(label string, n, all int) {
	if all > 0 {
		p.text(label, faint).number(n, 0, plain).text("/", faint).number(all, 0, faint).text("  ", faint)
	}
}
