package minimap

import (
	"testing"

	"cellblock/internal/game/gametest"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

func TestTheChartShowsSpacesAsTheyNowStand(t *testing.T) {
	r := gametest.NewRow(0, 0, 0, 0)
	r.On(level.Used, gametest.West(1), r.Door(1, 0), r.Floor(3, 3, 0))
	world := r.Level().AtRest()
	var c chart
	at := func(x float64) texture.Color {
		c.update(world, window{corner: geom.Vec2{X: -1, Y: 5}, scale: 4, width: 72, height: 24}, nil)
		p := c.pixelAt(geom.Vec2{X: x, Y: 2})
		return c.Pixels[int(p.Y)*c.width+int(p.X)]
	}
	shutDoor, lowFloor := at(4.1), at(14)
	world.Space(1).Ceiling, world.Space(3).Floor = 4, 3
	if shutDoor != chartWall || at(4.1) == chartWall || at(14) == lowFloor {
		t.Errorf("the door went from %x to %x, and the floor from %x to %x", shutDoor, at(4.1), lowFloor, at(14))
	}
}
