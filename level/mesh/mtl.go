package mesh

import (
	"maps"
	"slices"
	"strings"

	"cellblock/level/source"
	"cellblock/level/texture"
)

// A Library is the materials of some MTL files.
type Library struct {
	// Incomplete is set once a file is missing, after which an unknown material is no surprise.
	Incomplete bool

	loader      *Loader
	definitions map[string]*definition
	added       []string
	latest      string // some exporters name the library again before every group
}

// A definition is a material whose image is not read until it is used.
type definition struct {
	paint
	colored bool
	image   string
	file    source.File // with no text
	line    int         // that names the image
}

// NewLibrary returns an empty library that reads its files through l.
func (l *Loader) NewLibrary() *Library {
	return &Library{loader: l, definitions: map[string]*definition{}}
}

// Add reads the files that a mtllib statement names: one name with spaces in it, or several.
func (b *Library) Add(from source.File, line int, statement *Words) error {
	if statement.Name() == b.latest {
		return nil
	}
	b.latest = statement.Name()
	names := []string{b.latest}
	if _, err := from.Root.Stat(from.Beside(names[0])); err != nil && strings.Contains(strings.ToLower(names[0]), ".mtl ") {
		for names = nil; statement.More() && len(names) <= source.MaxNames; {
			names = append(names, statement.Next())
		}
	}
	for _, name := range names {
		if name == "" {
			continue
		}
		path := b.loader.Find(from, line, name)
		b.Incomplete = b.Incomplete || path == ""
		if path == "" || slices.Contains(b.added, path) {
			continue
		}
		definitions, err := b.loader.library(from.Root, path)
		if err != nil {
			return err
		}
		b.added = append(b.added, path)
		if maps.Copy(b.definitions, definitions); len(b.definitions) > MaxMaterials {
			return errMaterials
		}
	}
	return nil
}

// Tile is a material as it covers a wall, with a texel so many metres wide. It is nil if the
// material has neither an image that can be had nor a colour.
func (b *Library) Tile(name string, texel float64) (tile *texture.Material, defined bool) {
	p, defined := b.paint(name)
	switch {
	case p.Texture != nil:
		size := p.Texture.Original
		tile = &texture.Material{Texture: p.Texture, Name: name, Width: float64(size.X) * texel, Height: float64(size.Y) * texel}
	case defined && b.definitions[name].colored && b.definitions[name].image == "":
		tile = &texture.Material{Texture: texture.Plain(p.color), Name: name, Width: 1, Height: 1}
	}
	return tile, defined
}

func (b *Library) paint(name string) (p paint, defined bool) {
	d := b.definitions[name]
	if d == nil {
		return plain(), false
	}
	p = d.paint
	if d.image != "" {
		if p.color == texture.RGB(0) { // some exporters leave it so under an image
			p.color = plain().color
		}
		b.loader.paintWith(&p, d.file, d.line, d.image)
	}
	return p, true
}

func (l *Loader) library(root source.Root, path string) (map[string]*definition, error) {
	if definitions, known := l.libraries[path]; known {
		return definitions, nil
	}
	file, err := l.Open(root, path)
	if err != nil {
		return nil, err
	}
	l.libraries[path], err = readMTL(file)
	return l.libraries[path], err
}

func readMTL(file source.File) (map[string]*definition, error) {
	definitions, d := map[string]*definition{}, new(definition)
	return definitions, Statements(file, true, func(line int, keyword string, w *Words) error {
		switch strings.ToLower(keyword) {
		case "newmtl":
			d = &definition{paint: plain(), file: source.File{Path: file.Path, Root: file.Root}}
			if definitions[w.Name()] = d; len(definitions) > MaxMaterials {
				return errMaterials
			}
		case "kd":
			if color, given := w.color(); given {
				d.color, d.colored = color, true
			}
		case "ks":
			color, _ := w.color()
			d.Shine = brightness(color) / 2
		case "ke":
			color, _ := w.color()
			d.Glow = brightness(color)
		case "map_kd":
			d.image, d.line = w.imageName(), line
		}
		return nil
	})
}

// color takes one number for a grey, or three. Spectra and other colour spaces are passed over.
func (w *Words) color() (c texture.Color, given bool) {
	if ahead := *w; slices.Contains([]string{"spectral", "xyz", ""}, ahead.Next()) {
		return 0, false
	}
	red := w.Number()
	return shade(red, w.NumberOr(red), w.NumberOr(red)), true
}

func brightness(c texture.Color) float64 {
	r, g, b, _ := c.Channels()
	return float64(max(r, g, b)) / 255
}

// imageName skips options such as "-s 1 1 1" and "-clamp on". Each has one word after it,
// and then any numbers.
func (w *Words) imageName() string {
	for inOption := false; ; {
		ahead := *w
		word := ahead.Next()
		if _, err := source.Number(strings.Replace(word, ",", ".", 1)); err != nil || !inOption {
			inOption = strings.HasPrefix(word, "-") && !strings.Contains(word, ".")
			if !inOption {
				return w.Name()
			}
			ahead.Next()
		}
		if !ahead.More() {
			return w.Name()
		}
		*w = ahead
	}
}

// shade is the colour with these channels, each 0..1.
func shade(r, g, b float64) texture.Color {
	level := func(share float64) int { return int(min(max(share, 0), 1)*255 + 0.5) }
	return texture.RGBA(level(r), level(g), level(b), 255)
}
