package backart

import (
	"cmp"
	"math"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/source"
)

// slack is the height or the distance, in metres, that is too small to matter.
const slack = 2e-3

// build makes the level twice. The draft shows what lies beyond each stretch of wall, and that
// decides what the bands there are: walls, risers, lintels or panels.
func (b *reader) build() (*level.Level, error) {
	b.openArenas()
	c := newCutter(b.rooms)
	for _, room := range c.rooms {
		if room.isBlock() {
			continue
		}
		if c.cut(room); c.steps < 0 {
			return nil, b.tangled(room)
		}
	}
	noRoom := b.file.At(1, "there is no room to stand in: one needs three walls or more, and its floor below its ceiling")
	if len(c.shapes) == 0 {
		return nil, noRoom
	}
	plan := level.Plan{Shapes: c.shapes}
	for _, band := range c.bands { // as panels, they cut the draft's walls wherever one ends
		plan.Panels = append(plan.Panels, level.Panel{A: band.A, B: band.B})
	}
	draft, err := level.Build(plan)
	if err != nil {
		return nil, b.file.At(0, err.Error())
	}
	d := finisher{cutter: c, draft: draft, finishes: map[level.Finish]*level.Finish{}}
	for sector := range plan.Shapes {
		plan.Shapes[sector] = d.applyFinishes(sector)
		if c.steps < 0 {
			return nil, b.tangled(c.owners[sector])
		}
	}
	b.setting.Visibility = max(60, draft.Bounds.Size().Len())
	plan.Setting, plan.Things, plan.Panels = b.setting, b.standThings(draft), d.panels
	built, err := level.Build(plan)
	if err != nil {
		return nil, b.file.At(0, err.Error())
	}
	if !b.placeStart(built) {
		return nil, noRoom
	}
	return built, nil
}

// openArenas puts the sky around rooms that have no walls and were meant to show it. Under the
// sky a ceiling is the top of the walls, so it comes down as far as the blocks allow.
func (b *reader) openArenas() {
	const parapet = 1 // metres
	tallest := math.Inf(-1)
	for _, room := range b.rooms {
		if room.isBlock() {
			tallest = max(tallest, room.floor.height)
		}
	}
	for _, room := range b.rooms {
		if !room.isBlock() && room.wallMaterial() == nil && (b.skybox || room.ceiling.material == nil) {
			room.ceiling.height, room.ceiling.material = min(room.ceiling.height, max(room.floor.height, tallest)+parapet), nil
		}
	}
}

func (b *reader) tangled(room *outline) *source.Error {
	return b.file.At(room.line, "rooms and blocks overlap here beyond the limit of what can be cut apart")
}

// A finisher gives the walls of a draft their materials.
type finisher struct {
	*cutter
	draft    *level.Level
	finishes map[level.Finish]*level.Finish
	panels   []level.Panel

	near        []int32
	front, back []*wallBand // on the wall in hand, facing its sector and facing away
}

func (d *finisher) applyFinishes(sector int) level.Shape {
	shape := level.Shape{Space: d.draft.Sectors[sector].Space}
	for _, wall := range d.draft.WallsOf(sector) {
		d.findBands(&wall)
		finish, flags := d.finish(&wall, d.owners[sector])
		if d.finishes[finish] == nil {
			d.finishes[finish] = &finish
		}
		shape.Corners, shape.Finishes = append(shape.Corners, wall.A), append(shape.Finishes, d.finishes[finish])
		shape.Flags = append(shape.Flags, flags)
	}
	return shape
}

func (d *finisher) findBands(wall *level.Wall) {
	middle := wall.A.Lerp(wall.B, 0.5)
	d.near, d.front, d.back = d.bandIndex.Touching(d.near[:0], geom.Around(middle).Grown(slack)), d.front[:0], d.back[:0]
	d.steps -= len(d.near)
	for _, i := range d.near {
		band := &d.bands[i]
		if band.material == nil || geom.Nearest(middle, band.A, band.B).Sub(middle).Len() > slack {
			continue
		}
		if along := band.B.Sub(band.A).Unit().Dot(wall.Along); along > 0.999 {
			d.front = append(d.front, band)
		} else if along < -0.999 {
			d.back = append(d.back, band)
		}
	}
}

func (d *finisher) finish(wall *level.Wall, room *outline) (_ level.Finish, flags level.WallFlags) {
	here := d.draft.Sectors[wall.Sector]
	bottom, top, solid := here.Floor, here.Ceiling, wall.Beyond == level.None
	if !solid {
		beyond := d.draft.Sectors[wall.Beyond]
		bottom, top = max(bottom, beyond.Floor), min(top, beyond.Ceiling)
		solid = top <= bottom
		if !solid && d.hang(wall, bottom, top) { // no panel, so that rooms back to back each show their own material
			solid, flags = true, level.Sealed
		}
	}
	if solid && len(d.front)+len(d.back) == 0 {
		return level.Finish{}, flags // open to nothing
	}
	if solid {
		bottom = here.Ceiling
	}
	lower, upper := d.showing(here.Floor, bottom, room), d.showing(top, here.Ceiling, room)
	aligned := lower.room
	if bottom == here.Floor {
		aligned = upper.room
	}
	shift := geom.Vec2{X: -aligned.bands[0].A.Dot(wall.Along), Y: aligned.ceiling.height}
	return level.Finish{Lower: level.Face{Material: lower.material, Shift: shift}, Upper: level.Face{Material: upper.material, Shift: shift}}, flags
}

// showing is the band that covers most of a range of heights. Where the map leaves a gap, which
// a level cannot have, it is the nearest thing to one.
func (d *finisher) showing(bottom, top float64, room *outline) wallBand {
	for _, bands := range [2][]*wallBand{d.front, d.back} {
		var best *wallBand
		for _, band := range bands {
			if best == nil || band.overlap(bottom, top) > best.overlap(bottom, top) {
				best = band
			}
		}
		if best != nil {
			return *best
		}
	}
	return wallBand{material: cmp.Or(room.wallMaterial(), room.floor.material), room: room}
}

// overlap is how much of a range of heights the band covers; if they are apart, it is negative.
func (b *wallBand) overlap(bottom, top float64) float64 {
	return min(b.top, top) - max(b.bottom, bottom)
}

// hang makes a panel of the bands that reach into an opening, unless they close it, which it reports.
// An opening holds one panel. Of a sill and a lintel the sill is kept, as it is what stops bodies.
func (d *finisher) hang(wall *level.Wall, bottom, top float64) (closed bool) {
	panel := level.Panel{A: wall.A, B: wall.B, Bottom: math.Inf(1), Top: math.Inf(-1)}
	bands := slices.Concat(d.front, d.back)
	slices.SortStableFunc(bands, func(a, b *wallBand) int { return cmp.Compare(a.bottom, b.bottom) })
	for _, band := range bands {
		if band.overlap(bottom, top) > slack && (panel.Material == nil || band.bottom <= panel.Top+slack) {
			panel.Material = cmp.Or(panel.Material, band.material)
			panel.Bottom, panel.Top = min(panel.Bottom, max(band.bottom, bottom)), max(panel.Top, min(band.top, top))
		}
	}
	closed = panel.Top-panel.Bottom > top-bottom-slack
	if panel.Material != nil && !closed && wall.Sector < wall.Beyond { // the wall on the other side would make it too
		d.panels = append(d.panels, panel)
	}
	return closed
}
