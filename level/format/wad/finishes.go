package wad

import (
	"cmp"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

const (
	noTexture = "-"
	skyFlat   = "F_SKY1"
)

// material is nil for no texture, and for one that no file has, which is noted.
func (b *builder) material(name string, on surface) *texture.Material {
	n := materialName{name, on}
	m, asked := b.materials[n]
	if asked || name == noTexture || name == "" || b.err != nil {
		return m
	}
	if b.stack.has(n) {
		m, b.err = b.stack.material(n, &b.budget)
	} else {
		b.missing[name] = true
	}
	b.materials[n] = m
	return m
}

// standIn is shown where a wall or a flat has no picture. Doom there smears the flat beside it, or
// whatever was on the screen.
func (b *builder) standIn(flat string) *texture.Material {
	if flat == skyFlat {
		return b.blank
	}
	return cmp.Or(b.material(flat, onFloor), b.blank)
}

// A facing is an edge as a sector sees it.
type facing struct {
	edge
	from *sector
}

func (b *builder) finish(f facing) *level.Finish {
	if b.finishes[f] == nil {
		b.finishes[f] = new(b.newFinish(f))
	}
	return b.finishes[f]
}

func (b *builder) newFinish(f facing) level.Finish {
	s := f.side()
	if s == nil {
		return level.Finish{Lower: level.Face{Material: b.standIn(f.from.floorFlat)}}
	}
	l := f.line
	left, right := l.A, l.B
	if f.fromBehind {
		left, right = right, left
	}
	var finish level.Finish
	face := func(name string, standIn *texture.Material, anchor level.Anchor) level.Face {
		m := b.material(name, onWall)
		if m != nil && !f.fromBehind && m.Thrown != nil {
			finish.Switch = b.switches[l]
		}
		if m != nil && !f.fromBehind && l.special == scrolling {
			m = new(*m)
			m.ScrollRight = -perTic
		}
		shift := geom.Vec2{X: left.Dot(right.Sub(left).Unit()) - s.offset.X, Y: s.offset.Y}
		return level.Face{Material: cmp.Or(m, standIn), Shift: shift, Anchor: anchor}
	}
	// An unpegged texture has the second anchor.
	pegging := func(flag int, pegged, unpegged level.Anchor) level.Anchor {
		if l.flags&flag != 0 {
			return unpegged
		}
		return pegged
	}
	if l.back == nil {
		finish.Lower = face(s.middle, b.standIn(s.sector.floorFlat), pegging(lowerUnpegged, level.AtCeiling, level.AtFloor))
		return finish
	}
	beyond, top := l.beyond(s.sector), level.AtCeiling
	if s.sector.ceilingFlat == skyFlat && beyond.ceilingFlat == skyFlat {
		top = level.AtCeilingBeyond
	}
	finish.Lower = face(s.lower, b.standIn(beyond.floorFlat), pegging(lowerUnpegged, level.AtFloorBeyond, top))
	finish.Upper = face(s.upper, b.standIn(beyond.ceilingFlat), pegging(upperUnpegged, level.AtCeilingBeyond, level.AtCeiling))
	finish.Middle = face(s.middle, nil, pegging(lowerUnpegged, level.AtLintel, level.AtSill))
	if finish.Middle.Material != nil && finish.Middle.Anchor == level.AtSill {
		finish.Middle.Shift.Y += finish.Middle.Height
	}
	return finish
}

func (e edge) wallFlags() (flags level.WallFlags) {
	if e.line == nil {
		return 0
	}
	for from, to := range map[int]level.WallFlags{
		blocksAll: level.Impassable, blocksMonsters: level.BarsEnemies, blocksSound: level.Muffles, offMap: level.Unmapped, secretOnMap: level.MappedSolid,
	} {
		if e.line.flags&from != 0 {
			flags |= to
		}
	}
	if e.line.back == nil {
		flags |= level.Sealed
	}
	return flags
}
