package ui

import (
	"image"

	"cellblock/internal/game"
	"cellblock/internal/ui/minimap"
	"cellblock/level"
	"cellblock/term"
	"cellblock/term/paint"
)

// drawStatus fills the bottom row: health, armour and keys on the left, weapons on the right.
// A narrow window gets shorter words, and a wide one gauges.
func drawStatus(f *paint.Frame, player *game.Player, helpKey string) {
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
	if health <= game.MaxHealth/4 {
		color = danger
	} else if health <= game.MaxHealth/2 {
		color = accent
	}
	p.text(healthLabel, faint).number(health, 3, color).gauge(health, game.MaxHealth, gauge, color)
	p.text(armourLabel, faint).number(player.Armour, 3, steel).gauge(player.Armour, game.MaxArmour, gauge, steel)
	p.text(" ", plain)
	for i, key := range [...]level.Key{level.Red, level.Blue, level.Yellow} {
		if player.Keys&key != 0 && f.Cols >= 70 {
			p.text(" ", plain).on(minimap.KeyColor(key), [...]string{" R ", " B ", " Y "}[i], backdrop)
		} else if player.Keys&key != 0 {
			p.on(minimap.KeyColor(key), "RBY"[i:i+1], backdrop)
		}
	}
	if column := f.Cols - weaponsWidth - paint.Width(helpKey) - 8; column > p.x {
		p.x = column
		p.text(helpKey, plain).text(" help", faint)
	}
	drawWeapons(&p, player)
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

const weaponsWidth = 26 // columns

var weaponLabels = [...]string{game.Fists: "FISTS", game.Pistol: "PISTOL", game.Shotgun: "SHOTGUN", game.Launcher: "LAUNCHER"}

func drawWeapons(p *pen, player *game.Player) {
	cols := p.frame.Cols
	if cols >= 56 {
		p.x = cols - weaponsWidth
		for weapon := game.Fists; weapon <= game.Launcher; weapon++ {
			label := [...]string{" 1 ", " 2 ", " 3 ", " 4 "}[weapon-game.Fists]
			switch {
			case weapon == player.Weapon:
				p.on(accent, label, backdrop)
			case player.Weapons.Has(weapon):
				p.text(label, plain)
			default:
				p.text(" - ", faint)
			}
		}
	}
	p.x = cols - 5 - len(weaponLabels[player.Weapon])
	p.text(weaponLabels[player.Weapon], faint)
	if rounds, uses := player.Ammo.For(player.Weapon); uses && rounds > 0 {
		p.number(rounds, 4, bright)
	} else if uses {
		p.number(rounds, 4, danger)
	}
}

// drawBossBar shows the health of a warden that is fighting, along the top of the view.
func drawBossBar(f *paint.Frame, area image.Rectangle, state *game.State) {
	for i := range state.Actors {
		if boss := &state.Actors[i]; boss.Kind == level.Warden && boss.Seen && boss.Alive() && (boss.Doing != game.Idle || boss.Hit != 0) {
			width := area.Dx() / 2
			p := pen{f, area.Min.X + (area.Dx()-width-9)/2, area.Min.Y, backdrop}
			p.text(" WARDEN", danger).gauge(boss.Health, boss.FullHealth(), width, danger)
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
