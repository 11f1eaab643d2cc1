// Package game is the rules: a state and one command a player give the next state.
//
// It has no clock and does no I/O, and its chance comes from a seed, so the same commands always
// lead to the same state. It knows nothing of how anything looks.
package game

import (
	"cellblock/level"
	"cellblock/level/geom"
)

const trailSamples = 4

// A Mind is an enemy's memory. Only the rules read it.
type Mind struct{}

var pickups = map[level.Kind]struct{ name string }{}

// A Game is a State with the means to advance it. It is for one goroutine; others get snapshots
// from CopyTo.
type Game struct {
	State
}

// New starts a game with no players in it.
func New(l *level.Level, rules Rules, seed uint64) *Game {
	g := &Game{State{World: *l.AtRest(), Rules: rules, Now: 1, Outcome: Playing, Winner: Nobody}}
	g.Players = make([]Player, rules.Mode.Capacity())
	g.Seen = make(Bits, (len(l.Sectors)+7)/8)
	return g
}

// Join adds a player and returns the slot, or Nobody if the game is full. The zero Loadout is the
// starting one; a deathmatch gives everybody its own.
func (g *Game) Join(name string, carried Loadout) int {
	for slot := range g.Players {
		if p := &g.Players[slot]; !p.Present {
			*p = Player{Present: true, Name: name, Gear: StartingLoadout().Gear, Hand: Ready}
			p.Actor = Actor{Kind: Prisoner, Body: level.Player(g.Start.At.At(g.Floor(g.SectorAt(g.Start.At)))), Facing: g.Start.Angle, Health: MaxHealth, Doing: Idle}
			p.Eye = p.At.Z + level.EyeHeight
			return slot
		}
	}
	return Nobody
}

// Leave frees a slot.
func (g *Game) Leave(slot int) { g.Players[slot] = Player{} }

// Tick advances the game by one tick. Commands are by slot; players beyond their end stand still.
func (g *Game) Tick(commands []Command) {
	g.Now++
	for slot, c := range commands {
		p := &g.Players[slot]
		p.Facing += c.Turn
		ahead := geom.Heading(p.Facing)
		p.Body = g.Settle(g.Slide(p.Body, ahead.Scale(c.Forward).Sub(ahead.Left().Scale(c.Strafe)).Scale(RunSpeed/Rate)), 1.0/Rate)
		p.Eye = p.At.Z + level.EyeHeight
	}
}
