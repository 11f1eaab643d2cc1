package raycaster_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"math"
	"strings"
	"time"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
	"cellblock/raycaster"
	"cellblock/term"
	"cellblock/term/paint"
)

// brickRoom is 8 m square, with a warm lamp.
func brickRoom() *level.World {
	room, err := level.Build(level.Plan{
		Setting: level.Setting{Lights: []level.Light{{At: geom.Vec3{X: 5, Y: 5, Z: 2.5}, Color: level.RGB{R: 1.2, G: 1, B: 0.6}, Reach: 8}}},
		Shapes: []level.Shape{{
			Corners:  []geom.Vec2{{}, {X: 8}, {X: 8, Y: 8}, {Y: 8}},
			Finishes: []*level.Finish{{Lower: level.Face{Material: texture.Builtin("brick")}}},
			Space: &level.Space{
				Ceiling: 3, Ambient: level.RGB{R: 0.5, G: 0.5, B: 0.6},
				FloorMaterial: texture.Builtin("tile"), CeilingMaterial: texture.Builtin("wood"),
			},
		}},
	})
	if err != nil {
		log.Fatal(err)
	}
	return room.AtRest()
}

func Example() {
	var renderer raycaster.Renderer
	picture := texture.NewImage(160, 100)
	camera := raycaster.Camera{At: geom.Vec3{X: 2, Y: 4, Z: level.EyeHeight}, FOV: math.Pi / 2}
	renderer.Render(picture, &raycaster.Scene{World: brickRoom()}, camera)
	fmt.Printf("the far wall is %.0f m away\n", renderer.Depth(80, 50))
	// Output: the far wall is 6 m away
}

type walk struct {
	scene    raycaster.Scene
	body     level.Body
	angle    float64
	renderer raycaster.Renderer
	picture  texture.Image
}

func (w *walk) Handle(event term.Event) {
	switch event.Key {
	case term.KeyUp:
		w.body = w.scene.World.Slide(w.body, geom.Heading(w.angle).Scale(0.2))
	case term.KeyLeft:
		w.angle += 0.08
	case term.KeyRight:
		w.angle -= 0.08
	}
}

func (w *walk) Draw(f *paint.Frame, _ time.Time) bool {
	w.picture.Resize(f.Cols, 2*f.Rows)
	eye := w.body.At.Add(geom.Vec3{Z: level.EyeHeight})
	w.renderer.Render(&w.picture, &w.scene, raycaster.Camera{At: eye, Angle: w.angle, FOV: 1.3})
	paint.Blit(f, f.Bounds(), w.picture.Pixels)
	return true
}

// A 3D walk from level, raycaster and term alone. In a terminal the arrows move and Ctrl-C ends
// it; here a pipe stands in for one.
func Example_walk() {
	w := &walk{scene: raycaster.Scene{World: brickRoom()}, body: level.Player(geom.Vec3{X: 7, Y: 4})}
	const up, ctrlC = "\x1b[A", "\x03"
	keys := struct {
		io.Reader
		io.Writer
	}{strings.NewReader(strings.Repeat(up, 10) + ctrlC), io.Discard}
	terminal := term.Remote(keys, term.Env{"TERM": "xterm-256color"}, 80, 24) // or term.Local()
	if err := term.NewScreen(terminal, term.Options{}).Run(context.Background(), w); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("the wall stopped the walk at x = %.1f\n", w.body.At.X)
	// Output: the wall stopped the walk at x = 7.6
}
