// Package native reads Cellblock's own level format, which docs/levels.md describes.
package native

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"cellblock/internal/plaintext"
	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/mapfile"
	"cellblock/level/mesh"
	"cellblock/level/source"
	"cellblock/level/texture"
)

const (
	newestVersion = 1
	maxFiles      = 64  // images and models named by one level
	maxProse      = 600 // bytes in a name, a story or a hint
)

var startPattern = regexp.MustCompile(`(?im)^[ \t]*(?:(?:version|grid)[ \t]*=[ \t]*(?:[0-9'"]|$)|\[legend\])`)

// Detect reports whether text looks like this format.
func Detect(text string) bool { return startPattern.MatchString(mapfile.Head(text)) }

func topKeys() []string {
	return strings.Fields("version name story grid overlay defaults sky fog materials legend")
}

// A reader reads Cellblock's own format.
type reader struct {
	*document
	top              map[string]*value
	legend, standard map[string]*value
	entries          map[string]*entry
	liking           int // entries that are waiting for the one they are like
	materials        map[string]*texture.Material
	images           map[string]*texture.Material
	models           map[string]*mesh.Mesh
	fitted           map[fitting]*mesh.Mesh
	triangles        int
	files, needs     []string // those that the level names, and those that they name
	warnings         []error
}

// Read builds the level. Its error has a place in the file.
func Read(file source.File) (*mapfile.Map, error) {
	r := reader{
		document: parseTOML(withoutTitle(file)), top: map[string]*value{}, legend: map[string]*value{},
		standard: parseTOML(source.File{Text: standardLegend}).root.byKey, entries: map[string]*entry{},
		materials: map[string]*texture.Material{}, images: map[string]*texture.Material{},
		models: map[string]*mesh.Mesh{}, fitted: map[fitting]*mesh.Mesh{},
	}
	if err := r.readTop(); err != nil {
		return nil, err
	}
	for _, v := range r.fields(r.top["materials"]) {
		r.materials[v.key] = r.defineMaterial(v)
	}
	for _, v := range r.fields(r.top["legend"]) {
		r.legend[cellText(v.key)] = v
	}
	for _, v := range r.fields(r.top["legend"]) {
		if r.err == nil {
			r.entry(cellText(v.key))
		}
	}
	setting, base := r.setting(), r.defaults()
	if r.top["grid"] == nil {
		r.fail(r.root, "there is no grid = '''...''' before the first [table]")
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.lay(setting, base)
}

var tomlLine = regexp.MustCompile(`^\s*(?:\[[\w."' -]+\]\s*(?:#|$)|[\w."'-]+\s*=)`)

// withoutTitle blanks the lines above the first key or table.
func withoutTitle(file source.File) source.File {
	lines, offset := 0, 0
	for line := range strings.Lines(mapfile.Head(file.Text)) {
		if tomlLine.MatchString(line) {
			file.Text = strings.Repeat("\n", lines) + file.Text[offset:]
			break
		}
		lines, offset = lines+1, offset+len(line)
	}
	return file
}

// readTop checks the version before anything else, which a newer version may have changed.
func (r *reader) readTop() error {
	for _, v := range r.root.children {
		r.top[spelling(v.key)] = v
	}
	version := r.top["version"]
	if version != nil && version.kind == unstable.Integer {
		if n, err := source.Number(version.text); err == nil && n > newestVersion {
			return r.file.At(r.line(version.offset),
				fmt.Sprintf("this level is of version %g, and this Cellblock reads up to version %d; update Cellblock", n, newestVersion))
		}
	}
	if version == nil {
		r.fail(r.root, fmt.Sprintf("a level starts with version = %d", newestVersion))
	} else if version.text != "1" || version.kind != unstable.Integer {
		r.fail(version, fmt.Sprintf("the version must be %d", newestVersion))
	}
	for _, v := range r.root.children {
		if !slices.Contains(topKeys(), spelling(v.key)) {
			r.unknown(v, "key", v.key, topKeys())
		}
	}
	return r.err
}

// prose is text for a player to read, on one line.
func (r *reader) prose(v *value) string {
	if v == nil {
		return ""
	}
	if len(v.text) > maxProse {
		r.fail(v, fmt.Sprintf("%s is beyond the limit of %d bytes", source.Quote(v.key), maxProse))
	}
	return plaintext.Visible(strings.Join(strings.Fields(r.text(v)), " "))
}

func (r *reader) setting() level.Setting {
	s := level.Setting{Name: r.prose(r.top["name"]), Story: r.prose(r.top["story"]), Sky: grid.SunnyDay()}
	sun, strength := grid.LightOf(grid.SunColor), grid.SunStrength
	for _, v := range r.fields(r.top["sky"]) {
		switch spelling(v.key) {
		case "zenith":
			s.Sky.Zenith = r.color(v)
		case "horizon":
			s.Sky.Horizon = r.color(v)
		case "clouds":
			s.Sky.Clouds = r.number(v, 0, 1)
		case "stars":
			s.Sky.Stars = r.flag(v)
		case "sun":
			if v.kind != unstable.Bool {
				sun = grid.LightOf(r.color(v))
			} else if !r.flag(v) {
				sun = level.RGB{}
			}
		case "sun-strength":
			strength = r.number(v, 0, 4)
		case "sun-direction":
			s.Sky.SunAngle = r.heading(v).Angle()
		case "sun-height":
			s.Sky.SunHeight = r.number(v, 0, 90) * grid.Degree
		default:
			r.unknown(v, "key", v.key, strings.Fields("zenith horizon clouds stars sun sun-strength sun-direction sun-height"))
		}
	}
	s.Sky.Sun = sun.Scale(float32(strength))
	for _, v := range r.fields(r.top["fog"]) {
		switch spelling(v.key) {
		case "color":
			s.Fog = r.color(v)
		case "distance":
			s.Visibility = r.number(v, 1, 10_000)
		default:
			r.unknown(v, "key", v.key, []string{"color", "distance"})
		}
	}
	return s
}

// defaults is the room that every room starts from. Its ambient light is negative if not given.
func (r *reader) defaults() grid.Area {
	base := grid.Area{
		Space:  level.Space{FloorMaterial: texture.Builtin("flagstone"), CeilingMaterial: texture.Builtin("concrete"), Ambient: grid.Grey(-1)},
		Height: 3, Walls: texture.Builtin("stone"),
	}
	for _, v := range r.fields(r.top["defaults"]) {
		if change := r.roomKey(spelling(v.key), v); change != nil {
			change(&base)
		} else {
			r.unknown(v, "key", v.key, strings.Fields(roomKeys))
		}
	}
	return base
}
