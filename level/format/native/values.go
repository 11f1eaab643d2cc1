package native

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/tomlfile"
	"cellblock/level/geom"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// This file reads the sorts of value that keys take. After an error each gives a harmless one.

// word reads one of some choices.
func word[T ~string](r *reader, what string, choices ...T) func(*tomlfile.Value) T {
	var names []string
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	return func(v *tomlfile.Value) T { return choices[r.Choice(v, what, names...)] }
}

func (r *reader) prose(v *tomlfile.Value) string { return r.Prose(v, maxProse) }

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

func (r *reader) pair(v *tomlfile.Value, most float64) (right, up float64) {
	if v.Kind != tomlfile.Array || len(v.Items) != 2 {
		r.Fail(v, source.Quote(v.Key)+" must be [right, up]")
		return 0, 0
	}
	return r.Number(v.Items[0], -most, most), r.Number(v.Items[1], -most, most)
}

func (r *reader) offset(v *tomlfile.Value) (by geom.Vec3) {
	if n := len(v.Items); v.Kind != tomlfile.Array || n < 2 || n > 3 {
		r.Fail(v, `"offset" must be [east, north] or [east, north, up]`)
		return by
	}
	const inside = 0.999 // keeps the thing in its own cell
	by.X, by.Y = r.Number(v.Items[0], -1, 1)*inside, r.Number(v.Items[1], -1, 1)*inside
	if len(v.Items) == 3 {
		by.Z = r.Number(v.Items[2], -maxHeight, maxHeight)
	}
	return by
}

// altitude reads the height of a floor or a ceiling.
func (r *reader) altitude(v *tomlfile.Value) float64 {
	if v.Kind == tomlfile.String {
		r.Fail(v, fmt.Sprintf("%q is a height in metres, without quotes; or did you mean %q?", v.Name(), v.Name()+"-material"))
	}
	return r.Number(v, -maxHeight, maxHeight)
}

func (r *reader) wall(v *tomlfile.Value) (solid bool, faces *grid.Faces) {
	if v.Kind == tomlfile.Bool {
		return v.Bool, nil
	}
	return true, grid.AllFaces(r.material(v))
}

func (r *reader) railing(v *tomlfile.Value) *texture.Material {
	switch {
	case v.Kind != tomlfile.Bool:
		return r.material(v)
	case v.Bool:
		return texture.Builtin("railing")
	}
	return nil
}

// light reads true, false or a colour, and reports whether the light is on.
func (r *reader) light(v *tomlfile.Value, color *level.RGB) bool {
	if v.Kind == tomlfile.Bool {
		return v.Bool
	}
	*color = grid.LightOf(r.color(v))
	return true
}

func (r *reader) ambient(v *tomlfile.Value) level.RGB {
	if v.Kind == tomlfile.String {
		return grid.LightOf(r.color(v))
	}
	return level.Grey(r.Number(v, 0, 2))
}

func (r *reader) flicker(v *tomlfile.Value) level.Flicker {
	return [...]level.Flicker{
		{}, {Pattern: level.Flickering, Period: 0.15, Dim: 0.6}, {Pattern: level.Wavering, Period: 0.3, Dim: 0.25},
		{Pattern: level.Pulsing, Period: 2, Dim: 0.5}, {Pattern: level.Blinking, Period: 1, Dim: 0.6},
	}[r.Choice(v, "flicker", "none", "faulty", "fire", "pulse", "blink")]
}

// easierGames is those below a skill, which is a word or else 0, 1 or 2.
func (r *reader) easierGames(v *tomlfile.Value) level.Games {
	if v.Kind == tomlfile.String {
		return level.EasyGames<<r.Choice(v, "skill", "easy", "normal", "hard") - 1
	}
	return level.EasyGames<<int(r.Number(v, 0, 2)) - 1
}

const allModes = level.SoloGames | level.CoopGames | level.DeathmatchGames

// otherModes is those that a list leaves out.
func (r *reader) otherModes(v *tomlfile.Value) level.Games {
	others := allModes
	for _, mode := range v.List() {
		others &^= level.SoloGames << r.Choice(mode, "mode", "solo", "co-op", "deathmatch")
	}
	return others
}
