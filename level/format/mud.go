package format

import (
	"fmt"
	"slices"
	"strings"

	"cellblock/level"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// A room of an automap is 3x3 cells, and shares a line of cells with each neighbour.
const (
	mudPitch  = 4
	mudMargin = 1 // cells, for what lies behind a door at the edge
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
	{"[]", "flagstone", "plaster", "wood", level.Lamp},
	{"{}", "checker", "sandstone", "concrete", level.Lamp},
	{".", "cobble", "brick", "", level.LampPost},
	{"-|", "dirt", "rubble", "", ""},
	{"~", "water", "sandstone", "", ""},
	{";", "grass", "rock", "", level.Bush},
	{`/\^`, "rock", "rock", "", ""},
	{"%", "dirt", "rock", "rock", level.Brazier},
	{"#", "flagstone", "moss", "slate", level.Brazier},
	{"()", "grass", "moss", "", level.Tree},
	{"*", "wood", "brick", "wood", level.Lamp},
	{",`'\"", "grass", "rubble", "", level.Bush},
}

var gatehouse = terrain{"", "flagstone", "wood", "wood", ""}

// A mudBuilder turns an automap into cells.
type mudBuilder struct {
	*grid
	text          automap
	rooms         map[terrain]*room
	doorway, gate *feature
	started       bool

	gates, enemies, exits int
}

func readMUD(file source.File) (*Map, error) {
	text, rows, warnings, err := readAutomap(file)
	if err != nil {
		return nil, err
	}
	size := text.crop()
	g, err := newGrid(size.col*mudPitch+1+2*mudMargin, size.row*mudPitch+1+2*mudMargin)
	if err != nil {
		return nil, file.At(rows[0].line, err.Error())
	}
	g.Sky, g.Fog, g.Visibility = sunnyDay(), texture.RGB(0x66788c), 120
	g.fault = func(_ spot, cause string) error { return file.At(rows[0].line, cause) }
	planks := *texture.Builtin("crate")
	planks.Glow = 1
	b := mudBuilder{
		grid: g, text: text, rooms: map[terrain]*room{},
		doorway: &feature{shape: door}, gate: &feature{shape: door, material: &planks},
	}
	var all []spot
	for at := range (&grid{cols: size.col, rows: size.row}).spots() {
		if text.label(at) != noRoom() {
			all = append(all, at)
		}
	}
	for _, step := range []func(spot){b.addRoom, b.addEdges, b.addCorner, b.furnish} {
		for _, at := range all {
			step(at)
		}
	}
	if !b.started {
		b.start(all[max(slices.IndexFunc(all, func(at spot) bool { return !b.isGate(at) }), 0)])
		warnings = append(warnings, g.fault(nowhere, "no room is marked #, so the start is in the first"))
	}
	built, err := g.compile()
	if err != nil {
		return nil, err
	}
	summary := fmt.Sprintf("%s, %s, %s, %s", counted(len(all), "room"), counted(doorsIn(built)-b.gates, "door"),
		counted(b.exits, "exit"), counted(b.enemies, "monster"))
	return &Map{Level: built, Summary: summary, Warnings: warnings}, nil
}

// middle is the cell in the middle of a room.
func middle(room spot) spot {
	return spot{mudMargin + room.col*mudPitch + 2, mudMargin + room.row*mudPitch + 2}
}

func (b *mudBuilder) isGate(at spot) bool { return b.text.label(at)[1] == '?' }

// terrainOf reads a room's outer characters. Where stairs hide both, it goes by a neighbour.
func (b *mudBuilder) terrainOf(at spot) terrain {
	if b.isGate(at) {
		return gatehouse
	}
	places := []spot{at}
	for d := range directions {
		if b.text.edge(at, d) == ' ' && !b.isGate(at.step(d)) {
			places = append(places, at.step(d))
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

func (b *mudBuilder) roomOf(t terrain) *room {
	if b.rooms[t] == nil {
		r := room{Space: level.Space{FloorMaterial: texture.Builtin(t.floor), Ceiling: 4, Outdoors: true, Ambient: daylight()}, walls: texture.Builtin(t.walls)}
		if t.ceiling != "" {
			r.Ceiling, r.CeilingMaterial, r.Outdoors, r.Ambient = 3.2, texture.Builtin(t.ceiling), false, grey(0.7)
		}
		b.rooms[t] = b.shared(r)
	}
	return b.rooms[t]
}

func (b *mudBuilder) addRoom(at spot) {
	r, centre := b.roomOf(b.terrainOf(at)), middle(at)
	for i := range 9 {
		b.set(spot{centre.col + i%3 - 1, centre.row + i/3 - 1}, cell{room: r})
	}
}

func (b *mudBuilder) addEdges(at spot) {
	for d := range directions {
		own, other := b.at(middle(at)).room, b.at(middle(at.step(d))).room
		way := middle(at).step(d).step(d)
		sides := [...]spot{way.step(d.left()), way.step(d.right())}
		switch mark := b.text.edge(at, d); {
		case b.at(way).room != nil:
		case mark == '+':
			b.set(way, cell{room: own, feature: b.doorway})
			if other == nil { // it leads off the map, so to a porch
				b.set(way.step(d), cell{room: own})
			}
		case other == nil || mark == '-' && d%2 == north || mark == '|' && d%2 == east || b.isGate(at) && b.isGate(at.step(d)):
		case b.isGate(at) || b.isGate(at.step(d)):
			wood := allFaces(texture.Builtin("wood"))
			b.set(way, cell{room: own, feature: b.gate})
			b.set(sides[0], cell{faces: wood})
			b.set(sides[1], cell{faces: wood})
			b.gates++
		default:
			if own.Outdoors && !other.Outdoors {
				own = other
			}
			for _, s := range append(sides[:], way) {
				b.set(s, cell{room: own})
			}
		}
	}
}

// addCorner takes away the post at a room's south-east corner if it would stand alone under the sky.
func (b *mudBuilder) addCorner(at spot) {
	corner := spot{middle(at).col + 2, middle(at).row + 2}
	for d := range directions {
		if r := b.at(corner.step(d)).room; r == nil || !r.Outdoors {
			return
		}
	}
	b.set(corner, cell{room: b.at(corner.step(north)).room})
}

func (b *mudBuilder) start(at spot) {
	facing, _ := b.outlook(middle(at))
	b.startAt(middle(at), facing.angle())
	b.started = true
}

func (b *mudBuilder) furnish(at spot) {
	label, centre, t := b.text.label(at), middle(at), b.terrainOf(at)
	southWest, southEast := centre.step(south).step(west), centre.step(south).step(east)
	switch label[1] {
	case '#':
		if !b.started {
			b.start(at)
		}
	case '!':
		b.enemies++
		b.place([...]level.Kind{level.Guard, level.Hound, level.Guard, level.Drone}[(at.col+at.row)%4], centre)
		b.place(level.Bullets, southWest)
	case '?':
		b.exits++
		b.place(level.Exit, centre)
		b.light(level.Exit, centre)
	case '$':
		b.place(level.Table, centre)
		b.place(level.Shotgun, southWest)
	case 'D':
		b.place(level.Medkit, centre)
	case '*':
		b.place(level.Spawn, centre)
	}
	if label[0] == '<' {
		b.addStairs(centre.step(north).step(west), -1)
	}
	if label[2] == '>' {
		b.addStairs(centre.step(north).step(east), 1)
	}
	switch {
	case t.scenery == level.Lamp:
		b.place(t.scenery, centre)
		b.light(t.scenery, centre)
	case t.scenery == level.Brazier:
		b.place(t.scenery, southEast)
		b.light(t.scenery, southEast)
	case t.scenery != "":
		b.place(t.scenery, southEast)
	}
}

func (b *mudBuilder) light(kind level.Kind, s spot) {
	l, _ := lampOf(kind)
	l.at, l.color = s.centre(), l.color.Scale(0.9)
	b.lamps = append(b.lamps, l)
}

// addStairs fills a cell with a flight that goes north and up into light, or down into darkness.
func (b *mudBuilder) addStairs(s spot, sign float64) {
	near := *b.at(s).room
	near.FloorMaterial = texture.Builtin("cement")
	far := near
	far.Floor, far.Ambient = 1.75*sign, grey(0.8+0.6*sign)
	f := flight{rising: north, length: 1, low: &near, high: &far}
	if sign < 0 {
		f.rising, f.low, f.high = south, &far, &near
	} else if !near.Outdoors {
		near.Ceiling, near.CeilingMaterial = near.Ceiling+2, texture.Builtin("light")
	}
	f.first = s.distance(f.rising)
	b.set(s, cell{room: b.at(s).room, feature: &feature{shape: stairs, material: texture.Builtin("sandstone"), flight: f}})
}
