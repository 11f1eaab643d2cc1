// Package bottest has a bot play a whole level, for tests.
package bottest

import (
	"fmt"
	"math"

	"cellblock/internal/game"
	"cellblock/internal/game/bot"
	"cellblock/level"
	"cellblock/level/geom"
)

// stuckAfter is the seconds without new ground or a hit landed after which a playthrough is given up.
const stuckAfter = 150

// A Report is how a bot fared in a level.
type Report struct {
	Outcome game.Outcome // game.Escaped, game.Died, or game.Playing if it got stuck
	Problem string       // why it did not escape
	At      geom.Vec3
	Tally   game.Tally
	Damage  int          // taken in all, before armour
	Lowest  int          // its least health
	Loadout game.Loadout // exactly as it ended
}

// String is the report on one line.
func (r Report) String() string {
	text := fmt.Sprintf("%s after %d s: %d of %d enemies, %d damage taken, health %d (least %d), armour %d, rounds %v",
		r.Outcome, r.Tally.Ticks/game.Rate, r.Tally.Kills, r.Tally.Enemies, r.Damage, r.Loadout.Health, r.Lowest,
		r.Loadout.Armour, r.Loadout.Ammo[1:5])
	if r.Problem != "" {
		text += fmt.Sprintf("; at (%.1f, %.1f) %s", r.At.X, r.At.Y, r.Problem)
	}
	return text
}

// Playthrough has a bot play a level alone, until it escapes, dies or is stuck. The zero Loadout
// is the starting one. The bot opens a hidden door only if it can find no other way.
func Playthrough(cast *game.Cast, l *level.Level, difficulty game.Difficulty, carried game.Loadout, seed uint64) Report {
	g := game.New(cast, l, game.Rules{Difficulty: difficulty}, seed)
	return Play(bot.New(g.Join("bot", carried), seed), g)
}

// Play is a playthrough by a bot that has joined a game in slot 0. One that has played the
// level before remembers what went wrong.
func Play(player *bot.Bot, g *game.Game) Report {
	p := &g.Players[0]
	r := Report{Lowest: p.Health}
	visited, progress := map[geom.Vec2]bool{}, g.Now
	for g.Outcome == game.Playing && g.Age(max(progress, p.Landed)) < stuckAfter {
		g.Tick([]game.Command{player.Command(g)})
		if cell := (geom.Vec2{X: math.Floor(p.At.X / 2), Y: math.Floor(p.At.Y / 2)}); !visited[cell] {
			visited[cell], progress = true, g.Now
		}
		if g.Now%(10*game.Rate) == 0 && !g.Busy() && g.Age(progress) > 5 && player.Lost() {
			break
		}
		if p.Hurt.Tick == g.Now {
			r.Damage += p.Hurt.Amount
			r.Lowest = min(r.Lowest, p.Health)
		}
	}
	r.Outcome, r.At, r.Tally, r.Loadout = g.Outcome, p.At, g.Tally, game.Loadout{Health: p.Health, Gear: p.Gear}
	switch {
	case g.Outcome == game.Died:
		r.Problem = "killed by " + g.Feed[0].Cause
	case g.Outcome == game.Escaped:
	case player.Lost():
		r.Problem = "no way leads to an exit"
	default:
		r.Problem = "stuck"
	}
	return r
}

// A Crowd is a game whose players are all bots.
type Crowd struct {
	*game.Game
	Commands []game.Command // of the last Step
	bots     []*bot.Bot
}

// Fill joins bots to a game that has no players.
func Fill(g *game.Game, count int) *Crowd {
	c := &Crowd{Game: g, Commands: make([]game.Command, count)}
	for seed := range uint64(count) {
		c.bots = append(c.bots, bot.New(g.Join("bot", game.Loadout{}), seed))
	}
	return c
}

// Step is one tick, with the bots' commands.
func (c *Crowd) Step() {
	for slot, b := range c.bots {
		c.Commands[slot] = b.Command(c.Game)
	}
	c.Tick(c.Commands)
}
