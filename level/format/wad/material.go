package wad

import (
	"image"
	"slices"
	"strings"
	"weak"

	"cellblock/level/texture"
)

// A surface is what a picture is put on, which decides where its name is looked up and how bright it is.
type surface uint8

const (
	onWall surface = iota
	onFloor
	onCeiling
	onSprite
)

type materialName struct {
	name string
	on   surface
}

const frameTime = 8 * Tic

// An animation is all the flats or textures that the files list from its first name to its last.
type animation struct{ first, last string }

var flatAnimations = []animation{
	{"NUKAGE1", "NUKAGE3"}, {"FWATER1", "FWATER4"}, {"SWATER1", "SWATER4"}, {"LAVA1", "LAVA4"}, {"BLOOD1", "BLOOD3"},
	{"RROCK05", "RROCK08"}, {"SLIME01", "SLIME04"}, {"SLIME05", "SLIME08"}, {"SLIME09", "SLIME12"},
}

var wallAnimations = []animation{
	{"BLODGR1", "BLODGR4"}, {"SLADRIP1", "SLADRIP3"}, {"BLODRIP1", "BLODRIP4"}, {"FIREWALA", "FIREWALL"}, {"GSTFONT1", "GSTFONT3"},
	{"FIRELAV3", "FIRELAVA"}, {"FIREMAG1", "FIREMAG3"}, {"FIREBLU1", "FIREBLU2"}, {"ROCKRED1", "ROCKRED3"}, {"BFALL1", "BFALL4"},
	{"SFALL1", "SFALL4"}, {"WFALL1", "WFALL4"}, {"DBRAIN1", "DBRAIN4"},
}

// frames lists the names that one of a catalogue's shows in turn, starting with itself.
func (c *catalogue[T]) frames(name string, animations []animation) []string {
	const most = 64
	at := c.places[name]
	for _, a := range animations {
		first, begins := c.places[a.first]
		last, ends := c.places[a.last]
		if begins && ends && first <= at && at <= last && last-first < most {
			return slices.Concat(c.names[at:last+1], c.names[first:at])
		}
	}
	return []string{name}
}

// otherFace is the name that a switch's texture has once it is thrown, or "".
func (s *Stack) otherFace(name string) string {
	for _, pair := range [][2]string{{"SW1", "SW2"}, {"SW2", "SW1"}} {
		if rest, found := strings.CutPrefix(name, pair[0]); found && s.has(materialName{pair[1] + rest, onWall}) {
			return pair[1] + rest
		}
	}
	return ""
}

func (s *Stack) has(n materialName) (found bool) {
	if n.on == onWall {
		_, found = s.textures.entries[n.name]
	} else {
		_, found = s.flats.entries[n.name]
	}
	return found
}

// material returns the material of a name that the stack has, with its animation and its other face.
func (s *Stack) material(n materialName, budget *pixelBudget) (*texture.Material, error) {
	s.mu.Lock()
	m := s.materials[n].Value()
	s.mu.Unlock()
	if m != nil {
		return m, nil
	}
	m, err := s.animated(n, budget)
	if other := s.otherFace(n.name); err == nil && n.on == onWall && other != "" {
		m.Thrown, err = s.animated(materialName{other, onWall}, budget)
	}
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.materials[n] = weak.Make(m)
	return m, nil
}

func (s *Stack) animated(n materialName, budget *pixelBudget) (*texture.Material, error) {
	var frames []*texture.Texture
	names := s.flats.frames(n.name, flatAnimations)
	if n.on == onWall {
		names = s.textures.frames(n.name, wallAnimations)
	}
	for _, name := range names {
		picture, err := s.image(materialName{name, n.on}, budget)
		if err != nil {
			return nil, err
		}
		opaque := !slices.Contains(picture.Pixels, 0)
		frames = append(frames, texture.Deferred(picture.Bounds().Size(), opaque, func() image.Image { return picture }))
	}
	size := frames[0].Original
	m := &texture.Material{Texture: frames[0], Name: n.name, Width: float64(size.X) * Unit, Height: float64(size.Y) * Unit}
	if len(frames) > 1 {
		m.Frames, m.FrameTime = frames, frameTime
	}
	return m, nil
}

func (s *Stack) image(n materialName, budget *pixelBudget) (*texture.Image, error) {
	if n.on == onWall {
		return s.compose(s.textures.entries[n.name], budget)
	}
	return s.flats.entries[n.name].flat(&s.palettes[n.on], n.on == onCeiling)
}
