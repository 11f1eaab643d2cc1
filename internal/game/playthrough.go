package game

import (
	"fmt"
	"math"
	"strings"

	"cellblock/level"
	"cellblock/level/geom"
)

// stuckAfter is the seconds without new ground or a hit landed after which a playthrough is given up.
const stuckAfter = 150

// A Report is how a bot fared in a level.
type Report struct {
	Outcome Outcome // Escaped, Died, or Playing if it got stuck
	Problem string  // why it did not escape
	At      geom.Vec3
	Tally   Tally
	Damage  int     // taken in all, before armour
	Lowest  int     // its least health
	Loadout Loadout // exactly as it ended
}

// String is the report on one line.
func (r Report) String() string {
	text := fmt.Sprintf("%s after %d s: %d of %d enemies, %d damage taken, health %d (least %d), armour %d, %d bullets, %d shells, %d rockets",
		r.Outcome, r.Tally.Ticks/Rate, r.Tally.Kills, r.Tally.Enemies, r.Damage, r.Loadout.Health, r.Lowest,
		r.Loadout.Armour, r.Loadout.Ammo.Bullets, r.Loadout.Ammo.Shells, r.Loadout.Ammo.Rockets)
	if r.Problem != "" {
		text += fmt.Sprintf("; at %s %s", position(r.At), r.Problem)
	}
	return text
}

func position(at geom.Vec3) string { return fmt.Sprintf("(%.1f, %.1f, %.1f)", at.X, at.Y, at.Z) }

// Playthrough has a bot play a level alone, until it escapes, dies or is stuck. The zero Loadout
// is the starting one. The bot opens a hidden door only if it can find no other way.
func Playthrough(l *level.Level, difficulty Difficulty, carried Loadout, seed uint64) Report {
	g := New(l, Rules{Difficulty: difficulty}, seed)
	slot := g.Join("bot", carried)
	p, bot := &g.Players[slot], NewBot(slot, seed)
	r := Report{Lowest: p.Health}
	visited, progress := map[[2]int32]bool{}, g.Now
	for g.Outcome == Playing && g.Age(max(progress, p.Landed)) < stuckAfter {
		g.Tick([]Command{bot.Command(g)})
		if col, row := latticeCell(p.At.XY().Scale(navPitch / 2)); !visited[[2]int32{col, row}] {
			visited[[2]int32{col, row}], progress = true, g.Now
		}
		if p.Hurt.Tick == g.Now {
			r.Damage += p.Hurt.Amount
			r.Lowest = min(r.Lowest, p.Health)
		}
	}
	r.Outcome, r.At, r.Tally, r.Loadout = g.Outcome, p.At, g.Tally, Loadout{p.Health, p.Gear}
	switch g.Outcome {
	case Died:
		r.Problem = "killed by " + g.Feed[0].Cause
	case Playing:
		r.Problem = bot.complaint()
	}
	return r
}

// complaint says what a stuck bot could not do.
func (b *Bot) complaint() string {
	g := b.game
	name := func(e errand) string {
		if e.prop != 0 {
			return fmt.Sprintf("the %s at %s", g.Props[e.prop-1].Kind, position(e.at(g)))
		}
		return fmt.Sprintf("the %s at %s", g.Actor(e.foe).Kind, position(e.at(g)))
	}
	clear(b.shunned)
	if b.plan(&g.Players[b.slot]); b.errand != (errand{}) {
		return "stuck on the way to " + name(b.errand)
	}
	var missing []string
	for i, e := range g.agenda.errands {
		if math.IsInf(g.agenda.worths[i], 1) {
			missing = append(missing, name(e))
		}
	}
	if len(missing) == 0 {
		return "the level has no exit"
	}
	return "no way leads to " + strings.Join(missing, " or ")
}
