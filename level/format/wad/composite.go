package wad

import (
	"fmt"
	"image"
	"slices"

	"cellblock/level/texture"
)

// A composite is the recipe of a wall's texture: patches laid on a sheet.
type composite struct {
	size    image.Point
	patches []byte   // its records of patchSize bytes
	names   []string // of the patches, by the index in a record
}

const patchSize = 10

// readComposites reads each file's lists of textures, with the names of patches that held for that file.
// Those of the IWAD remain, since a PWAD made for Doom lacks some that Freedoom's levels use.
func (s *Stack) readComposites() error {
	for _, name := range []string{"PNAMES", "TEXTURE1"} {
		if _, err := s.require(name, 4); err != nil {
			return err
		}
	}
	var names []string
	for _, file := range s.files {
		for _, wanted := range []string{"PNAMES", "TEXTURE1", "TEXTURE2"} {
			l, found := file.last(wanted)
			if !found {
				continue
			}
			data, err := l.read()
			if err == nil && wanted == "PNAMES" {
				names, err = patchNames(l, data)
			} else if err == nil {
				err = s.addComposites(l, data, names)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *File) last(name string) (lump, bool) {
	for _, l := range slices.Backward(f.lumps) {
		if l.name == name {
			return l, true
		}
	}
	return lump{}, false
}

// table is the entries of a lump that starts with their count.
func table(l lump, data []byte, entrySize int) ([]byte, error) {
	if len(data) < 4 || uint32At(data, 0) > min(int64((len(data)-4)/entrySize), maxRecords) {
		return nil, l.fault("it is shorter than its count of entries")
	}
	return data[4:][:int(uint32At(data, 0))*entrySize], nil
}

func patchNames(l lump, data []byte) (names []string, err error) {
	entries, err := table(l, data, 8)
	for entry := range slices.Chunk(entries, 8) {
		names = append(names, nameAt(entry, 0))
	}
	return names, err
}

func (s *Stack) addComposites(l lump, data []byte, names []string) error {
	const headerSize, mostPatches = 22, 256
	offsets, err := table(l, data, 4)
	for offset := range slices.Chunk(offsets, 4) {
		record := data[min(uint32At(offset, 0), int64(len(data))):]
		if len(record) < headerSize || len(record) < headerSize+patchSize*uint16At(record, 20) {
			return l.fault("a texture runs past its end")
		}
		name, size, count := nameAt(record, 0), image.Pt(uint16At(record, 12), uint16At(record, 14)), uint16At(record, 20)
		if size.X > maxWidth || size.Y > maxHeight || count > mostPatches {
			return l.fault(fmt.Sprintf("%s is past the limit of %dx%d pixels or %d patches", name, maxWidth, maxHeight, mostPatches))
		}
		if size.X > 0 && size.Y > 0 {
			s.textures.put(name, composite{size, record[headerSize:][:patchSize*count], names})
		}
	}
	return err
}

// compose lays out a texture. A patch that no file has is left out, as later engines leave it.
func (s *Stack) compose(c composite, budget *pixelBudget) (*texture.Image, error) {
	if err := budget.spend(c.size.X * c.size.Y); err != nil {
		return nil, err
	}
	sheet := texture.NewImage(c.size.X, c.size.Y)
	for record := range slices.Chunk(c.patches, patchSize) {
		if uint16At(record, 4) >= len(c.names) {
			continue
		}
		name := c.names[uint16At(record, 4)]
		l, found := s.lumps[name]
		if !found {
			l, found = s.sprites.entries[name]
		}
		if !found {
			continue
		}
		patch, err := l.picture(&s.palettes[onWall])
		if err == nil {
			err = budget.spend(max(len(patch.Pixels), int(l.data.Size()))) // padding has to be read too
		}
		if err != nil {
			return nil, err
		}
		corner := image.Pt(int16At(record, 0), int16At(record, 2))
		area := patch.Bounds().Add(corner).Intersect(sheet.Bounds())
		for y := area.Min.Y; y < area.Max.Y; y++ {
			row := sheet.Pixels[y*sheet.Width+area.Min.X:]
			for x, pixel := range patch.Pixels[(y-corner.Y)*patch.Width+area.Min.X-corner.X:][:area.Dx()] {
				if pixel != 0 {
					row[x] = pixel
				}
			}
		}
	}
	return sheet, nil
}

// A pixelBudget bounds the pixels decoded for one purpose, so that a small file cannot ask for endless work.
type pixelBudget struct {
	spent int
	of    string // what they are for
	in    *File
}

func (b *pixelBudget) spend(pixels int) error {
	const limit = 96 << 20 // over ten times the most in Freedoom
	b.spent += pixels
	if b.spent > limit {
		return b.in.fault(fmt.Sprintf("%s have more than the limit of %d million pixels", b.of, limit>>20))
	}
	return nil
}
