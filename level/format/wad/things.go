package wad

import (
	"fmt"
	"image"
	"math"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
)

// Kinds names the things of a cast by their numbers. It gives "" for a number that it does not know.
type Kinds func(number int) level.Kind

// The numbers of the things that are only places.
const (
	firstPlayer     = 1
	deathmatchStart = 11
	teleportLanding = 14
)

// A boss is a sort of monster whose last death, on one level or on any, works the sectors with a tag.
type boss struct {
	level       string
	number, tag int
	effect      effect
}

func bosses() []boss {
	const baron, cyberdemon, spider, mancubus, arachnotron, keen = 3003, 16, 7, 67, 68, 72
	lower := lineTypes()[23].effect
	return []boss{
		{"E1M8", baron, 666, lower},
		{"E2M8", cyberdemon, 0, end(level.EndLevel)},
		{"E3M8", spider, 0, end(level.EndLevel)},
		{"E4M6", cyberdemon, 666, move(open(fastDoor))},
		{"E4M8", spider, 666, lower},
		{"MAP07", mancubus, 666, lower},
		{"MAP07", arachnotron, 667, raiseByTexture},
		{"", keen, 666, move(open(slowDoor))},
	}
}

func (t thing) place() level.Place {
	return level.Place{At: t.at, Angle: float64(t.angle) * math.Pi / 180}
}

// placeThings adds the things, the start, and what the deaths of bosses do.
func (b *builder) placeThings(kinds Kinds) error {
	tags := map[int][]string{}
	for _, boss := range bosses() {
		if (boss.level == "" || boss.level == b.Name) && slices.ContainsFunc(b.things, func(t thing) bool { return t.number == boss.number }) {
			tag := fmt.Sprint("boss ", boss.number)
			tags[boss.number] = []string{tag}
			b.addTrigger(level.Trigger{When: level.Signalled, Tag: tag, Actions: boss.effect(b, nil, b.tagged[boss.tag])})
		}
	}
	var start *thing
	piles := map[image.Point]int{}
	for i, t := range b.things {
		// Each monster of a pile looks at all the others for every step.
		const square, most = 64, 256
		at := image.Pt(int(math.Floor(t.at.X/Unit/square)), int(math.Floor(t.at.Y/Unit/square)))
		piles[at]++
		if piles[at] > most {
			return b.file.fault(fmt.Sprintf("lump THINGS of %s: more than the limit of %d things stand within %d units of %v", b.Name, most, square, at.Mul(square)))
		}
		if t.number == firstPlayer || t.number == deathmatchStart && start == nil {
			start = &b.things[i]
		}
		if kind := kinds(t.number); kind != "" {
			b.plan.Things = append(b.plan.Things, level.Thing{Kind: kind, Place: t.place(), Tags: tags[t.number], Absent: t.absent(), Ambush: t.flags&ambush != 0})
		}
	}
	if start == nil {
		return b.file.fault(fmt.Sprintf("lump THINGS of %s: there is no start for a player", b.Name))
	}
	b.plan.Start = start.place()
	if b.pieceAt(start.at) == nil {
		b.plan.Start.At = b.nearestMiddle(start.at)
	}
	return nil
}

// absent is the games that a thing is left out of. Starts are in all, whatever their flags.
func (t thing) absent() (games level.Games) {
	const lastPlayer = 4
	if t.number <= lastPlayer || t.number == deathmatchStart {
		return 0
	}
	for flag, skill := range map[int]level.Games{onEasy: level.EasyGames, onMedium: level.NormalGames, onHard: level.HardGames} {
		if t.flags&flag == 0 {
			games |= skill
		}
	}
	if t.flags&multiplayerOnly != 0 {
		games |= level.SoloGames
	}
	return games
}

// findLandings notes where each tag teleports to: the first landing in the first of its sectors that has one.
func (b *builder) findLandings() {
	b.landings = map[int]level.Place{}
	chosen := map[int]*sector{}
	for _, t := range b.things {
		if t.number != teleportLanding {
			continue
		}
		p := b.pieceAt(t.at)
		if p == nil || p.sector.tag == 0 {
			continue
		}
		if s := p.sector; chosen[s.tag] == nil || s.index < chosen[s.tag].index {
			chosen[s.tag], b.landings[s.tag] = s, t.place()
		}
	}
}

func (b *builder) pieceAt(at geom.Vec2) *piece {
	at = at.Add(geom.Vec2{X: 3e-5, Y: 2e-5}) // clear of the cuts, many of which run through round numbers
	for _, i := range b.pieceIndex.Touching(nil, geom.Around(at)) {
		if geom.Polygon(b.pieces[i].corners).Contains(at) {
			return &b.pieces[i]
		}
	}
	return nil
}

func (b *builder) nearestMiddle(to geom.Vec2) (nearest geom.Vec2) {
	for i, p := range b.pieces {
		if middle := geom.Polygon(p.corners).Middle(); i == 0 || middle.Sub(to).Len() < nearest.Sub(to).Len() {
			nearest = middle
		}
	}
	return nearest
}
