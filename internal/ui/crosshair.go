package ui

import (
	"image"

	"cellblock/internal/game"
	"cellblock/level/geom"
	"cellblock/term/paint"
)

// How long the crosshair shows a hit and a kill, in seconds.
const (
	landedSeconds = 0.18
	killedSeconds = 0.4
)

// coarseRows is the height of a view below which half a cell would hide a distant enemy.
const coarseRows = 36

// Each mark takes the first of its colours that stands out from what is behind it.
var (
	crossColors = []paint.Color{0x30ff60, 0xffffff, 0x000000}
	killColors  = []paint.Color{0xff3020, 0xffffff, 0x000000}
	lockColors  = []paint.Color{0xff3020, 0xffff40, 0x000000}
)

// The colours of thin lines, which must be light.
const crossLine, lockLine paint.Color = 0x70ff90, 0xffff40

// drawCrosshair marks the middle of the view, and puts brackets round what aim help would hit.
func (p *play) drawCrosshair(f *paint.Frame, area image.Rectangle) {
	state, player := &p.snapshot.State, p.snapshot.Player()
	killed := state.Age(player.Killed) < killedSeconds
	landed := killed || state.Age(player.Landed) < landedSeconds
	low, high, locked := p.targetBox(state.Actor(player.Target))
	r := newReticle(f, area, p.view.mode)
	if !p.view.mode.Blocks() || p.view.mode.Color == paint.NoColor {
		if row := area.Min.Y + int(low.Y+high.Y)/2; locked && row < area.Max.Y {
			f.Text(max(area.Min.X+int(low.X)-1, area.Min.X), row, "[", backdrop, danger)
			f.Text(min(area.Min.X+int(high.X)+1, area.Max.X-1), row, "]", backdrop, danger)
		}
		r.letteredCross(p.view.mode, landed, killed)
		return
	}
	if locked {
		r.brackets(r.pixelAt(low), r.pixelAt(high))
	}
	r.cross(landed, killed)
}

// targetBox is the upper left and lower right corners of an actor, in cells of the view.
func (p *play) targetBox(a *game.Actor) (low, high geom.Vec2, shown bool) {
	if a == nil || !a.Alive() {
		return low, high, false
	}
	left := geom.Heading(p.camera.Angle).Left().Scale(a.Def.Girth)
	low, depth, _ := p.view.project(a.At.Add(left.At(a.Hover+a.Def.Height)), 0)
	high, _, _ = p.view.project(a.At.Add(left.Scale(-1).At(a.Hover)), 0)
	// Aim help finds a sliver behind a corner, but brackets there would seem to be round nothing.
	for _, share := range [...]float64{0.9, 0.5, 0.1} {
		_, _, inSight := p.view.project(a.At.Add(geom.Vec3{Z: a.Hover + share*a.Def.Height}), a.Def.Girth)
		shown = shown || inSight
	}
	return low, high, shown && depth > 0.5
}

// A reticle draws thin lines on a view. They are as thick in any size of picture.
type reticle struct {
	frame  *paint.Frame
	view   image.Rectangle // in pixels
	grain  int             // marks keep to squares of this many pixels
	stroke int
	lined  bool // lines are box-drawing characters, which are thinner than any block

	dots  [4 * 9]image.Point // of the mark being made
	count int
}

func newReticle(f *paint.Frame, area image.Rectangle, mode paint.Mode) reticle {
	const strokesHigh = 110 // the view's height, in strokes
	view := image.Rect(area.Min.X*f.Scale, area.Min.Y*2*f.Scale, area.Max.X*f.Scale, area.Max.Y*2*f.Scale)
	// A cell has only two colours, so anything thinner than its half would be averaged away.
	grain := f.Scale
	if mode.Glyphs == paint.TruePixels {
		grain = 1
	}
	stroke := grain * max((view.Dy()/grain+strokesHigh/2)/strokesHigh, 1)
	return reticle{frame: f, view: view, grain: grain, stroke: stroke, lined: mode.Glyphs == paint.Fine && area.Dy() < coarseRows}
}

func (r *reticle) pixelAt(cells geom.Vec2) image.Point {
	return r.view.Min.Add(image.Pt(int(cells.X*float64(r.frame.Scale)), int(cells.Y*2*float64(r.frame.Scale))))
}

func (r *reticle) cellAt(pixel image.Point) image.Point {
	return image.Pt(pixel.X/r.frame.Scale, pixel.Y/(2*r.frame.Scale))
}

// line writes a character of thin lines in a cell of the frame. The eye tells so thin a line by
// brightness and not by hue, so on a light ground it is black.
func (r *reticle) line(col, row int, glyph rune, color paint.Color) {
	const light = 130
	if !image.Pt(col, 2*row).Mul(r.frame.Scale).In(r.view) {
		return
	}
	ground := r.frame.Ground(col, row)
	if 3*(ground>>16&0xff)+6*(ground>>8&0xff)+ground&0xff > 10*light {
		color = 0x000000
	}
	r.frame.Rune(col, row, glyph, color, ground)
}

// add puts one stroke's square in the mark.
func (r *reticle) add(at image.Point) {
	if at.In(r.view) {
		r.dots[r.count] = at.Div(r.grain).Mul(r.grain)
		r.count++
	}
}

// paint draws the mark, in the colour that is lost on the fewest of its squares, and starts another.
func (r *reticle) paint(colors []paint.Color) {
	dots, stride := r.dots[:r.count], r.frame.Cols*r.frame.Scale
	best, fewest := colors[0], len(dots)+1
	for _, color := range colors {
		lost := 0
		for _, at := range dots {
			if !standsOut(color, r.frame.Plane[at.Y*stride+at.X]) {
				lost++
			}
		}
		lost = max(lost, len(dots)/4) // a few do not matter, and a mark that kept changing would distract
		if lost < fewest {
			best, fewest = color, lost
		}
	}
	for _, at := range dots {
		square := image.Rectangle{at, at.Add(image.Pt(r.stroke, r.stroke))}.Intersect(r.view)
		for y := square.Min.Y; y < square.Max.Y; y++ {
			for x := square.Min.X; x < square.Max.X; x++ {
				r.frame.Plane[y*stride+x] = best
			}
		}
	}
	r.count = 0
}

// standsOut weighs the channels as the eye does.
func standsOut(a, b paint.Color) bool {
	const least = 80
	apart := func(shift int) int {
		difference := int(a>>shift&0xff) - int(b>>shift&0xff)
		return difference * difference
	}
	return (3*apart(16)+6*apart(8)+apart(0))/10 >= least*least
}

// cross is four arms round an open middle. They turn diagonal for a hit, and red for a kill.
func (r *reticle) cross(landed, killed bool) {
	if r.lined && !landed {
		r.linedCross()
		return
	}
	middle := r.view.Min.Add(r.view.Max).Div(2).Sub(image.Pt(1, 1).Mul(r.stroke / r.grain / 2 * r.grain))
	arms := [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	if landed {
		arms = [...]image.Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
	}
	const gap = 2
	length := min(max(r.view.Dy()/r.stroke/32, 1), 3)
	for _, arm := range arms {
		for step := gap; step < gap+length; step++ {
			r.add(middle.Add(arm.Mul(step * r.stroke)))
		}
	}
	if killed {
		r.paint(killColors)
	} else {
		r.paint(crossColors)
	}
}

// letteredCross is the cross in plain characters. In a large view it has arms, or it would be a speck.
func (r *reticle) letteredCross(mode paint.Mode, landed, killed bool) {
	middle := r.cellAt(r.view.Min.Add(r.view.Max).Div(2))
	write := func(right, down int, mark string) {
		for i, glyph := range mark {
			col, row := middle.X+right+i-len(mark)/2, middle.Y+down
			if mode.Glyphs == paint.Spaces && mode.Color != paint.NoColor {
				r.line(col, row, glyph, bright) // a cell is all that there is of a distant enemy
			} else {
				r.frame.Rune(col, row, glyph, backdrop, bright) // among other characters it needs its own ground
			}
		}
	}
	switch {
	case killed:
		write(0, 0, ">X<")
	case landed:
		write(0, 0, ">x<")
	case r.cellAt(r.view.Size()).Y < coarseRows:
		write(0, 0, "+")
	default:
		write(-4, 0, "-")
		write(4, 0, "-")
		write(0, -2, "|")
		write(0, 2, "|")
	}
}

func (r *reticle) linedCross() {
	middle := r.cellAt(r.view.Min.Add(r.view.Max).Div(2))
	for _, side := range [...]int{-1, 1} {
		r.line(middle.X, middle.Y+side, '│', crossLine)
		r.line(middle.X+2*side, middle.Y, '─', crossLine)
		r.line(middle.X+3*side, middle.Y, '─', crossLine)
	}
}

// grownTo widens a box about its middle until neither side is less than a length.
func grownTo(box image.Rectangle, least int) image.Rectangle {
	lacking := image.Pt(max(least-box.Dx(), 0), max(least-box.Dy(), 0))
	box.Min = box.Min.Sub(lacking.Div(2))
	box.Max = box.Max.Add(lacking.Sub(lacking.Div(2)))
	return box
}

// brackets marks the four corners of a box, outside it. However small the box, they stay apart.
func (r *reticle) brackets(low, high image.Point) {
	box := image.Rectangle{low, high}.Inset(-r.stroke)
	if r.lined {
		box = grownTo(box, 4*r.grain).Intersect(r.view)
		first, last := r.cellAt(box.Min), r.cellAt(box.Max.Sub(image.Pt(1, 1)))
		if !box.Empty() {
			r.line(first.X, first.Y, '┌', lockLine)
			r.line(last.X, first.Y, '┐', lockLine)
			r.line(first.X, last.Y, '└', lockLine)
			r.line(last.X, last.Y, '┘', lockLine)
		}
		return
	}
	box = grownTo(box.Add(image.Pt(r.grain/2, r.grain/2)), 6*r.stroke).Intersect(r.view)
	if box.Empty() {
		return
	}
	length := min(max(min(box.Dx(), box.Dy())/r.stroke/3, 2), 5)
	for _, inward := range [...]image.Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		corner := box.Min
		if inward.X < 0 {
			corner.X = box.Max.X - r.stroke
		}
		if inward.Y < 0 {
			corner.Y = box.Max.Y - r.stroke
		}
		r.add(corner)
		for step := r.stroke; step < length*r.stroke; step += r.stroke {
			r.add(corner.Add(image.Pt(inward.X*step, 0)))
			r.add(corner.Add(image.Pt(0, inward.Y*step)))
		}
	}
	r.paint(lockColors)
}
