package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/ui"
	"cellblock/level"
	"cellblock/term/paint"
)

// flightGIF films the fixed flight, at every other frame.
func (r *renderFlags) flightGIF(cast *game.Cast, l *level.Level, from level.Place) ([]byte, error) {
	const every, maxPixels = 2, 2 << 20
	cols, rows := r.window.cols, r.window.rows
	if cols*2*rows*r.scale*r.scale > maxPixels {
		return nil, fmt.Errorf("a GIF may have at most %d pixels a frame", maxPixels)
	}
	// The extra row holds the flight's line of text, which is left out.
	flight, frame := ui.NewFlight(cast, l), r.newFrame(rows+1)
	flight.StartAt(from)
	var film gif.GIF
	for i := range ui.FlightFrames / every {
		for range every {
			flight.Step()
		}
		flight.Draw(frame, r.mode)
		film.Image = append(film.Image, paletted(frame, rows, r.scale))
		hundredths := func(frames int) int { return 100 * frames * every / ui.FlightFPS }
		film.Delay = append(film.Delay, hundredths(i+1)-hundredths(i))
	}
	var encoded bytes.Buffer
	err := gif.EncodeAll(&encoded, &film)
	return encoded.Bytes(), err
}

// A dot is one of a cell's two colours on its way to a palette.
type dot struct {
	channels   [3]int
	cell, side int
}

// paletted gives the top rows of a frame their own palette, by halving the widest group of colours again and again.
func paletted(frame *paint.Frame, rows, scale int) *image.Paletted {
	const colours = 128
	cols := frame.Cols
	blocks, dots := make([]paint.Block, cols*rows), make([]dot, 0, 2*cols*rows)
	for i := range blocks {
		blocks[i] = frame.Block(i%cols, i/cols)
		for side, c := range blocks[i].Colors {
			dots = append(dots, dot{[3]int{int(c >> 16), int(c >> 8 & 0xff), int(c & 0xff)}, i, side})
		}
	}
	groups := []group{newGroup(dots)}
	for len(groups) < colours {
		slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.spread, a.spread) })
		widest := groups[0]
		if widest.spread == 0 {
			break
		}
		split := 0
		for i, d := range widest.dots {
			if float64(d.channels[widest.axis]) < widest.mean[widest.axis] {
				widest.dots[i], widest.dots[split] = widest.dots[split], d
				split++
			}
		}
		groups[0] = newGroup(widest.dots[:split])
		groups = append(groups, newGroup(widest.dots[split:]))
	}

	picture := image.NewPaletted(image.Rect(0, 0, cols*scale, 2*rows*scale), nil)
	for index, g := range groups {
		picture.Palette = append(picture.Palette, color.RGBA{uint8(g.mean[0] + 0.5), uint8(g.mean[1] + 0.5), uint8(g.mean[2] + 0.5), 0xff})
		for _, d := range g.dots {
			for i := range 2 * scale * scale {
				if x, y := i%scale, i/scale; blocks[d.cell].Side(x, y, scale) == d.side {
					picture.SetColorIndex(d.cell%cols*scale+x, d.cell/cols*2*scale+y, uint8(index))
				}
			}
		}
	}
	return picture
}

// A group is dots that will share a colour. Its spread is their squared error along its axis.
type group struct {
	dots   []dot
	mean   [3]float64
	axis   int
	spread float64
}

func newGroup(dots []dot) group {
	g := group{dots: dots}
	for axis := range g.mean {
		sum, squares := 0, 0
		for _, d := range dots {
			sum, squares = sum+d.channels[axis], squares+d.channels[axis]*d.channels[axis]
		}
		g.mean[axis] = float64(sum) / float64(len(dots))
		if spread := float64(squares) - float64(sum)*g.mean[axis]; spread > g.spread {
			g.axis, g.spread = axis, spread
		}
	}
	return g
}
