// Package level is the world: sectors, walls, lights and things, with ray tracing, collision and
// baked light. It knows no file format, no renderer and no rules.
//
// A Level never changes once built, so any number of games can share one. What its triggers
// move and change is in a World, one to a game. Axes and units are those of package geom.
package level

import (
	"math"
	"sync"

	"cellblock/level/geom"
	"cellblock/level/texture"
)

// None is the index of no sector (solid rock), no panel or no lift.
const None = -1

// A Level is made by Build.
type Level struct {
	Setting
	Sectors []Sector
	Walls   []Wall
	Panels  []Panel
	Lifts   []Lift
	Things  []Thing // standing on their floors
	Bounds  geom.Box
	// Triggers has the plan's, which number Explicit, and then those that its doors and lifts stand for.
	Triggers []Trigger
	Explicit int

	wiring
	index  geom.Index // of the sectors
	doors  geom.Index // of the panels that slide
	baking baking
	shared sync.Map // see Shared
}

// A Setting is what holds for a whole level.
type Setting struct {
	Name   string
	Author string
	Story  string // a sentence or two, shown as the level starts
	Start  Place
	Sky    Sky
	// Fog is the colour that distance fades to, and Visibility the distance in metres at which
	// half is lost. Zero picks a default.
	Fog        texture.Color
	Visibility float64
	Lights     []Light
	// Unshadowed lights by the rule of backart2 maps: through walls, fading by (r-d)/(r+d),
	// with no dark corners.
	Unshadowed bool
}

// A Place is a position and the way that something there faces.
type Place struct {
	At    geom.Vec2
	Angle float64
}

// A Sky is seen above sectors that are open to it.
type Sky struct {
	Zenith, Horizon texture.Color // both zero: a default daytime sky
	// Image, if set, is shown in their place, wrapped round the horizon as often as keeps its shape.
	Image     *texture.Texture
	Clouds    float64 // share of the sky covered, 0..1
	Stars     bool
	Sun       RGB     // light cast by the sun or the moon; zero for none
	SunAngle  float64 // where it stands on the compass
	SunHeight float64 // radians above the horizon
}

// ToSun is the unit vector towards the sun.
func (s *Sky) ToSun() geom.Vec3 {
	rise, flat := math.Sincos(s.SunHeight)
	return geom.Heading(s.SunAngle).Scale(flat).At(rise)
}

// A Space is what a sector is like. Sectors cut from one room have equal Spaces.
type Space struct {
	Floor, Ceiling  float64           // heights; under the sky, Ceiling is the top of the walls
	FloorMaterial   *texture.Material // nil shows the fog's colour
	CeilingMaterial *texture.Material
	Outdoors        bool // open to the sky
	Capped          bool // under the sky, Ceiling still stops bodies
	Ambient         RGB
	Dim             float64 // share of the baked light that is missing, 0..1
	Flicker         Flicker
	Slot            int     // set by Build: 1 + its index in Motion.Live if a trigger names it, or else 0
	Lift            int     // 1 + the index in Lifts of the lift that this floor is; 0 if it is fixed
	Secret          int     // sectors with the same number, from 1, are one secret
	Hazard          float64 // health lost each second on this floor
	ExitBelow       int     // if not 0, the level ends when the hazard leaves a player no more health than this
	Hint            string  // shown to a player who enters
}

// Headroom is the height that nothing can rise above: the ceiling, or infinity under the sky.
func (s *Space) Headroom() float64 {
	if s.Outdoors && !s.Capped {
		return math.Inf(1)
	}
	return s.Ceiling
}

// Lintel reports whether the drop to this space's ceiling is a wall, as seen from a higher one. Between
// two skies, or up to a sky that has no cap, it is not.
func (s *Space) Lintel(from *Space) bool { return !s.Outdoors || s.Capped && !from.Outdoors }

// A Sector is a convex piece of the plan with a floor and a ceiling.
type Sector struct {
	*Space
	FirstWall, EndWall int32 // its walls in Level.Walls, counter-clockwise; EndWall is one past the last
	Bounds             geom.Box
	Centre             geom.Vec2
}

// A Wall is one side of one sector, which lies to its left going from A to B. Where two sectors
// meet, each has a wall, with the same ends in reverse.
type Wall struct {
	A, B   geom.Vec2
	Along  geom.Vec2 // the unit vector from A to B
	Length float64
	Sector int32
	Beyond int32 // the sector on the other side, or None
	Panel  int32 // what stands in the opening, or None
	Flags  WallFlags
	*Finish
}

// WallFlags say what an opening does besides join two sectors.
type WallFlags uint8

// The flags of a wall.
const (
	Sealed      WallFlags = 1 << iota // Build joins nothing to it: a wall of no thickness; flag both sides
	Impassable                        // it stops all bodies, but not sight or shots
	BarsEnemies                       // see Body.Barred
	Muffles                           // a noise dies at the second such wall
	Unmapped                          // maps do not show it
	MappedSolid                       // maps show a solid wall
)

// Inside is how far p is from the wall's line, on its sector's side; behind it, negative.
func (w *Wall) Inside(p geom.Vec2) float64 { return w.Along.Cross(p.Sub(w.A)) }

// A Panel is a thin sheet in the opening between sectors: a door, bars, a window or a railing.
// It stops bodies. Sight and shots pass through if its material is not opaque. Build gives a door
// the trigger that its Key, Tag and Hidden stand for.
type Panel struct {
	A, B        geom.Vec2 // on the line between the sectors
	Bottom, Top float64
	Material    *texture.Material // starts at A and hangs from Top; stretched to fit a door
	Door        bool              // it slides open towards A
	Key         Key               // needed to open it
	Tag         string            // if set, only a signal of this tag opens it, for good
	Hidden      bool              // a secret door: it keeps its material's scale, and maps show a wall
}

// Towards is the shortest way from p to the panel.
func (p *Panel) Towards(from geom.Vec2) geom.Vec2 { return geom.Nearest(from, p.A, p.B).Sub(from) }

// Plain reports whether a door opens for anybody.
func (p *Panel) Plain() bool { return p.Key == 0 && p.Tag == "" && !p.Hidden }

// A Lift is a floor that travels between two heights. It rests at Low and comes OnCall. Build gives
// it the trigger for that.
type Lift struct {
	Low, High float64
	Tag       string // if set, it rises once and for good, on a signal of this tag
}

// WallsOf returns the walls of a sector.
func (l *Level) WallsOf(sector int) []Wall {
	s := &l.Sectors[sector]
	return l.Walls[s.FirstWall:s.EndWall]
}
