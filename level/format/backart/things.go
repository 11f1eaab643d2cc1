package backart

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// An object's Z is an absolute height.
type object struct {
	level.Thing
	line int
}

func (b *reader) useMaterial(line int, name string) error {
	if name == "null" || name == "" {
		b.material = nil
		return nil
	}
	material, known := b.materials[name]
	if !known {
		var defined bool
		material, defined = b.library.Tile(name, unit)
		if material == nil {
			material = standIn(name)
		}
		if !defined && !b.library.Incomplete {
			b.loader.Warn(b.file.At(line, "the material "+source.Quote(name)+" is not defined; a built-in one stands in"))
		}
		b.materials[name] = material
		if len(b.materials) > mesh.MaxMaterials {
			return fmt.Errorf("more than the limit of %d materials", mesh.MaxMaterials)
		}
	}
	b.material = material
	return nil
}

// likenesses are the built-in materials nearest to those that come with the book.
var likenesses = map[string]string{
	"wall1": "sandstone", "wall2": "wood", "roof1": "flagstone", "roof2": "wood",
	"texture_F": "slate", "texture_G": "stone", "texture_H": "cobble", "texture_I": "ceiling",
}

// standIn goes by a material's name, so that like surfaces stay alike.
func standIn(name string) *texture.Material {
	anywhere := []string{"stone", "brick", "concrete", "slate", "sandstone", "metal", "wood", "rubble"}
	pick := anywhere[crc32.ChecksumIEEE([]byte(name))%uint32(len(anywhere))]
	for _, hint := range append(anywhere, "grass", "tile", "sand", "rock", "water", "dirt", "ceiling") {
		if strings.Contains(strings.ToLower(name), hint) {
			pick = hint
			break
		}
	}
	return texture.Builtin(cmp.Or(likenesses[name], pick))
}

func (b *reader) addObject(line int, w *mesh.Words) error {
	_, name := w.Next(), w.Next()
	at, err := b.point(w)
	if err != nil {
		return err
	}
	thing := level.Thing{Kind: "model", Place: level.Place{At: at.XY(), Angle: w.NumberOr(0)}, Z: at.Z}
	// As in the book, a file's name says what it does.
	if base := filepath.Base(name); strings.EqualFold(strings.TrimSuffix(base, filepath.Ext(base)), "robot") {
		thing.Kind = "sentry"
		b.loader.Find(b.file, line, name) // it is not read, but is listed with the map's files
	} else {
		thing.Model = b.model(line, name)
		b.triangles += len(thing.Model.Triangles)
	}
	if b.triangles > mesh.MaxTriangles {
		return fmt.Errorf("the objects have more than the limit of %d triangles", mesh.MaxTriangles)
	}
	b.things = append(b.things, object{thing, line})
	return nil
}

// model is a file's mesh in metres, or a crate of the book's size.
func (b *reader) model(line int, name string) *mesh.Mesh {
	read := b.loader.Mesh(b.file, line, name)
	if b.models[read] == nil {
		b.models[read] = new(mesh.Mesh).Add(cmp.Or(read, mesh.Crate(32)), geom.Identity().Scaled(unit))
	}
	return b.models[read]
}

// standThings gives the things their heights above the floors of a level.
func (b *reader) standThings(l *level.Level) (things []level.Thing) {
	for _, thing := range b.things {
		sector := l.SectorAt(thing.At)
		if sector == level.None {
			b.loader.Warn(b.file.At(thing.line, "an object outside every room is left out"))
			continue
		}
		thing.Z -= l.Sectors[sector].Floor
		if thing.Kind == "sentry" {
			thing.Z = 0
		}
		things = append(things, thing.Thing)
	}
	return things
}

// placeStart moves a start where no player fits to the nearest place where one does.
// It reports false if the rooms are too thin to hold even a point.
func (b *reader) placeStart(l *level.Level) bool {
	world, wanted := l.AtRest(), l.Start.At
	places := []geom.Vec2{wanted}
	for step := range 16 {
		places = append(places, wanted.Add(geom.Heading(float64(step)*2.4).Scale(0.5+float64(step)/16)))
	}
	for _, sector := range l.Sectors {
		places = append(places, sector.Centre)
	}
	slices.SortStableFunc(places, func(p, q geom.Vec2) int { return cmp.Compare(p.Sub(wanted).Len(), q.Sub(wanted).Len()) })
	found := slices.IndexFunc(places, world.HoldsPlayer)
	switch {
	case found < 0:
		found = slices.IndexFunc(places, func(p geom.Vec2) bool { return l.SectorAt(p) != level.None })
		if found < 0 {
			return false
		}
		l.Start.At = places[found]
		b.loader.Warn(b.file.At(b.startLine, "no room is large enough for a player, who is 112 units high and 52 wide"))
	case found > 0:
		l.Start.At = places[found]
		if b.startLine > 0 && l.SectorAt(wanted) == level.None {
			b.loader.Warn(b.file.At(b.startLine, "the player is outside every room, and starts in the nearest"))
		}
	}
	return true
}
