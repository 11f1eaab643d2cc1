package wad

import (
	"slices"
	"sync"
	"weak"

	"cellblock/level/texture"
)

// A Stack is an IWAD with other files laid over it: of two lumps with one name, the later counts.
// Any goroutine may use it, and all share the pictures that it has made.
type Stack struct {
	files    []*File
	lumps    map[string]lump
	palettes [len(exposures)]palette
	flats    catalogue[lump]
	sprites  catalogue[lump]
	textures catalogue[composite]

	mu sync.Mutex
	// A material lives only as long as some level uses it: all of a game's together would take 200 MB.
	materials map[materialName]weak.Pointer[texture.Material]
}

// A catalogue is named entries in the order that they were first given, which is that of animations.
type catalogue[T any] struct {
	names   []string
	places  map[string]int // in names
	entries map[string]T
}

func (c *catalogue[T]) put(name string, entry T) {
	if c.entries == nil {
		c.places, c.entries = map[string]int{}, map[string]T{}
	}
	if _, known := c.entries[name]; !known {
		c.places[name], c.names = len(c.names), append(c.names, name)
	}
	c.entries[name] = entry
}

// NewStack lays files over an IWAD, in order.
func NewStack(iwad *File, over ...*File) (*Stack, error) {
	s := &Stack{files: append([]*File{iwad}, over...), lumps: map[string]lump{}, materials: map[materialName]weak.Pointer[texture.Material]{}}
	for _, file := range s.files {
		s.index(file)
	}
	if err := s.readPalettes(); err != nil {
		return nil, err
	}
	if err := s.readComposites(); err != nil {
		return nil, err
	}
	return s, nil
}

// index sorts a file's lumps into flats and sprites, which stand between markers, and the rest.
func (s *Stack) index(file *File) {
	var within *catalogue[lump]
	for _, l := range file.lumps {
		switch {
		case l.name == "F_START", l.name == "FF_START":
			within = &s.flats
		case l.name == "S_START", l.name == "SS_START":
			within = &s.sprites
		case slices.Contains([]string{"F_END", "FF_END", "S_END", "SS_END"}, l.name):
			within = nil
		case l.data.Size() == 0:
		case within != nil:
			within.put(l.name, l)
		default:
			s.lumps[l.name] = l
			// Old PWADs replace a flat or a sprite by its name alone.
			if _, known := s.sprites.entries[l.name]; known {
				s.sprites.put(l.name, l)
			}
			if _, known := s.flats.entries[l.name]; known && l.data.Size() == flatSide*flatSide {
				s.flats.put(l.name, l)
			}
		}
	}
}

// require reads a lump that every game has.
func (s *Stack) require(name string, least int) ([]byte, error) {
	l, found := s.lumps[name]
	if !found {
		return nil, s.files[0].fault("there is no lump " + name + ", which every IWAD has")
	}
	data, err := l.read()
	if err == nil && len(data) < least {
		err = l.fault("it is cut short")
	}
	return data, err
}

// Sprites lists the names of the sprites' lumps. Those that only later files have come last.
func (s *Stack) Sprites() []string { return slices.Clone(s.sprites.names) }

// Verify decodes the sprites that count of one of the stack's files, and reports the
// first that is damaged. They are otherwise read only in play, when an error could not be shown.
func (s *Stack) Verify(file *File) error {
	budget := pixelBudget{of: "the sprites", in: file}
	for _, l := range file.lumps {
		if s.sprites.entries[l.name] == l {
			p, err := l.picture(&s.palettes[onSprite])
			if err != nil {
				return err
			}
			if err := budget.spend(len(p.Pixels)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Sprite reads one of the lumps that Sprites lists.
func (s *Stack) Sprite(name string) (Picture, error) {
	l, found := s.sprites.entries[name]
	if !found {
		return Picture{}, s.files[0].fault("there is no sprite " + name)
	}
	return l.picture(&s.palettes[onSprite])
}

// Sound reads a sound effect as unsigned 8-bit samples. It has none if no file has the lump, or if that is
// in another format, as those for later engines and the stubs that silence a sound are.
func (s *Stack) Sound(name string) (samples []byte, rate int, err error) {
	const headerSize, digital = 8, 3
	l, found := s.lumps[name]
	if !found {
		return nil, 0, nil
	}
	data, err := l.read()
	if err != nil {
		return nil, 0, err
	}
	if len(data) < headerSize || uint16At(data, 0) != digital || uint16At(data, 2) < 1000 {
		return nil, 0, nil
	}
	samples = data[headerSize:]
	return samples[:min(int64(len(samples)), uint32At(data, 4))], uint16At(data, 2), nil
}
