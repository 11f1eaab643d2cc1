package ui

import (
	"fmt"
	"image"
	"math"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
	"cellblock/level/texture"
	"cellblock/raycaster"
	"cellblock/term/paint"
)

// BenchmarkFlight times a tick and a picture, without painting.
func BenchmarkFlight(b *testing.B) {
	for _, entry := range episode.BuiltIn()[0].Levels {
		b.Run(entry.Name, func(b *testing.B) {
			l, err := entry.Load(b.Context())
			if err != nil {
				b.Fatal(err)
			}
			frame := paint.NewFrame(160, 50)
			fly := func() {
				flight := NewFlight(prison.Cast(), l)
				for range FlightFrames {
					flight.Step()
					flight.Draw(frame, paint.Mode{})
				}
			}
			for fly(); b.Loop(); {
				fly()
			}
			b.ReportMetric(b.Elapsed().Seconds()*1e3/float64(b.N*FlightFrames), "ms/frame")
		})
	}
}

// BenchmarkFight times a frame, painting included, in a hall that is empty or full of enemies.
func BenchmarkFight(b *testing.B) {
	settings := profile.DefaultSettings()
	for _, enemies := range []int{0, 20} {
		b.Run(fmt.Sprint("enemies=", enemies), func(b *testing.B) {
			plan := level.Plan{Shapes: []level.Shape{leveltest.Room(geom.Box{Max: geom.Vec2{X: 20, Y: 20}}, 0, 4, texture.Builtin("stone"))}}
			plan.Start.At = geom.Vec2{X: 1, Y: 10}
			for i := range enemies {
				kind := []level.Kind{"guard", "drone", "sentry", "enforcer", "hound"}[i%5]
				at := geom.Vec2{X: 10 + 2.5*float64(i/5), Y: 6 + 2*float64((i+i/5)%5)}
				plan.Things = append(plan.Things, level.Thing{Kind: kind, Place: level.Place{At: at, Angle: math.Pi}})
			}
			l, view, frame := leveltest.World(plan).Level, viewport{}, paint.NewFrame(160, 50)
			encoder, area := paint.NewEncoder(paint.Mode{Color: paint.TrueColor, Glyphs: paint.HalfBlocks}), image.Rect(0, 0, 160, 50)
			var out []byte
			const frames = 90
			fight := func() {
				g := game.New(prison.Cast(), l, game.Rules{Difficulty: game.Normal}, 1)
				player := &g.Players[g.Join("", prison.Cast().Player.Start)]
				for i := range frames {
					for range 2 {
						player.Health = prison.Cast().Player.Health
						g.Tick([]game.Command{{Fire: true, Strafe: 0.5 * math.Cos(float64(i)/8)}})
					}
					view.firstPerson(frame, area, &g.State, 0, raycaster.Camera{At: player.EyeAt(), FOV: 1.3}, &settings)
					out = encoder.Encode(out[:0], frame, 25_000)
				}
			}
			for fight(); b.Loop(); {
				fight()
			}
			b.ReportMetric(b.Elapsed().Seconds()*1e3/float64(b.N*frames), "ms/frame")
		})
	}
}
