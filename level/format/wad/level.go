package wad

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// maxWorked bounds the lines round the sectors that a level's triggers work on, counted for each trigger.
// A move looks across them all for the height to go to.
const maxWorked = 2_000_000

// A Loaded is a level with what was learnt while reading it.
type Loaded struct {
	Level                  *level.Level
	Lines, Sectors, Things int      // as the file counts them
	Missing                []string // the textures and flats that no file has; they get stand-ins
}

// A builder turns one map's records into a level's plan.
type builder struct {
	Map
	*records
	stack  *Stack
	plan   level.Plan
	err    error // the first fault in a picture
	worked int   // towards maxWorked

	pieces     []piece
	pieceIndex geom.Index
	spaces     []level.Space // by sector
	tagged     map[int][]*sector
	landings   map[int]level.Place // by tag
	switches   map[*line]int
	finishes   map[facing]*level.Finish
	materials  map[materialName]*texture.Material
	missing    map[string]bool
	blank      *texture.Material
	budget     pixelBudget
}

// hereticFlat matches the names that Heretic's levels, which have Doom's layout, are floored with.
var hereticFlat = regexp.MustCompile(`^(FLOOR\d\d|FLAT5\d\d|FLT.*)$`)

// Load reads one of the maps of the stack's files.
func (s *Stack) Load(m Map, kinds Kinds) (*Loaded, error) {
	r, err := m.records()
	if err != nil {
		return nil, err
	}
	b := builder{
		Map: m, records: r, stack: s, budget: pixelBudget{of: "the textures of " + m.Name, in: m.file},
		tagged: map[int][]*sector{}, switches: map[*line]int{}, finishes: map[facing]*level.Finish{},
		materials: map[materialName]*texture.Material{}, missing: map[string]bool{},
		blank: &texture.Material{Texture: texture.Plain(texture.RGB(0x484440)), Width: 2, Height: 2},
	}
	if err := b.build(kinds); err != nil {
		return nil, err
	}
	missing := slices.Sorted(maps.Keys(b.missing))
	if len(missing) > len(b.materials)/2 && slices.ContainsFunc(missing, hereticFlat.MatchString) {
		return nil, m.file.fault(m.Name + " is a level for Heretic; only Doom's and Doom II's are played")
	}
	built, err := level.Build(b.plan)
	if err != nil {
		return nil, m.file.fault(fmt.Sprintf("%s: %v", m.Name, err))
	}
	return &Loaded{built, len(r.lines), len(r.sectors), len(r.things), missing}, nil
}

func (b *builder) build(kinds Kinds) error {
	if err := b.cut(); err != nil {
		return err
	}
	b.plan.Setting = level.Setting{Name: cmp.Or(b.Title(), b.Name), Fog: texture.RGB(0x050506), Visibility: 55}
	b.plan.Sky.Image = b.skyImage()
	b.addSpaces()
	b.findLandings()
	for i := range b.lines {
		b.addLineTrigger(&b.lines[i])
		if b.worked > maxWorked {
			return b.file.fault(fmt.Sprintf("lump LINEDEFS of %s: its triggers work sectors with more than the limit of %d lines in all", b.Name, maxWorked))
		}
	}
	for _, p := range b.pieces {
		shape := level.Shape{Corners: p.corners, Space: b.space(p.sector)}
		for _, e := range p.edges {
			shape.Finishes, shape.Flags = append(shape.Finishes, b.finish(facing{e, p.sector})), append(shape.Flags, e.wallFlags())
		}
		b.plan.Shapes = append(b.plan.Shapes, shape)
	}
	return cmp.Or(b.err, b.placeThings(kinds))
}

func (b *builder) cut() error {
	pieces, ok := b.records.pieces()
	if !ok || len(pieces) == 0 {
		return b.file.fault(fmt.Sprintf("lump LINEDEFS of %s: its lines enclose nothing, or cross each other too often", b.Name))
	}
	boxes := make([]geom.Box, len(pieces))
	for i, p := range pieces {
		boxes[i] = geom.Around(p.corners...)
	}
	b.pieces, b.pieceIndex = pieces, geom.NewIndex(boxes)
	return nil
}

// skyImage is mirrored, since Doom runs its sky from right to left.
func (b *builder) skyImage() *texture.Texture {
	c, found := b.stack.textures.entries[b.sky()]
	if !found {
		return nil
	}
	image, err := b.stack.compose(c, &b.budget)
	if err != nil {
		b.err = err
		return nil
	}
	for row := range slices.Chunk(image.Pixels, image.Width) {
		slices.Reverse(row)
	}
	return texture.New(image)
}

func (b *builder) space(s *sector) *level.Space { return &b.spaces[s.index] }

func (b *builder) spacesOf(sectors ...*sector) (spaces []*level.Space) {
	for _, s := range sectors {
		spaces = append(spaces, b.space(s))
		b.worked += max(len(s.lines), 4)
	}
	return spaces
}

func (b *builder) addSpaces() {
	const ambient, endsAt = 2, 11
	b.spaces = make([]level.Space, len(b.sectors))
	for i := range b.sectors {
		s := &b.sectors[i]
		kind, sky := sectorTypes[s.special], s.ceilingFlat == skyFlat
		space := level.Space{
			Floor: s.floor, Ceiling: max(s.ceiling, s.floor), Outdoors: sky, Capped: sky,
			FloorMaterial: b.standIn(s.floorFlat), CeilingMaterial: cmp.Or(b.material(s.ceilingFlat, onCeiling), b.blank),
			Ambient: level.RGB{R: ambient, G: ambient, B: ambient}, Dim: dimness(s.light), Flicker: kind.light.on(s),
			Hazard: kind.damage / (32 * Tic),
		}
		if kind.secret {
			space.Secret = i + 1
		}
		if kind.ends {
			space.ExitBelow = endsAt
		}
		b.spaces[i] = space
		if s.tag != 0 {
			b.tagged[s.tag] = append(b.tagged[s.tag], s)
		}
		if kind.then != nil {
			actions := kind.then(b, nil, []*sector{s})
			actions[0].Delay = kind.after
			b.addTrigger(level.Trigger{When: level.Begun, Actions: actions})
		}
	}
}

func (b *builder) addLineTrigger(l *line) {
	kind, classic := lineTypes()[l.special]
	if !classic || l.front == nil || l.A == l.B || kind.manual && l.back == nil {
		return
	}
	targets := b.tagged[l.tag]
	if kind.manual {
		targets = []*sector{l.back.sector}
	}
	t := level.Trigger{When: kind.when, Line: l.Segment, By: kind.by, Key: kind.key, Repeats: kind.repeats, Actions: kind.effect(b, l, targets)}
	if len(t.Actions) == 0 {
		return
	}
	t.FrontOnly = kind.when == level.Used || t.Actions[0].Do == level.Teleport
	t.Door = kind.manual
	if kind.manual && l.flags&secretOnMap != 0 {
		t.By = level.Players // monsters do not give secret doors away
	}
	if kind.when != level.Crossed && !kind.manual {
		t.Switch = len(b.switches) + 1
		b.switches[l] = t.Switch
	}
	b.addTrigger(t)
}

func (b *builder) addTrigger(t level.Trigger) {
	if len(t.Actions) > 0 {
		b.plan.Triggers = append(b.plan.Triggers, t)
	}
}
