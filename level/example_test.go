package level_test

import (
	"fmt"

	"cellblock/level"
	"cellblock/level/geom"
)

// A room 6 m square, and a player who walks into its east wall.
func Example() {
	room, err := level.Build(level.Plan{Shapes: []level.Shape{{
		Corners:  []geom.Vec2{{}, {X: 6}, {X: 6, Y: 6}, {Y: 6}},
		Space:    &level.Space{Ceiling: 3},
		Finishes: []*level.Finish{{}},
	}}})
	if err != nil {
		fmt.Println(err)
		return
	}
	world := room.AtRest()
	body := world.Slide(level.Player(geom.Vec3{X: 1, Y: 1}), geom.Vec2{X: 10, Y: 2})
	fmt.Printf("slid to %.1f, %.1f\n", body.At.X, body.At.Y)

	hit := world.Trace(geom.Vec3{X: 1, Y: 1, Z: 1}, geom.Vec3{X: 3, Y: 1, Z: 5})
	fmt.Printf("hit the ceiling: %v, at x = %.1f\n", hit.Surface == level.CeilingFace, hit.At.X)
	// Output:
	// slid to 5.6, 3.0
	// hit the ceiling: true, at x = 2.0
}
