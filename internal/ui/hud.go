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

// drawStatus fills the bottom row: health, armour and keys on the left, weapons on the right.
// A narrow window gets shorter words, and a wide one gauges.
func drawStatus(f *paint.Frame, cast *game.Cast, player *game.Player, helpKey string) {
	row := image.Rect(0, f.Rows-1, f.Cols, f.Rows)
	blank(f, row, backdrop)
	p := pen{f, 1, row.Min.Y, backdrop}
	healthLabel, armourLabel, gauge := "HEALTH ", "  ARMOUR ", 0
	switch {
	case f.Cols < 70:
		healthLabel, armourLabel = "HP ", " AR "
	case f.Cols >= 110:
		gauge = 12
	case f.Cols >= 78:
		gauge = 5
	}
	health := max(player.Health, 0)
	color := healthy
	if health <= cast.Player.Health/4 {
		color = danger
	} else if health <= cast.Player.Health/2 {
		color = accent
	}
	p.text(healthLabel, faint).number(health, 3, color).gauge(health, cast.Player.Health, gauge, color)
	p.text(armourLabel, faint).number(player.Armour, 3, steel).gauge(player.Armour, cast.Player.Armour, gauge, steel)
	p.text(" ", plain)
	for i, key := range [...]level.Key{level.Red, level.Blue, level.Yellow} {
		if player.Keys.Colour()&key != 0 && f.Cols >= 70 {
			p.text(" ", plain).on(minimap.KeyColor(key), [...]string{" R ", " B ", " Y "}[i], backdrop)
		} else if player.Keys.Colour()&key != 0 {
			p.on(minimap.KeyColor(key), "RBY"[i:i+1], backdrop)
		}
	}
	if column := f.Cols - weaponsWidth(cast) - paint.Width(helpKey) - 8; column > p.x {
		p.x = column
		p.text(helpKey, plain).text(" help", faint)
	}
	drawWeapons(&p, cast, player)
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

// slots is how many number keys choose weapons.
func slots(cast *game.Cast) (count int) {
	for i := range cast.Weapons {
		count = max(count, cast.Weapons[i].Slot)
	}
	return min(count, 9)
}

// weaponsWidth is the columns that drawWeapons takes in a wide window.
func weaponsWidth(cast *game.Cast) int { return 14 + 3*slots(cast) }

func (p *pen) capitals(text string, color paint.Color) *pen {
	for _, r := range text {
		p.x = p.frame.Rune(p.x, p.y, unicode.ToUpper(r), color, p.paper)
	}
	return p
}

func drawWeapons(p *pen, cast *game.Cast, player *game.Player) {
	cols, held := p.frame.Cols, &cast.Weapons[player.Weapon]
	if cols >= 30+weaponsWidth(cast) {
		owned := 0
		for w := range cast.Weapons {
			if player.Weapons.Has(game.Weapon(w)) {
				owned |= 1 << cast.Weapons[w].Slot
			}
		}
		p.x = cols - weaponsWidth(cast)
		for slot := 1; slot <= slots(cast); slot++ {
			label := " 1  2  3  4  5  6  7  8  9 "[3*slot-3:][:3]
			switch {
			case slot == held.Slot:
				p.on(accent, label, backdrop)
			case owned&(1<<slot) != 0:
				p.text(label, plain)
			default:
				p.text(" - ", faint)
			}
		}
	}
	name := content.WordsOf(cast).Name(held.Name)
	p.x = cols - 5 - len(name)
	p.capitals(name, faint)
	if rounds, uses := cast.Rounds(&player.Gear, player.Weapon); uses && rounds > 0 {
		p.number(rounds, 4, bright)
	} else if uses {
		p.number(rounds, 4, danger)
	}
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
		p.number(int(n), 3, bright).text(".", bright).number(int(n*10)%10, 1, bright).text(unit, faint)
	}
	p.number(int(stats.FPS+0.5), 3, bright).text(" fps", faint)
	tenths(float64(stats.BytesPerFrame)/1e3, " kB")
	tenths(float64(stats.Bandwidth)/1e6, " Mbit/s")
	p.number(int(stats.Delay.Milliseconds()), 4, bright).text(" ms ", faint)
}
