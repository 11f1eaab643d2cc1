// Package minimap draws a level's plan with what a player has seen in it. It knows no other screen.
package minimap

import (
	"image"
	"math"
	"slices"

	"cellblock/internal/art"
	"cellblock/internal/game"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
	"cellblock/raycaster"
	"cellblock/term/paint"
)

// A Mode is where the map is shown, by its stored name.
type Mode string

// The modes.
const (
	Auto    Mode = "auto"
	Beside  Mode = "beside"
	Overlay Mode = "overlay"
	Full    Mode = "full"
	Off     Mode = "off"
)

var modes = []Mode{Beside, Overlay, Full, Off}

// In resolves the automatic mode for a window.
func (m Mode) In(window image.Rectangle) Mode {
	switch {
	case slices.Contains(modes, m):
		return m
	case window.Dx() >= 110 && window.Dx() >= 5*window.Dy()/2:
		return Beside
	}
	return Overlay
}

// Next is the mode that the map key leads to.
func (m Mode) Next() Mode { return modes[(slices.Index(modes, m)+1)%len(modes)] }

// scales are pixels to a metre. Each puts the 2 m grid on whole pixels.
var scales = []float64{0.5, 1, 1.5, 2, 3, 4, 6}

var (
	fanColor  = texture.RGB(0xffb040)
	doorColor = texture.RGB(0xd08a3c)
)

// The colours that the map shares with the text around it.
const (
	Backdrop paint.Color = 0x121216
	Bright   paint.Color = 0xffffff
	Danger   paint.Color = 0xff5048
	Healthy  paint.Color = 0x62d86a
)

// KeyColor is the colour of a key and of its doors.
func KeyColor(key level.Key) paint.Color {
	return map[level.Key]paint.Color{level.Red: 0xff4040, level.Blue: 0x4f8cff, level.Yellow: 0xffe030}[key.Colour()]
}

func pixel(c paint.Color) texture.Color { return texture.RGB(uint32(c)) }

// A Map draws what changes from frame to frame over a chart.
type Map struct {
	chart    chart
	picture  texture.Image
	fineness int // its pixels across a cell
	Zoom     int // steps from the usual scale, on the full-screen map
}

// A View is what a minimap shows.
type View struct {
	State    *game.State
	Slot     int
	Camera   raycaster.Camera
	Renderer *raycaster.Renderer // with the rays of the view
	Explored bool                // show only what has been seen
	Mode     paint.Mode
}

func (m *Map) scale(mode Mode, area image.Rectangle, bounds geom.Box) float64 {
	usual := 1
	if area.Dx() >= 36 {
		usual = 2
	}
	// A small level is shown whole, as large as fits.
	size := bounds.Size()
	for usual+1 < len(scales) && size.X*scales[usual+1]+4 <= float64(area.Dx()) && size.Y*scales[usual+1]+4 <= float64(2*area.Dy()) {
		usual++
	}
	if mode != Full {
		return scales[usual]
	}
	m.Zoom = min(max(usual+m.Zoom, 0), len(scales)-1) - usual
	return scales[usual+m.Zoom]
}

// Draw fills an area of the frame.
func (m *Map) Draw(f *paint.Frame, area image.Rectangle, mode Mode, view *View) {
	if area.Empty() {
		return
	}
	state, eye := view.State, view.Camera.At.XY()
	var seen game.Bits
	if view.Explored {
		seen = state.Seen
	}
	m.fineness = min(f.Scale, 2) // thinner lines than that would be lost among the two colours of a cell
	if view.Mode.Glyphs == paint.TruePixels {
		m.fineness = min(f.Scale, 4)
	}
	scale := m.scale(mode, area, state.Bounds)
	w := m.chart.following(eye, state.Bounds, scale*float64(m.fineness), area.Dx()*m.fineness, 2*area.Dy()*m.fineness)
	m.chart.update(&state.World, w, seen)
	m.picture.Resize(w.width, w.height)
	copy(m.picture.Pixels, m.chart.Pixels)

	m.drawFan(view.Renderer, view.Camera)
	m.drawDoors(&state.World)
	if view.Mode.Color == paint.NoColor {
		w.line(&m.picture, eye, eye.Add(geom.Heading(view.Camera.Angle).Scale(max(3.5/scale, 1.5))), pixel(Bright))
		m.blankFloors()
	}
	dots := view.Mode.Blocks() && view.Mode.Color != paint.NoColor
	for mark := range view.marks {
		if dots && mark.size > 0 {
			m.dot(mark.at, mark.size, pixel(mark.color))
		}
	}
	const roomy = 30 // rows, from which one character would be hard to find
	drawn := dots && (area.Dy() >= roomy || view.Mode.Glyphs == paint.TruePixels)
	if drawn {
		m.dart(eye, view.Camera.Angle, min(float64(area.Dy())/8, 6))
	}
	paint.Blit(f, area, m.picture.Pixels)
	if view.Mode.Glyphs == paint.ASCII && view.Mode.Color != paint.NoColor {
		flatten(f, area)
	}
	for mark := range view.marks {
		cell := m.cellAt(mark.at, area)
		if mark.leads() && view.Explored {
			cell = pinned(cell, m.cellAt(eye, area), area)
		}
		if cell.In(area) && (!dots || mark.size == 0) {
			f.Rune(cell.X, cell.Y, mark.letter, Backdrop, mark.color)
		}
	}
	cell, quarter := m.cellAt(eye, area), int(math.Round(geom.Turn(0, view.Camera.Angle)/(math.Pi/2)))&3
	switch {
	case drawn || !cell.In(area):
	case dots:
		f.Rune(cell.X, cell.Y, [...]rune{'►', '▲', '◄', '▼'}[quarter], Bright, f.Ground(cell.X, cell.Y))
	default:
		f.Rune(cell.X, cell.Y, rune(">^<v"[quarter]), Backdrop, Bright)
	}
}

// flatten makes each cell one colour, so that the only characters on the map are its marks.
func flatten(f *paint.Frame, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			f.Rune(x, y, ' ', Bright, f.Ground(x, y))
		}
	}
}

// pinned brings a cell that is outside an area to its edge, along the line from a cell inside.
func pinned(cell, from image.Point, area image.Rectangle) image.Point {
	way, share := cell.Sub(from), 1.0
	for _, axis := range [...]struct{ way, least, most int }{
		{way.X, area.Min.X - from.X, area.Max.X - 1 - from.X}, {way.Y, area.Min.Y - from.Y, area.Max.Y - 1 - from.Y},
	} {
		if axis.way != 0 {
			share = min(share, float64(min(max(axis.way, axis.least), axis.most))/float64(axis.way))
		}
	}
	return from.Add(image.Pt(int(math.Round(share*float64(way.X))), int(math.Round(share*float64(way.Y)))))
}

func (m *Map) cellAt(p geom.Vec2, area image.Rectangle) image.Point {
	at := m.chart.pixelAt(p).Scale(1 / float64(m.fineness))
	return area.Min.Add(image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y/2))))
}

// blankFloors leaves walls, doors and a faint fan, since shades of floor would only be clutter.
func (m *Map) blankFloors() {
	for i, c := range m.picture.Pixels {
		switch red, _, _, _ := c.Channels(); {
		case red > 0xa0:
			m.picture.Pixels[i] = pixel(Bright)
		case c != m.chart.Pixels[i] || c == chartBars:
			m.picture.Pixels[i] = texture.RGB(0x3c3c3c)
		default:
			m.picture.Pixels[i] = texture.RGB(0)
		}
	}
}

// drawFan lights each pixel of floor that a ray crossed, and the walls on which they ended.
func (m *Map) drawFan(renderer *raycaster.Renderer, camera raycaster.Camera) {
	rays, c := renderer.Rays(), &m.chart
	fan := geom.Around(c.pixelAt(camera.At.XY()))
	for i := range rays {
		fan = fan.Union(geom.Around(c.pixelAt(rays[i].End)))
	}
	area := image.Rect(int(fan.Min.X), int(fan.Min.Y), int(fan.Max.X), int(fan.Max.Y)).Inset(-2).Intersect(image.Rect(0, 0, c.width, c.height))
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for col := area.Min.X; col < area.Max.X; col++ {
			i := row*c.width + col
			if !c.floor[i] {
				continue
			}
			x, _, depth := renderer.Project(c.pointAt(col, row).At(0))
			if depth > 0 && x >= 0 && x < float64(len(rays)) && depth < rays[int(x)].Depth {
				m.picture.Pixels[i] = m.picture.Pixels[i].Lanes().Mix(fanColor.Lanes(), 96).Color()
			}
		}
	}
	for i := range rays {
		if at := c.pixelAt(rays[i].End); at.X >= 1 && at.Y >= 1 && at.X < float64(c.width-1) && at.Y < float64(c.height-1) {
			for _, offset := range [...]geom.Vec2{{X: 0.4}, {X: -0.4}, {Y: 0.4}, {Y: -0.4}} {
				if hit := int(at.Y+offset.Y)*c.width + int(at.X+offset.X); c.Pixels[hit] == chartWall {
					m.picture.Pixels[hit] = texture.RGB(0xfff0c8)
				}
			}
		}
	}
}

// drawRisingDoor marks a wall if what is beyond is shut, and can be opened there. A secret one stays a wall.
func (m *Map) drawRisingDoor(world *level.World, wall *level.Wall) {
	if wall.Beyond == level.None || wall.Flags&(level.MappedSolid|level.Unmapped) != 0 || !shut(world.Space(int(wall.Beyond))) {
		return
	}
	middle, across := wall.A.Lerp(wall.B, 0.5), wall.Along.Left().Scale(0.05)
	for trigger := range world.Crossing(level.Used, middle.Add(across), middle.Sub(across)) {
		color := doorColor
		if key := world.Triggers[trigger].Key; key != 0 {
			color = pixel(KeyColor(key.Colour()))
		}
		m.chart.line(&m.picture, wall.A, wall.B, color)
	}
}

func (m *Map) drawDoors(world *level.World) {
	for _, sector := range m.chart.near {
		walls := world.WallsOf(int(sector))
		for i := range walls {
			index := int(walls[i].Panel)
			m.drawRisingDoor(world, &walls[i])
			if index == level.None || !world.Panels[index].Door || world.Panels[index].Hidden || world.Open[index] == 1 {
				continue
			}
			color := doorColor
			if key := world.Panels[index].Key; key != 0 {
				color = pixel(KeyColor(key))
			}
			m.chart.line(&m.picture, world.Panels[index].A, world.Edge(index), color)
		}
	}
}

// dart draws an arrowhead about a point, with a length in half cells.
func (m *Map) dart(p geom.Vec2, angle, length float64) {
	middle, ahead := m.chart.pixelAt(p), geom.Heading(-angle) // the picture's y is down
	length *= float64(m.fineness)
	for y := int(middle.Y - length); y <= int(middle.Y+length); y++ {
		for x := int(middle.X - length); x <= int(middle.X+length); x++ {
			d := geom.Vec2{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(middle)
			behindTip := 0.6*length - d.Dot(ahead)
			inside := min(0.3*behindTip-math.Abs(d.Cross(ahead)), length-behindTip)
			m.picture.Blend(x, y, texture.Color(0).Mix(pixel(Bright), min(max(2*inside+1, 0), 1)))
		}
	}
}

func (m *Map) dot(p geom.Vec2, size int, color texture.Color) {
	if m.chart.scale >= 3*float64(m.fineness) {
		size++
	}
	size *= m.fineness
	at := m.chart.pixelAt(p)
	left, top := int(math.Round(at.X-float64(size)/2)), int(math.Round(at.Y-float64(size)/2))
	top -= top % m.fineness // on a half cell, or the block characters would give it ears
	for i := range size * size {
		m.picture.Blend(left+i%size, top+i/size, color)
	}
}

// A mark is something shown on the map, as a dot or as a letter.
type mark struct {
	at     geom.Vec2
	color  paint.Color
	size   int // of the dot, in pixels; 0 is always a letter
	letter rune
}

// leads reports whether a mark is on the way out of the level: a key, a lever or the exit.
func (m mark) leads() bool { return m.letter == 'K' || m.letter == 'S' || m.letter == 'E' }

// marks yields all but the player.
func (v *View) marks(yield func(mark) bool) {
	state := v.State
	for i := range state.Props {
		if prop := &state.Props[i]; !prop.Gone && (prop.Seen || !v.Explored) {
			if m, shown := propMark(prop); shown && !yield(m) {
				return
			}
		}
	}
	for i := range state.Actors {
		actor := &state.Actors[i]
		if actor.Seen && actor.Alive() && actor.Def.Enemy && !yield(mark{actor.At.XY(), Danger, 2, '!'}) {
			return
		}
	}
	for slot := range state.Players {
		mate := &state.Players[slot]
		if state.Rules.Mode == game.Coop && mate.Present && slot != v.Slot && !yield(mark{mate.At.XY(), paint.Color(art.PlayerColor(slot) & 0xffffff), 2, '@'}) {
			return
		}
	}
}

// IsGoal reports whether a prop is one that the map marks with a letter.
func IsGoal(prop *game.Prop) bool {
	m, shown := propMark(prop)
	return shown && m.size == 0
}

func propMark(prop *game.Prop) (m mark, shown bool) {
	at := prop.At.XY()
	switch item := prop.Def.Pickup; {
	case prop.Def.Exit:
		return mark{at, Healthy, 0, 'E'}, true
	case prop.Def.Switch:
		return mark{at, 0xff70ff, 0, 'S'}, !prop.On
	case item == nil:
		return mark{}, false
	case item.Key != 0:
		return mark{at, KeyColor(item.Key), 0, 'K'}, true
	case item.Health > 0 || item.Armour > 0:
		return mark{at, Healthy, 1, '+'}, true
	case item.Weapon != game.NoWeapon:
		return mark{at, 0x70e8ff, 0, 'W'}, true
	default:
		return mark{at, 0x70e8ff, 1, '*'}, true
	}
}
