// Package native reads Cellblock's own level format, which docs/levels.md describes.
package native

import (
	"image/color"
	"regexp"
	"slices"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/format/mapfile"
	"cellblock/level/format/tomlfile"
	"cellblock/level/geom"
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

func topKeys() []string {
	return strings.Fields("version name author story grid overlay defaults sky fog materials legend")
}

// A reader reads Cellblock's own format.
type reader struct {
	*tomlfile.Document
	legend, standard map[string]*tomlfile.Value
	entries          map[string]*entry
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
	if err := gridtext.CheckBytes(file); err != nil {
		return nil, err
	}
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
	r := reader{
		Document: document, entries: map[string]*entry{}, loader: mesh.NewLoader(), placements: map[*texture.Material]grid.Placement{},
		materials: map[string]*texture.Material{}, images: map[string]*texture.Material{}, fitted: map[fitting]*mesh.Mesh{},
		standard: byCharacter(standard.Root.Items), legend: byCharacter(document.Fields(document.Root.Get("legend"))),
	}
	for _, v := range r.Root.Items {
		if !slices.Contains(topKeys(), v.Name()) {
			r.Unknown(v, "key", v.Key, topKeys())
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

func (r *reader) prose(v *tomlfile.Value) string { return r.Prose(v, maxProse) }

func (r *reader) setting() level.Setting {
	s := level.Setting{Name: r.prose(r.Root.Get("name")), Story: r.prose(r.Root.Get("story")), Sky: grid.SunnyDay()}
	s.Author = r.prose(r.Root.Get("author"))
	sun, strength := grid.LightOf(grid.SunColor), grid.SunStrength
	for _, v := range r.Fields(r.Root.Get("sky")) {
		switch v.Name() {
		case "zenith":
			s.Sky.Zenith = r.color(v)
		case "horizon":
			s.Sky.Horizon = r.color(v)
		case "image":
			s.Sky.Image = r.material(v).Texture
		case "clouds":
			s.Sky.Clouds = r.Number(v, 0, 1)
		case "stars":
			s.Sky.Stars = r.Flag(v)
		case "sun":
			if v.Kind != tomlfile.Bool {
				sun = grid.LightOf(r.color(v))
			} else if !r.Flag(v) {
				sun = level.RGB{}
			}
		case "sun-strength":
			strength = r.Number(v, 0, 4)
		case "sun-direction":
			s.Sky.SunAngle = r.heading(v).Angle()
		case "sun-height":
			s.Sky.SunHeight = r.Number(v, 0, 90) * grid.Degree
		default:
			r.Unknown(v, "key", v.Key, strings.Fields("zenith horizon image clouds stars sun sun-strength sun-direction sun-height"))
		}
	}
	s.Sky.Sun = sun.Scale(float32(strength))
	for _, v := range r.Fields(r.Root.Get("fog")) {
		switch v.Name() {
		case "color":
			s.Fog = r.color(v)
		case "distance":
			s.Visibility = r.Number(v, 1, 10_000)
		default:
			r.Unknown(v, "key", v.Key, []string{"color", "distance"})
		}
	}
	return s
}

// defaults is the room that every room starts from. Its ambient light is negative if not given.
func (r *reader) defaults() grid.Area {
	base := grid.Area{
		Space:  level.Space{FloorMaterial: texture.Builtin("flagstone"), CeilingMaterial: texture.Builtin("concrete"), Ambient: level.Grey(-1)},
		Height: 3, Walls: texture.Builtin("stone"),
	}
	for _, v := range flickerFirst(r.Fields(r.Root.Get("defaults"))) {
		if change := r.roomKey(v.Name(), v); change != nil {
			change(&base)
		} else {
			r.Unknown(v, "key", v.Key, strings.Fields(roomKeys))
		}
	}
	return base
}

func (r *reader) color(v *tomlfile.Value) texture.Color {
	text := strings.ToLower(r.Text(v))
	var c color.Color
	if named, ok := colornames.Map[text]; ok {
		c = named
	} else if hex, err := colorful.Hex(text); err == nil {
		c = hex
	} else {
		r.Fail(v, source.Quote(v.Text)+` is not a colour such as "#ffa040" or "orange"`)
		return 0
	}
	red, green, blue, _ := c.RGBA()
	return texture.RGBA(int(red>>8), int(green>>8), int(blue>>8), 255)
}

// heading reads a point of the compass, or degrees clockwise from north.
func (r *reader) heading(v *tomlfile.Value) geom.Vec2 {
	if v.Kind != tomlfile.String {
		return geom.Heading((90 - r.Number(v, -360, 360)) * grid.Degree)
	}
	return geom.Heading(45 * grid.Degree * float64(r.Choice(v, "direction",
		"east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")))
}
