package ui

import (
	"image"
	"unicode"

	"cellblock/internal/content"
	"cellblock/internal/game"
	"cellblock/internal/ui/minimap"
	"cellblock/level"
	"cellblock/term"
	"cellblock/term/paint"
)

// A statusLayout is how much the status row shows.
type statusLayout struct {
	gauge      int  // columns for each gauge
	words      bool // labels in full, and wide keys
	slot       int  // columns for each weapon's number key
	ammunition bool // every sort, not only that in hand
	help       bool
}

// statusLayouts are tried in order; the first that fits is drawn.
var statusLayouts = [...]statusLayout{
	{12, true, 3, true, true},
	{8, true, 2, true, true},
	{12, true, 3, false, true},
	{5, true, 3, false, true},
	{5, true, 2, false, true},
	{5, true, 2, false, false},
	{0, true, 2, false, false},
	{0, false, 2, false, false},
	{0, false, 1, false, false},
	{},
}

// A status is what the bottom row tells of a player.
type status struct {
	cast    *game.Cast
	player  *game.Player
	helpKey string
	statusLayout
}

// drawStatus fills the bottom row: health, armour and keys on the left, weapons on the right. It
// reports whether all the ammunition is in it.
func drawStatus(f *paint.Frame, cast *game.Cast, player *game.Player, helpKey string) bool {
	s, rightWidth := status{cast: cast, player: player, helpKey: helpKey}, 0
	for _, layout := range statusLayouts {
		s.statusLayout = layout
		left, right := pen{f, 0, -1, backdrop}, pen{f, 0, -1, backdrop} // above the frame, they only measure
		s.drawLeft(&left)
		s.drawRight(&right)
		rightWidth = right.x
		if left.x+right.x <= f.Cols {
			break
		}
	}
	blank(f, image.Rect(0, f.Rows-1, f.Cols, f.Rows), backdrop)
	s.drawRight(&pen{f, f.Cols - rightWidth, f.Rows - 1, backdrop})
	s.drawLeft(&pen{f, 0, f.Rows - 1, backdrop})
	return s.ammunition
}

// keyBadges has a card as a letter, and a skull as a letter in brackets or in lower case.
var keyBadges = [...]struct {
	key          level.Key
	wide, narrow string
}{
	{level.Red, " R ", "R"}, {level.RedSkull, "(R)", "r"},
	{level.Blue, " B ", "B"}, {level.BlueSkull, "(B)", "b"},
	{level.Yellow, " Y ", "Y"}, {level.YellowSkull, "(Y)", "y"},
}

func (s *status) drawLeft(p *pen) {
	healthLabel, armourLabel := " HP ", " AR "
	if s.words {
		healthLabel, armourLabel = " HEALTH ", "  ARMOUR "
	}
	usual, health, color := &s.cast.Player, max(s.player.Health, 0), healthy
	if health <= usual.Health/4 {
		color = danger
	} else if health <= usual.Health/2 {
		color = accent
	}
	p.text(healthLabel, faint).number(health, 3, color).gauge(health, usual.Health, s.gauge, color)
	p.text(armourLabel, faint).number(s.player.Armour, 3, steel).gauge(s.player.Armour, usual.Armour, s.gauge, steel)
	p.text(" ", plain)
	for _, badge := range keyBadges {
		if s.player.Keys&badge.key != 0 && s.words {
			p.on(minimap.KeyColor(badge.key), badge.wide, backdrop)
		} else if s.player.Keys&badge.key != 0 {
			p.on(minimap.KeyColor(badge.key), badge.narrow, backdrop)
		}
	}
}

func (s *status) drawRight(p *pen) {
	words := content.WordsOf(s.cast)
	if s.help {
		p.text(" ", plain).text(s.helpKey, plain).text(" help ", faint)
	}
	for a := 1; s.ammunition && a < len(s.cast.Ammo); a++ {
		s.drawAmmo(p.text(" ", plain), game.Ammo(a))
	}
	if s.slot > 0 {
		s.drawSlots(p.text(" ", plain))
	}
	// The name has room for the longest, so that nothing moves when the weapon changes.
	name, longest := words.Name(s.cast.Weapons[s.player.Weapon].Name), 0
	for w := range s.cast.Weapons {
		longest = max(longest, len(words.Name(s.cast.Weapons[w].Name)))
	}
	p.x += longest - len(name) + 1
	p.capitals(name, faint)
	switch rounds, uses := s.cast.Rounds(&s.player.Gear, s.player.Weapon); {
	case !uses:
		p.x += 4
	case s.cast.Loaded(&s.player.Gear, s.player.Weapon):
		p.number(rounds, 4, bright)
	default:
		p.number(rounds, 4, danger)
	}
	p.x++
}

func (s *status) drawAmmo(p *pen, a game.Ammo) {
	rounds, color := s.player.Ammo[a], plain
	if rounds == 0 {
		color = faint
	}
	p.number(rounds, 3, color).text(" ", plain).text(content.WordsOf(s.cast).Name(s.cast.Ammo[a].Name), faint).text(" ", plain)
}

// drawSlots shows each number key: lit for the weapon in hand, red where nothing on it is loaded.
func (s *status) drawSlots(p *pen) {
	const mostSlots = 9
	var owned, loaded, last int
	for w := range s.cast.Weapons {
		slot := s.cast.Weapons[w].Slot
		last = min(max(last, slot), mostSlots)
		if s.player.Weapons.Has(game.Weapon(w)) {
			owned |= 1 << slot
		}
		if s.cast.Loaded(&s.player.Gear, game.Weapon(w)) {
			loaded |= 1 << slot
		}
	}
	for slot := 1; slot <= last; slot++ {
		label, paper, color := "0123456789"[slot:slot+1], backdrop, plain
		switch {
		case slot == s.cast.Weapons[s.player.Weapon].Slot:
			paper, color = accent, backdrop
		case owned&(1<<slot) == 0:
			label, color = "-", faint
		case loaded&(1<<slot) == 0:
			color = danger
		}
		margin := " "[:s.slot/3]
		p.on(paper, margin, color)
		p.on(paper, label, color)
		p.on(paper, margin, color)
		p.x += s.slot - 1 - 2*len(margin)
	}
}

// drawSupplies stacks the player's powers, their latest pickup and, if asked, the ammunition that is
// not in hand upwards from a corner at the right.
func drawSupplies(f *paint.Frame, corner image.Point, state *game.State, player *game.Player, pickup string, withAmmo bool) {
	const runningOut = 5 // seconds
	cast, words, y := state.Cast, content.WordsOf(state.Cast), corner.Y
	drawPower := func(name string, until int, timed bool) {
		seconds := (until - state.Now + game.Rate - 1) / game.Rate
		if seconds <= 0 {
			return
		}
		p := pen{f, corner.X - len(name) - 2, y, steel}
		if !timed {
			p.text(" ", backdrop).capitals(name, backdrop).text(" ", backdrop)
		} else {
			if seconds <= runningOut {
				p.paper = accent
			}
			p.x -= 4
			p.text(" ", backdrop).capitals(name, backdrop).number(seconds, 4, backdrop).text(" ", backdrop)
		}
		y--
	}
	drawPower("protected", player.Protected, true)
	for i := range cast.Powers {
		drawPower(words.Name(cast.Powers[i].Name), player.Powers[i], cast.Powers[i].Seconds != 0)
	}
	if pickup != "" {
		p := pen{f, corner.X - paint.Width(pickup) - 2, y, backdrop}
		p.text(" ", plain).text(pickup, plain).text(" ", plain)
		y--
	}
	if !withAmmo {
		return
	}
	s := status{cast: cast, player: player}
	for a := len(cast.Ammo) - 1; a > 0; a-- {
		if player.Ammo[a] > 0 && game.Ammo(a) != cast.Weapons[player.Weapon].Ammo {
			p := pen{f, corner.X - len(words.Name(cast.Ammo[a].Name)) - 6, y, backdrop}
			s.drawAmmo(p.text(" ", plain), game.Ammo(a))
			y--
		}
	}
}

func (p *pen) gauge(value, most, width int, color paint.Color) {
	if width > 0 {
		p.text(" ", color)
	}
	for i := range width {
		if (2*i+1)*most < 2*value*width || i == 0 && value > 0 {
			p.on(color, " ", color)
		} else {
			p.on(raised, " ", color)
		}
	}
}

func (p *pen) capitals(text string, color paint.Color) *pen {
	for _, r := range text {
		p.x = p.frame.Rune(p.x, p.y, unicode.ToUpper(r), color, p.paper)
	}
	return p
}

// drawBossBar shows the health of a boss that is fighting, along the top of the view.
func drawBossBar(f *paint.Frame, area image.Rectangle, state *game.State) {
	for i := range state.Actors {
		if boss := &state.Actors[i]; boss.Def.Boss && boss.Seen && boss.Alive() && (boss.Doing != game.Idle || boss.Hit != 0) {
			width, name := area.Dx()/2, content.WordsOf(state.Cast).Name(string(boss.Kind))
			p := pen{f, area.Min.X + (area.Dx()-width-len(name)-3)/2, area.Min.Y, backdrop}
			p.text(" ", danger).capitals(name, danger).gauge(boss.Health, boss.Def.Health, width, danger)
			p.text(" ", danger)
			return
		}
	}
}

// drawLinkFigures writes what the terminal is being sent, in the top left corner.
func drawLinkFigures(f *paint.Frame, stats term.Stats) {
	p := pen{f, 0, 0, backdrop}
	tenths := func(n float64, unit string) {
		p.number(int(n), 4, bright).text(".", bright).number(int(n*10)%10, 1, bright).text(unit, faint)
	}
	p.number(int(stats.FPS+0.5), 3, bright).text(" fps", faint)
	tenths(float64(stats.BytesPerFrame)/1e3, " kB")
	tenths(float64(stats.Bandwidth)/1e6, " Mbit/s")
	p.number(int(stats.Delay.Milliseconds()), 4, bright).text(" ms ", faint)
}
