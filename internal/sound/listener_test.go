package sound_test

import (
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/game/gametest"
	"cellblock/internal/sound"
	"cellblock/level/geom"
)

// hall has a player facing east, with a wall between them and the room to the south.
func hall(t *testing.T) *game.Game {
	g := game.New(prison.Cast(), gametest.Drawn(t, `
##############################
#............................#
#............................#
#..>.........................#
#............................#
##############################
#............................#
##############################`), game.Rules{}, 1)
	g.Join("ann", game.Loadout{})
	return g
}

// hear is how loud on each side the events so far are.
func hear(l *sound.Listener, g *game.Game) (left, right float64) {
	l.Hear(&g.State, 0)
	return peaks(l.Mixer, 3)
}

func TestASoundIsPlacedAndFades(t *testing.T) {
	from := func(east, north float64) (left, right float64) {
		g := hall(t)
		g.Emit(game.Event{Kind: game.Sounded, At: g.Players[0].At.Add(geom.Vec3{X: east, Y: north}), Sound: "pistol"})
		return hear(&sound.Listener{Mixer: mixer()}, g)
	}
	if left, right := from(0, 3); left < 3*right || right == 0 {
		t.Errorf("from the left: %.2f and %.2f", left, right)
	}
	if left, right := from(0, -2); right < 3*left {
		t.Errorf("from the right: %.2f and %.2f", left, right)
	}
	near, _ := from(6, 0)
	far, _ := from(25, 0)
	beyond, _ := from(45, 0)
	if far > near/2 || far == 0 || beyond != 0 {
		t.Errorf("ahead at 6, 25 and 45 m: %.2f, %.2f, %.2f", near, far, beyond)
	}
	if left, right := from(0, -6); left*left+right*right > near*near {
		t.Errorf("through a wall: %.2f and %.2f, against %.2f on each side in the open", left, right, near)
	}
}

func TestAShotIsHeardOnce(t *testing.T) {
	g, l := hall(t), &sound.Listener{Mixer: mixer()}
	for g.Players[0].Fired == 0 {
		g.Tick([]game.Command{{Fire: true}})
	}
	first, _ := hear(l, g)
	if again, _ := hear(l, g); first < 0.4 || again != 0 {
		t.Errorf("got %.2f, then %.2f", first, again)
	}
}

func TestWhatHappenedLongAgoIsNotHeard(t *testing.T) {
	g := hall(t)
	g.Sound(game.PlayerRef(0), "explosion")
	for range game.Rate {
		g.Tick(nil)
	}
	if left, _ := hear(&sound.Listener{Mixer: mixer()}, g); left != 0 {
		t.Errorf("got %.2f", left)
	}
}
