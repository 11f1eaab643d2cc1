package match

import (
	"testing"
	"time"

	"cellblock/internal/game"
)

type still struct{}

func (still) Command(time.Time) game.Command { return game.Command{} }

func TestACommandNamesTheTickThatThePlayerSaw(t *testing.T) {
	m := &match{game: &game.Game{State: game.State{Now: 102}}}
	for delay, want := range map[time.Duration]int{0: 100, 100 * time.Millisecond: 94, time.Minute: 102 - game.MaxLag} {
		seat := &Seat{match: m, pilot: still{}, viewed: 100}
		seat.SetDelay(delay)
		if got := seat.command().Seen; got != want {
			t.Errorf("with a delay of %v, saw tick %d, want %d", delay, got, want)
		}
	}
}
