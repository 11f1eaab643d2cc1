package ui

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

// A mapMode is where the map is shown, by its stored name.
type mapMode string

const (
	mapAuto    mapMode = "auto"
	mapBeside  mapMode = "beside"
	mapOverlay mapMode = "overlay"
	mapFull    mapMode = "full"
	mapOff     mapMode = "off"
)

var mapModes = []mapMode{mapBeside, mapOverlay, mapFull, mapOff}

// in resolves the automatic mode for a window.
func (m mapMode) in(window image.Rectangle) mapMode {
	switch {
	case slices.Contains(mapModes, m):
		return m
	case window.Dx() >= 110 && window.Dx() >= 5*window.Dy()/2:
		return mapBeside
	}
	return mapOverlay
}

// mapScales are pixels to a metre. Each puts the 2 m grid on whole pixels.
var mapScales = []float64{0.5, 1, 1.5, 2, 3, 4, 6}

var (
	fanColor  = texture.RGB(0xffb040)
	doorColor = texture.RGB(0xd08a3c)
)

// A minimap draws what changes from frame to frame over a chart.
type minimap struct {
	chart   chart
	picture texture.Image
	zoom    int // steps from the usual scale, on the full-screen map
}

// A mapView is what a minimap shows.
type mapView struct {
	state    *game.State
	slot     int
	camera   raycaster.Camera
	renderer *raycaster.Renderer // with the rays of the view
	explored bool                // show only what has been seen
	mode     paint.Mode
}

func (m *minimap) scale(mode mapMode, area image.Rectangle, bounds geom.Box) float64 {
	usual := 1
	if area.Dx() >= 36 {
		usual = 2
	}
	// A small level is shown whole, as large as fits.
	size := bounds.Size()
	for usual+1 < len(mapScales) && size.X*mapScales[usual+1]+4 <= float64(area.Dx()) && size.Y*mapScales[usual+1]+4 <= float64(2*area.Dy()) {
		usual++
	}
	if mode != mapFull {
		return mapScales[usual]
	}
	m.zoom = min(max(usual+m.zoom, 0), len(mapScales)-1) - usual
	return mapScales[usual+m.zoom]
}

func (m *minimap) draw(f *paint.Frame, area image.Rectangle, mode mapMode, view *mapView) {
	if area.Empty() {
		return
	}
	state, eye := view.state, view.camera.At.XY()
	var seen game.Bits
	if view.explored {
		seen = state.Seen
	}
	w := m.chart.following(eye, state.Bounds, m.scale(mode, area, state.Bounds), area.Dx(), 2*area.Dy())
	m.chart.update(state.Level, w, seen)
	m.picture.Resize(w.width, w.height)
	copy(m.picture.Pixels, m.chart.Pixels)

	m.drawFan(view.renderer)
	m.drawDoors(&state.World)
	heading := geom.Heading(view.camera.Angle)
	w.line(&m.picture, eye, eye.Add(heading.Scale(max(3.5/w.scale, 1.5))), texture.RGB(0xffe8a0))
	if view.mode.Color == paint.NoColor {
		m.blankFloors()
	}
	dots := view.mode.Glyphs == paint.HalfBlocks && view.mode.Color != paint.NoColor
	for mark := range view.marks {
		if dots && mark.size > 0 {
			m.dot(mark.at, mark.size, pixel(mark.color))
		}
	}
	paint.Blit(f, area, m.picture.Pixels)
	for mark := range view.marks {
		at := w.pixelAt(mark.at)
		if cell := area.Min.Add(image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y/2)))); cell.In(area) && (!dots || mark.size == 0) {
			f.Rune(cell.X, cell.Y, mark.letter, backdrop, mark.color)
		}
	}
}

// blankFloors leaves walls, doors and a faint fan, since shades of floor would only be clutter.
func (m *minimap) blankFloors() {
	for i, c := range m.picture.Pixels {
		switch red, _, _, _ := c.Channels(); {
		case red > 0xa0:
			m.picture.Pixels[i] = pixel(bright)
		case c != m.chart.Pixels[i] || c == chartBars:
			m.picture.Pixels[i] = texture.RGB(0x3c3c3c)
		default:
			m.picture.Pixels[i] = texture.RGB(0)
		}
	}
}

// drawFan lights each pixel of floor that a ray crossed, and the walls on which they ended.
func (m *minimap) drawFan(renderer *raycaster.Renderer) {
	rays, c := renderer.Rays(), &m.chart
	for i, isFloor := range c.floor {
		if !isFloor {
			continue
		}
		x, _, depth := renderer.Project(c.pointAt(i%c.width, i/c.width).At(0))
		if depth > 0 && x >= 0 && x < float64(len(rays)) && depth < rays[int(x)].Depth {
			m.picture.Pixels[i] = m.picture.Pixels[i].Lanes().Mix(fanColor.Lanes(), 96).Color()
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

func (m *minimap) drawDoors(world *level.World) {
	for _, sector := range m.chart.near {
		walls := world.WallsOf(int(sector))
		for i := range walls {
			index := int(walls[i].Panel)
			if index == level.None || !world.Panels[index].Door || world.Panels[index].Hidden || world.Open[index] == 1 {
				continue
			}
			color := doorColor
			if key := world.Panels[index].Key; key != 0 {
				color = pixel(keyColors[key])
			}
			m.chart.line(&m.picture, world.Panels[index].A, world.Edge(index), color)
		}
	}
}

func (m *minimap) dot(p geom.Vec2, size int, color texture.Color) {
	if m.chart.scale >= 3 {
		size++
	}
	at := m.chart.pixelAt(p)
	left, top := int(math.Round(at.X-float64(size)/2)), int(math.Round(at.Y-float64(size)/2))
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

// marks yields the player's own last, so that it is on top.
func (v *mapView) marks(yield func(mark) bool) {
	state := v.state
	for i := range state.Props {
		if prop := &state.Props[i]; !prop.Gone && (prop.Seen || !v.explored) {
			if m, shown := propMark(prop); shown && !yield(m) {
				return
			}
		}
	}
	for i := range state.Actors {
		actor := &state.Actors[i]
		if actor.Seen && actor.Alive() && actor.Kind != level.Barrel && !yield(mark{actor.At.XY(), danger, 2, '!'}) {
			return
		}
	}
	for slot := range state.Players {
		mate := &state.Players[slot]
		if state.Rules.Mode == game.Coop && mate.Present && slot != v.slot && !yield(mark{mate.At.XY(), ink(art.PlayerColor(slot)), 2, '@'}) {
			return
		}
	}
	quarter := int(math.Round(geom.Turn(0, v.camera.Angle)/(math.Pi/2))) & 3
	yield(mark{v.camera.At.XY(), bright, 2, rune(">^<v"[quarter])})
}

func propMark(prop *game.Prop) (m mark, shown bool) {
	at := prop.At.XY()
	switch prop.Kind {
	case level.Exit:
		return mark{at, healthy, 0, 'E'}, true
	case level.Switch:
		return mark{at, 0xff70ff, 0, 'S'}, !prop.On
	case level.RedKey, level.BlueKey, level.YellowKey:
		return mark{at, keyColors[prop.Kind.Key()], 0, 'K'}, true
	case level.Bandage, level.Medkit, level.Armour:
		return mark{at, healthy, 1, '+'}, true
	case level.Shotgun, level.Launcher:
		return mark{at, 0x70e8ff, 0, 'W'}, true
	case level.Bullets, level.Shells, level.Rockets, level.Pistol:
		return mark{at, 0x70e8ff, 1, '*'}, true
	default:
		return mark{}, false
	}
}
