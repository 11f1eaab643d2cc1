// Package mud reads a pasted MUD automap in Aardwolf's style.
package mud

import (
	"fmt"
	"slices"
	"strings"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/mapfile"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// A room of an automap is 3x3 cells, and shares a line of cells with each neighbour.
const (
	pitch  = 4
	margin = 1 // cells, for what lies behind a door at the edge
)

// A terrain is how the rooms drawn with some outer characters look.
type terrain struct {
	marks                 string
	floor, walls, ceiling string // no ceiling is the sky
	scenery               level.Kind
}

// The first terrain serves for any that is unknown.
var terrains = [...]terrain{
	{"", "cobble", "stone", "", ""},
	{"[]", "flagstone", "plaster", "wood", "lamp"},
	{"{}", "checker", "sandstone", "concrete", "lamp"},
	{".", "cobble", "brick", "", "lamp-post"},
	{"-|", "dirt", "rubble", "", ""},
	{"~", "water", "sandstone", "", ""},
	{";", "grass", "rock", "", "bush"},
	{`/\^`, "rock", "rock", "", ""},
	{"%", "dirt", "rock", "rock", "brazier"},
	{"#", "flagstone", "moss", "slate", "brazier"},
	{"()", "grass", "moss", "", "tree"},
	{"*", "wood", "brick", "wood", "lamp"},
	{",`'\"", "grass", "rubble", "", "bush"},
}

var gatehouse = terrain{"", "flagstone", "wood", "wood", ""}

// A builder turns an automap into cells.
type builder struct {
	*grid.Grid
	text          automap
	rooms         map[terrain]*grid.Area
	doorway, gate *grid.Feature
	started       bool

	gates, enemies, exits int
}

// Read builds the level. Its error has a place in the file.
func Read(file source.File) (*mapfile.Map, error) {
	text, rows, warnings, err := readAutomap(file)
	if err != nil {
		return nil, err
	}
	size := text.crop()
	g, err := grid.New(size.Col*pitch+1+2*margin, size.Row*pitch+1+2*margin)
	if err != nil {
		return nil, file.At(rows[0].Line, err.Error())
	}
	g.Sky, g.Fog, g.Visibility = grid.SunnyDay(), texture.RGB(0x66788c), 120
	g.Fault = func(_ grid.Spot, cause string) *source.Error { return file.At(rows[0].Line, cause) }
	planks := *texture.Builtin("crate")
	planks.Glow = 1
	b := builder{
		Grid: g, text: text, rooms: map[terrain]*grid.Area{},
		doorway: &grid.Feature{Shape: grid.Door}, gate: &grid.Feature{Shape: grid.Door, Material: &planks},
	}
	var all []grid.Spot
	for at := range (&grid.Grid{Cols: size.Col, Rows: size.Row}).Spots() {
		if text.label(at) != noRoom() {
			all = append(all, at)
		}
	}
	for _, step := range []func(grid.Spot){b.addRoom, b.addEdges, b.addCorner, b.furnish} {
		for _, at := range all {
			step(at)
		}
	}
	if !b.started {
		b.start(all[max(slices.IndexFunc(all, func(at grid.Spot) bool { return !b.isGate(at) }), 0)])
		warnings = append(warnings, g.Fault(grid.Nowhere, "no room is marked #, so the start is in the first"))
	}
	built, err := g.Compile()
	if err != nil {
		return nil, err
	}
	summary := fmt.Sprintf("%s, %s, %s, %s", mapfile.Count(len(all), "room"), mapfile.Count(grid.CountDoors(built)-b.gates, "door"),
		mapfile.Count(b.exits, "exit"), mapfile.Count(b.enemies, "monster"))
	return &mapfile.Map{Level: built, Summary: summary, Warnings: warnings}, nil
}

// middle is the cell in the middle of a room.
func middle(room grid.Spot) grid.Spot {
	return grid.Spot{Col: margin + room.Col*pitch + 2, Row: margin + room.Row*pitch + 2}
}

func (b *builder) isGate(at grid.Spot) bool { return b.text.label(at)[1] == '?' }

// terrainOf reads a room's outer characters. Where stairs hide both, it goes by a neighbour.
func (b *builder) terrainOf(at grid.Spot) terrain {
	if b.isGate(at) {
		return gatehouse
	}
	places := []grid.Spot{at}
	for d := range grid.Directions {
		if b.text.edge(at, d) == ' ' && !b.isGate(at.Step(d)) {
			places = append(places, at.Step(d))
		}
	}
	for _, place := range places {
		label := b.text.label(place)
		for _, t := range terrains {
			if strings.ContainsRune(t.marks, label[0]) || strings.ContainsRune(t.marks, label[2]) {
				return t
			}
		}
		if place == at && label[0] != '<' && label[2] != '>' {
			break
		}
	}
	return terrains[0]
}

func (b *builder) roomOf(t terrain) *grid.Area {
	if b.rooms[t] == nil {
		r := grid.Area{Space: level.Space{FloorMaterial: texture.Builtin(t.floor), Ceiling: 4, Outdoors: true, Ambient: grid.Daylight()}, Walls: texture.Builtin(t.walls)}
		if t.ceiling != "" {
			r.Ceiling, r.CeilingMaterial, r.Outdoors, r.Ambient = 3.2, texture.Builtin(t.ceiling), false, level.Grey(0.7)
		}
		b.rooms[t] = b.Intern(r)
	}
	return b.rooms[t]
}

func (b *builder) addRoom(at grid.Spot) {
	r, centre := b.roomOf(b.terrainOf(at)), middle(at)
	for i := range 9 {
		b.Set(grid.Spot{Col: centre.Col + i%3 - 1, Row: centre.Row + i/3 - 1}, grid.Cell{Area: r})
	}
}

func (b *builder) addEdges(at grid.Spot) {
	for d := range grid.Directions {
		own, other := b.At(middle(at)).Area, b.At(middle(at.Step(d))).Area
		way := middle(at).Step(d).Step(d)
		sides := [...]grid.Spot{way.Step(d.Left()), way.Step(d.Right())}
		switch mark := b.text.edge(at, d); {
		case b.At(way).Area != nil:
		case mark == '+':
			b.Set(way, grid.Cell{Area: own, Feature: b.doorway})
			if other == nil { // it leads off the map, so to a porch
				b.Set(way.Step(d), grid.Cell{Area: own})
			}
		case other == nil || mark == '-' && d%2 == grid.North || mark == '|' && d%2 == grid.East || b.isGate(at) && b.isGate(at.Step(d)):
		case b.isGate(at) || b.isGate(at.Step(d)):
			wood := grid.AllFaces(texture.Builtin("wood"))
			b.Set(way, grid.Cell{Area: own, Feature: b.gate})
			b.Set(sides[0], grid.Cell{Faces: wood})
			b.Set(sides[1], grid.Cell{Faces: wood})
			b.gates++
		default:
			if own.Outdoors && !other.Outdoors {
				own = other
			}
			for _, s := range append(sides[:], way) {
				b.Set(s, grid.Cell{Area: own})
			}
		}
	}
}

// addCorner takes away the post at a room's south-east corner if it would stand alone under the sky.
func (b *builder) addCorner(at grid.Spot) {
	corner := grid.Spot{Col: middle(at).Col + 2, Row: middle(at).Row + 2}
	for d := range grid.Directions {
		if r := b.At(corner.Step(d)).Area; r == nil || !r.Outdoors {
			return
		}
	}
	b.Set(corner, grid.Cell{Area: b.At(corner.Step(grid.North)).Area})
}

func (b *builder) start(at grid.Spot) {
	facing, _ := b.LongestView(middle(at))
	b.StartAt(middle(at), facing.Angle())
	b.started = true
}

func (b *builder) furnish(at grid.Spot) {
	label, centre, t := b.text.label(at), middle(at), b.terrainOf(at)
	southWest, southEast := centre.Step(grid.South).Step(grid.West), centre.Step(grid.South).Step(grid.East)
	switch label[1] {
	case '#':
		if !b.started {
			b.start(at)
		}
	case '!':
		b.enemies++
		b.place([...]level.Kind{"guard", "hound", "guard", "drone"}[(at.Col+at.Row)%4], centre)
		b.place("bullets", southWest)
	case '?':
		b.exits++
		b.place("exit", centre)
	case '$':
		b.place("table", centre)
		b.place("shotgun", southWest)
	case 'D':
		b.place("medkit", centre)
	case '*':
		b.place("spawn", centre)
	}
	if label[0] == '<' {
		b.addStairs(centre.Step(grid.North).Step(grid.West), -1)
	}
	if label[2] == '>' {
		b.addStairs(centre.Step(grid.North).Step(grid.East), 1)
	}
	if t.scenery == "lamp" {
		b.place(t.scenery, centre)
	} else if t.scenery != "" {
		b.place(t.scenery, southEast)
	}
}

// place puts a thing in the middle of a cell, facing open space. An exit is lit, as lamps and braziers are.
func (b *builder) place(kind level.Kind, s grid.Spot) {
	facing, _ := b.LongestView(s)
	b.Things = append(b.Things, level.Thing{Kind: kind, Place: level.Place{At: s.Centre(), Angle: facing.Angle()}})
	if kind == "lamp" || kind == "brazier" || kind == "exit" {
		l, _ := grid.LampOf(kind)
		l.At, l.Color = s.Centre(), l.Color.Scale(0.9)
		b.Lamps = append(b.Lamps, l)
	}
}

// addStairs fills a cell with a flight that goes north and up into light, or down into darkness.
func (b *builder) addStairs(s grid.Spot, sign float64) {
	near := *b.At(s).Area
	near.FloorMaterial = texture.Builtin("cement")
	far := near
	far.Floor, far.Ambient = 1.75*sign, level.Grey(0.8+0.6*sign)
	f := grid.Flight{Rising: grid.North, Length: 1, Low: &near, High: &far}
	if sign < 0 {
		f.Rising, f.Low, f.High = grid.South, &far, &near
	} else if !near.Outdoors {
		near.Ceiling, near.CeilingMaterial = near.Ceiling+2, texture.Builtin("light")
	}
	f.First = s.Distance(f.Rising)
	b.Set(s, grid.Cell{Area: b.At(s).Area, Feature: &grid.Feature{Shape: grid.Stairs, Material: texture.Builtin("sandstone"), Flight: f}})
}
