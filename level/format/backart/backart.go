// Package backart reads the backart2 maps of David Brackeen's Developing Games in Java.
package backart

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cellblock/level"
	"cellblock/level/format/mapfile"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// unit is the length of a map unit, and of a texel, in metres.
const unit = 1.0 / 64

// Limits on a backart2 map.
const (
	maxWalls   = 100_000 // and as many rooms and points
	maxCorners = 2_000   // of one room
	maxThings  = 4_000   // objects, and as many lights
)

// An outline is a room, or a block if its floor is not below its ceiling.
type outline struct {
	line           int
	ambient        float64
	floor, ceiling flat
	corners        geom.Polygon
	bands          []wallBand // one for each corner
}

// A flat is a floor or a ceiling. With no material it is not there to be seen.
type flat struct {
	given    bool
	height   float64
	material *texture.Material
}

// A wallBand is the solid part of an edge. Once placed, it faces to the left of its segment.
type wallBand struct {
	geom.Segment
	bottom, top float64
	material    *texture.Material
	room        *outline
}

// A reader is a file's statements, in metres and with Z up.
type reader struct {
	file    source.File
	loader  *mesh.Loader
	library *mesh.Library

	points  []geom.Vec3
	rooms   []*outline
	things  []object
	setting level.Setting

	walls, lights, startLine int

	begun     bool // until the first command, other lines are a title
	inBox     bool // within Planetino's "BoxModel name" ... "BoxModel name end"
	skybox    bool
	ambient   float64
	material  *texture.Material
	materials map[string]*texture.Material
	models    map[*mesh.Mesh]*mesh.Mesh
	triangles int
	skipped   []string // the unknown commands that have been warned of
}

var commandPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(room|(floor|ceil|wall|pointlight|player|ambientLightIntensity)\s+[-+.\d].*)(\s|$)`)
})

// Detect looks for two lines that only such a map would have.
func Detect(text string) bool {
	found := 0
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || !strings.Contains("rfcwpa", line[:1]) || strings.Contains(line, "=") {
			continue
		}
		if commandPattern().MatchString(line[:min(len(line), 80)]) {
			found++
			if found == 2 {
				return true
			}
		}
	}
	return false
}

// Read builds the level. Its error has a place in the file.
func Read(file source.File) (*mapfile.Map, error) {
	b := &reader{file: file, loader: mesh.NewLoader(), ambient: 1, materials: map[string]*texture.Material{}, models: map[*mesh.Mesh]*mesh.Mesh{}}
	b.library = b.loader.NewLibrary()
	b.setting = level.Setting{Start: level.Place{Angle: math.Pi / 2}, Unshadowed: true}
	if err := mesh.Statements(file, false, b.statement); err != nil {
		return nil, err
	}
	built, err := b.build()
	if err != nil {
		return nil, err
	}
	return &mapfile.Map{
		Level:    built,
		Summary:  fmt.Sprintf("%d rooms, %d walls, %d lights, %d objects", len(b.rooms), b.walls, b.lights, len(b.things)),
		Warnings: b.loader.Warnings(mapfile.StandInsUsed),
		Files:    b.loader.Files,
	}, nil
}

func (b *reader) statement(line int, command string, w *mesh.Words) (err error) {
	switch command {
	case "v":
		b.points = append(b.points, w.Point().Scale(unit))
	case "mtllib":
		clear(b.materials)
		err = b.library.Add(b.file, line, w)
	case "usemtl":
		if !b.inBox {
			err = b.useMaterial(line, w.Next())
		}
	case "ambientLightIntensity":
		b.ambient = min(max(w.Number(), 0), 1)
	case "pointlight":
		err = b.addLight(w)
	case "player":
		var at geom.Vec3
		at, err = b.point(w)
		b.setting.Start, b.startLine = level.Place{At: at.XY(), Angle: w.NumberOr(0) + math.Pi/2}, line
	case "obj":
		err = b.addObject(line, w)
	case "room":
		b.rooms, b.inBox = append(b.rooms, &outline{line: line, ambient: b.ambient}), false
	case "floor", "ceil", "wall":
		err = b.addToRoom(command, w)
	default:
		b.skip(line, command, w)
		return nil
	}
	b.begun = true
	switch {
	case max(b.walls, len(b.rooms), len(b.points)) > maxWalls:
		return fmt.Errorf("more than the limit of %d walls, rooms or points", maxWalls)
	case max(b.lights, len(b.things)) > maxThings:
		return fmt.Errorf("more than the limit of %d lights or objects", maxThings)
	}
	return err
}

// skip passes over a title, or a command that is not the book's.
func (b *reader) skip(line int, command string, w *mesh.Words) {
	planetino := []string{"trigger", "poster", "BoxModel", "box", "boxBlock", "stretchedBox", "skybox", "voxelMatrix"}
	isNew := len(b.skipped) < source.MaxErrors && !slices.Contains(b.skipped, command)
	if isNew && (b.begun && !b.inBox || slices.Contains(planetino, command)) {
		b.skipped = append(b.skipped, command)
		b.loader.Warn(b.file.At(line, "the unknown command "+source.Quote(command)+" is skipped"))
	}
	switch command {
	case "BoxModel":
		w.Next()
		b.inBox = w.Next() != "end"
	case "skybox":
		b.skybox = true
	}
}

// point takes a reference to a point.
func (b *reader) point(w *mesh.Words) (geom.Vec3, error) {
	index, err := mesh.Index(w.Number(), len(b.points))
	if err != nil {
		return geom.Vec3{}, err
	}
	if int(index) >= len(b.points) {
		return geom.Vec3{}, fmt.Errorf("there is no point %d; there are %d so far", index+1, len(b.points))
	}
	return b.points[index], nil
}

func (b *reader) addLight(w *mesh.Words) error {
	at, err := b.point(w)
	intensity, falloff := w.NumberOr(1), w.NumberOr(-1)
	b.lights++
	if intensity > 0 && falloff != 0 {
		b.setting.Lights = append(b.setting.Lights, level.Light{At: at, Color: level.Grey(intensity), Reach: max(falloff, 0) * unit})
	}
	return err
}

func (b *reader) addToRoom(command string, w *mesh.Words) error {
	if len(b.rooms) == 0 {
		return fmt.Errorf("%q must follow a \"room\" line", command)
	}
	room := b.rooms[len(b.rooms)-1]
	switch command {
	case "floor":
		room.floor = flat{true, length(w), b.material}
	case "ceil":
		room.ceiling = flat{true, length(w), b.material}
	default:
		b.walls++
		return room.addWall(w, b.material)
	}
	return nil
}

func (r *outline) addWall(w *mesh.Words, material *texture.Material) error {
	corner := geom.Vec2{X: length(w), Y: -length(w)}
	from, to := r.floor.height, r.ceiling.height
	if w.More() {
		from = length(w)
		if !w.More() {
			return errors.New("a wall takes two numbers, x z, or four, x z bottom top")
		}
		to = length(w)
	} else if !r.floor.given || !r.ceiling.given {
		return errors.New("a wall without heights must follow its room's \"floor\" and \"ceil\"")
	}
	if len(r.corners) == maxCorners {
		return fmt.Errorf("more than the limit of %d walls in one room", maxCorners)
	}
	r.corners = append(r.corners, corner)
	r.bands = append(r.bands, wallBand{bottom: min(from, to), top: max(from, to), material: material, room: r})
	return nil
}

// length takes a length, and gives it in metres.
func length(w *mesh.Words) float64 {
	const farthest = (level.MaxExtent - 1) / unit
	n := w.Number()
	if math.Abs(n) > farthest && w.Err == nil {
		w.Err = fmt.Errorf("%.12g is beyond the limit of %.0f units", n, farthest)
	}
	return n * unit
}
