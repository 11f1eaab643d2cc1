package texture

import "math"

// A Material is a texture at its size in the world. It never changes.
type Material struct {
	*Texture
	Name          string
	Width, Height float64 // metres to one repeat
	// Glow is the least light that the material is shown in, 0..1: lamps, screens, molten metal.
	Glow float64

	Frames    []*Texture // if there are any, they are shown in turn
	FrameTime float64    // seconds
	// ScrollRight and ScrollUp are how fast it moves, in metres a second. On a floor, up is north.
	ScrollRight, ScrollUp float64
	Thrown                *Material // the other face of a switch
}

// scrollStep is the time in seconds from one position of a scrolling material to the next. Each
// has the whole surface sent again, so they are fewer than a second's frames.
const scrollStep = 1.0 / 8

// Frame is the texture that is shown at a time, in seconds.
func (m *Material) Frame(seconds float64) *Texture {
	if len(m.Frames) == 0 {
		return m.Texture
	}
	return m.Frames[int(seconds/m.FrameTime)%len(m.Frames)]
}

// Scrolled is how many metres the material has moved by a time, within one repeat.
func (m *Material) Scrolled(seconds float64) (right, up float64) {
	if m.ScrollRight == 0 && m.ScrollUp == 0 {
		return 0, 0
	}
	seconds = math.Floor(seconds/scrollStep) * scrollStep
	return math.Mod(m.ScrollRight*seconds, m.Width), math.Mod(m.ScrollUp*seconds, m.Height)
}
