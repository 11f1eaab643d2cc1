package maps

import (
	"math"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
)

// The sea ends at an edge that cannot be seen, so a player must not get past the last exit into it.
func TestEveryWalkDownTheJettyEndsAtTheExit(t *testing.T) {
	l, err := Load("gatehouse")
	if err != nil {
		t.Fatal(err)
	}
	gate := geom.Vec2{X: 109, Y: -46}
	for degrees := -70.0; degrees <= 70; degrees += 10 {
		g := game.New(prison.Cast(), l, game.Rules{}, 1)
		slot := g.Join("", prison.Cast().Player.Start)
		if !g.Place(slot, level.Place{At: gate, Angle: degrees * math.Pi / 180}) {
			t.Fatalf("there is no room at %v", gate)
		}
		for range 20 * game.Rate {
			g.Tick([]game.Command{{Forward: 1}})
		}
		if at := g.Players[slot].At; g.Outcome != game.Escaped && (degrees == 0 || at.X > 124 || at.Z < 0) {
			t.Errorf("a walk at %g° ended at %v without escaping", degrees, at)
		}
	}
}
