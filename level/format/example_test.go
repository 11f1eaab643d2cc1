package format_test

import (
	"fmt"
	"log"

	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

// Load a map file of any format, and print the view from its start. Here nearer is darker; for
// colour, hand picture.Pixels to package term/paint.
func Example() {
	m, err := format.Load("testdata/yard.txt")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Format+":", m.Summary)

	world, start := m.Level.AtRest(), m.Level.Start
	eye := start.At.At(world.Floor(world.SectorAt(start.At)) + level.EyeHeight)
	picture := texture.NewImage(48, 20)
	var renderer raycaster.Renderer
	renderer.Render(picture, &raycaster.Scene{World: world}, raycaster.Camera{At: eye, Angle: start.Angle, FOV: 1.4})

	const shades = "@#+=-:."
	for y := 0; y < picture.Height; y += 2 { // a character is two pixels tall
		for x := range picture.Width {
			fmt.Printf("%c", shades[int(min(renderer.Depth(x, y)/2.6, 6))])
		}
		fmt.Println()
	}
	// Output:
	// plain grid: 9x7 cells, 3 kinds of wall, start at col 1 row 3 facing east
	// ................................................
	// .......############.............................
	// ++++++.############+......................++++++
	// ++++++=############+.......======...--====++++++
	// ++++++=############+:::::::======::---====++++++
	// ++++++=############+:::::::======::---====++++++
	// ++++++=############+:::::::======::---====++++++
	// ++++++=############+======================++++++
	// +++++++############+++++++++++++++++++++++++++++
	// ################################################
}
