package grid

import (
	"cmp"

	"cellblock/level"
	"cellblock/level/source"
)

// addDiagonal walls off the corner between two walls, or else steps between two rooms.
func (c *compiler) addDiagonal(s Spot) *source.Error {
	solidity := func(d Direction) int {
		switch next := c.At(s.Step(d)); {
		case !next.Open():
			return 2
		case next.Shape() == Diagonal:
			return 1
		}
		return 0
	}
	// A corner is named by the side that comes before it, going counter-clockwise.
	corner, best := East, 0
	for d := range Directions {
		score := solidity(d) + solidity(d.Left()) - solidity(d.opposite()) - solidity(d.Right())
		if solidity(d) > 0 && solidity(d.Left()) > 0 && score > best {
			corner, best = d, score
		}
	}
	here := c.At(s)
	inner, outer := (*Area)(nil), here.Area
	if best == 0 {
		corner, inner, outer = c.diagonalStep(s)
		if inner == nil {
			return c.Fault(s, "a diagonal needs walls on two sides that meet, or a different room on each side of it")
		}
	} else if here.Feature.Material != nil {
		here.Faces = AllFaces(here.Feature.Material)
	} else {
		here.Faces = cmp.Or(c.At(s.Step(corner)).Faces, c.At(s.Step(corner.Left())).Faces)
	}
	here.Feature = new(*here.Feature)
	for d := range Directions {
		here.Feature.sides[(corner+d)%Directions] = [...]*Area{inner, outer}[d/2]
	}
	c.Set(s, here)

	for i, half := range [...]*Area{inner, outer} {
		if half == nil {
			continue
		}
		f := frame{s.Centre(), (corner + 2*Direction(i)) % Directions}
		c.add(half, f.point(1, 1), f.point(1, -1), f.point(-1, -1))
		if other := [...]*Area{outer, inner}[i]; other != nil && half.Railing != nil && half.Floor-other.Floor > level.PlayerStep {
			c.addRailing(half, f.point(1, 1), f.point(-1, -1))
		}
	}
	return nil
}

// diagonalStep finds the corner that parts two rooms most cleanly. The rooms are nil if none does.
func (c *compiler) diagonalStep(s Spot) (corner Direction, inner, outer *Area) {
	around := func(d Direction) (r *Area, agreement int) {
		for _, side := range [...]Direction{d, d.Left()} {
			if next := c.At(s.Step(side)); next.oneFloor() {
				if r != nil && r != next.Area.Base() {
					return r, 0
				}
				r, agreement = next.Area.Base(), agreement+1
			}
		}
		return r, agreement
	}
	best := 0
	for _, d := range [...]Direction{East, North} {
		near, nearAgreement := around(d)
		far, farAgreement := around(d.opposite())
		if score := nearAgreement + farAgreement; near != nil && far != nil && near != far && score > best {
			corner, inner, outer, best = d, near, far, score
		}
	}
	return corner, inner, outer
}
