// Package native reads Cellblock's own level format, which docs/levels.md describes.
package native

import (
	"regexp"
	"slices"
	"strings"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/mapfile"
	"cellblock/level/format/tomlfile"
	"cellblock/level/mesh"
	"cellblock/level/source"
	"cellblock/level/texture"
)

const (
	newestVersion = 1
	maxProse      = 600 // bytes in a name, a story or a hint
)

var startPattern = regexp.MustCompile(`(?im)^[ \t]*(?:(?:version|grid)[ \t]*=[ \t]*(?:[0-9'"]|$)|\[legend\])`)

// Detect reports whether text looks like this format.
func Detect(text string) bool { return startPattern.MatchString(source.Head(text)) }

var topKeys = strings.Fields("version name author story grid overlay defaults sky fog materials legend")

// A reader reads Cellblock's own format.
type reader struct {
	*tomlfile.Document
	legend, standard map[string]*tomlfile.Value
	entries          map[string]*entry
	draft            entry // the one that draftKeys fill in
	draftKeys        tomlfile.Keys
	liking           int // entries that are waiting for the one they are like
	materials        map[string]*texture.Material
	images           map[string]*texture.Material // by path
	loader           *mesh.Loader
	placements       map[*texture.Material]grid.Placement
	fitted           map[fitting]*mesh.Mesh
	triangles        int
}

// Read builds the level. Its error is all that is wrong with the file, each with its place.
func Read(file source.File) (*mapfile.Map, error) {
	document, err := tomlfile.Parse(file)
	if err != nil {
		return nil, err
	}
	if err := document.Version("level", newestVersion); err != nil {
		return nil, err
	}
	standard, err := tomlfile.Parse(source.File{Text: standardLegend})
	if err != nil {
		return nil, err
	}
	r := &reader{
		Document: document, entries: map[string]*entry{}, loader: mesh.NewLoader(), placements: map[*texture.Material]grid.Placement{},
		materials: map[string]*texture.Material{}, images: map[string]*texture.Material{}, fitted: map[fitting]*mesh.Mesh{},
		standard: byCharacter(standard.Root.Items), legend: byCharacter(document.Fields(document.Root.Get("legend"))),
	}
	r.draftKeys = r.entryKeys(&r.draft)
	for _, v := range r.Root.Items {
		if !slices.Contains(topKeys, v.Name()) {
			r.Unknown(v, "key", v.Key, topKeys)
		}
	}
	for _, v := range r.Fields(r.Root.Get("materials")) {
		r.materials[v.Key] = r.defineMaterial(v)
	}
	for _, v := range r.Fields(r.Root.Get("legend")) {
		r.entry(cellText(v.Key))
	}
	return r.lay(r.setting(), r.defaults())
}

func byCharacter(entries []*tomlfile.Value) map[string]*tomlfile.Value {
	legend := map[string]*tomlfile.Value{}
	for _, v := range entries {
		legend[cellText(v.Key)] = v
	}
	return legend
}

func (r *reader) setting() level.Setting {
	s := level.Setting{Name: r.prose(r.Root.Get("name")), Story: r.prose(r.Root.Get("story")), Author: r.prose(r.Root.Get("author")), Sky: grid.SunnyDay()}
	sun, strength := grid.LightOf(grid.SunColor), grid.SunStrength
	r.Read(r.Root.Get("sky"), tomlfile.Keys{
		"zenith":        tomlfile.Into(&s.Sky.Zenith, r.color),
		"horizon":       tomlfile.Into(&s.Sky.Horizon, r.color),
		"image":         func(v *tomlfile.Value) { s.Sky.Image = r.material(v).Texture },
		"clouds":        tomlfile.Into(&s.Sky.Clouds, r.Between(0, 1)),
		"stars":         tomlfile.Into(&s.Sky.Stars, r.Flag),
		"sun-strength":  tomlfile.Into(&strength, r.Between(0, 4)),
		"sun-direction": func(v *tomlfile.Value) { s.Sky.SunAngle = r.heading(v).Angle() },
		"sun-height":    func(v *tomlfile.Value) { s.Sky.SunHeight = r.Number(v, 0, 90) * grid.Degree },
		"sun": func(v *tomlfile.Value) {
			if !r.light(v, &sun) {
				sun = level.RGB{}
			}
		},
	})
	s.Sky.Sun = sun.Scale(float32(strength))
	r.Read(r.Root.Get("fog"), tomlfile.Keys{"color": tomlfile.Into(&s.Fog, r.color), "distance": tomlfile.Into(&s.Visibility, r.Between(1, 10_000))})
	return s
}

// defaults is the room that every room starts from. Its ambient light is negative if not given.
func (r *reader) defaults() grid.Area {
	base := grid.Area{
		Space:  level.Space{FloorMaterial: texture.Builtin("flagstone"), CeilingMaterial: texture.Builtin("concrete"), Ambient: level.Grey(-1)},
		Height: 3, Walls: texture.Builtin("stone"),
	}
	var given entry
	r.Read(r.Root.Get("defaults"), r.roomKeys(&given.changes), "flicker")
	given.change(&base)
	return base
}
