// Package match runs a game in real time, for one player or many. It knows no terminal and no
// network: a player is a Pilot who gives commands and a Seat from which to look.
//
// A match has one authoritative game and advances it in fixed ticks, up to the time that it is
// given. Whoever looks advances it, so playing alone needs no goroutine; a room on a server also
// has a ticker, so that it never waits for a player.
package match

import (
	"sync"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
)

const (
	tickLength = time.Second / game.Rate
	// maxCatchUp is the most ticks run at once. Time beyond it, as after a suspend, is let go.
	maxCatchUp = game.Rate / 4
)

// A Pilot is a source of commands.
type Pilot interface {
	// Command gives the command for the tick that ends at a time. In a room it is called from any
	// goroutine, one at a time. It must neither block nor call its Seat.
	Command(at time.Time) game.Command
}

// A Phase is how a match stands.
type Phase uint8

// The phases. A solo match is always Playing: its owner reads the game's outcome.
const (
	Playing  Phase = iota
	Between        // a round or a level is over, and the next comes by itself
	Finished       // a co-op episode is won; after a while it starts again
	Broken         // the room has failed, and its players should leave
	Closed         // the last person has left the room, or the seat itself has
)

// Ended reports whether there is nothing more to see.
func (p Phase) Ended() bool { return p >= Broken }

type match struct {
	room *room // nil for a solo match

	mu       sync.Mutex
	game     *game.Game
	seats    []*Seat // by slot; nil where it is free
	commands []game.Command
	clock    time.Time // when the last tick ended; zero while the clock is stopped
	paused   bool
	phase    Phase
	progress episode.Progress // of a room
	round    int
	nextAt   time.Time // when Between or Finished ends
	chat     []Line
}

// Solo seats a pilot at a game that has been joined in the given slot. The game starts with the
// first View, and from now on may be touched only through Seat.Game.
func Solo(g *game.Game, slot int, pilot Pilot) *Seat {
	m := new(match)
	m.begin(g)
	seat := &Seat{match: m, pilot: pilot}
	m.seat(seat, slot)
	return seat
}

// begin puts a game in play, with all its seats free.
func (m *match) begin(g *game.Game) {
	m.game, m.phase = g, Playing
	m.seats, m.commands = make([]*Seat, len(g.Players)), make([]game.Command, len(g.Players))
	m.round++
}

func (m *match) seat(s *Seat, slot int) {
	m.seats[slot] = s
	s.slot, s.viewed, s.before = slot, 0, viewpointOf(&m.game.Players[slot])
}

// advance runs the ticks that are due by now. The lock is held.
func (m *match) advance(now time.Time) {
	if m.paused || m.phase.Ended() {
		return
	}
	if m.clock.IsZero() {
		m.clock = now
	}
	due := int(now.Sub(m.clock) / tickLength)
	if due <= 0 {
		return
	}
	if m.room != nil {
		defer m.room.failOnPanic()
		m.room.lobby.timing.note(due)
	}
	if lost := due - maxCatchUp; lost > 0 {
		m.clock, due = m.clock.Add(time.Duration(lost)*tickLength), maxCatchUp
	}
	for ; due > 0 && m.phase != Broken; due-- {
		m.clock = m.clock.Add(tickLength)
		m.tick()
		if m.room != nil {
			m.room.referee()
		}
	}
}

func (m *match) tick() {
	for slot, s := range m.seats {
		m.commands[slot] = game.Command{}
		if s != nil {
			m.commands[slot] = s.command()
			s.before = viewpointOf(&m.game.Players[slot])
		}
	}
	m.game.Tick(m.commands)
}
