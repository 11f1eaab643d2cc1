// Package bake makes sprites from rounded solids, by drawing them once through the raycaster, and
// builds the few-sided meshes of things that are drawn in 3D. It knows no cast.
package bake

import (
	"math"

	"cellblock/level/geom"
)

// A figure is the solids and halos of one model.
type figure struct {
	solids []solid
	halos  []halo
}

// A halo is the glare around a light. It keeps an eye visible when the eye is under a pixel.
type halo struct {
	at     geom.Vec3
	radius float64
	paint  Paint
	behind bool // it shines only around the figure, and nothing hides it
}

// fatten grows every solid by some metres all round.
func (f *figure) fatten(by float64) {
	for i := range f.solids {
		s := &f.solids[i]
		more := v(by, by, by).Scale(1 / s.frame.X.Len())
		s.half, s.round = s.half.Add(more), s.round.Add(more)
	}
}

// bounds are the corners of a box round the figure, in X and Z.
func (f *figure) bounds() (low, high geom.Vec3) {
	reach := func(direction geom.Vec3) float64 {
		most := math.Inf(-1)
		for i := range f.solids {
			most = max(most, f.solids[i].reach(direction))
		}
		for _, h := range f.halos {
			most = max(most, h.at.Dot(direction)+0.85*h.radius)
		}
		return most
	}
	return v(-reach(v(-1, 0, 0)), 0, -reach(v(0, 0, -1))), v(reach(v(1, 0, 0)), 0, reach(v(0, 0, 1)))
}

// A Builder adds solids to a figure, in some frame of it. Figures face +X, with their left to +Y.
type Builder struct {
	*figure
	frame geom.Transform
}

// Within builds in a frame that is given relative to this one.
func (c Builder) Within(t geom.Transform) Builder { return Builder{c.figure, t.Then(c.frame)} }

// At moves the origin.
func (c Builder) At(x, y, z float64) Builder { return c.Moved(v(x, y, z)) }

// Moved moves the origin.
func (c Builder) Moved(by geom.Vec3) Builder { return c.Within(geom.Identity().Moved(by)) }

// Scaled makes all that is added larger.
func (c Builder) Scaled(by float64) Builder { return c.Within(geom.Identity().Scaled(by)) }

// Yawed turns the front to the left.
func (c Builder) Yawed(angle float64) Builder { return c.Within(geom.Identity().TurnedZ(angle)) }

// Pitched turns the front down.
func (c Builder) Pitched(angle float64) Builder { return c.Within(geom.Identity().TurnedY(angle)) }

// Rolled turns the left side up.
func (c Builder) Rolled(angle float64) Builder { return c.Within(geom.Identity().TurnedX(angle)) }

// Point is where a point of this frame lies in the whole figure.
func (c Builder) Point(p geom.Vec3) geom.Vec3 { return c.frame.Point(p) }

// Between is the frame half way from a to b whose Z points at b.
func Between(a, b geom.Vec3) geom.Transform {
	z := b.Sub(a).Unit()
	x := v(0, 1, 0).Cross(z)
	if x.Len() < 0.1 {
		x = z.Cross(v(0, 0, 1))
	}
	x = x.Unit()
	return geom.Transform{X: x, Y: z.Cross(x), Z: z, Origin: a.Lerp(b, 0.5)}
}

func (c Builder) add(p Paint, size, round geom.Vec3, topX, topY float64) {
	c.solids = append(c.solids, solid{c.frame, size.Scale(0.5), round, geom.Vec2{X: topX, Y: topY}, p})
}

// Box is a block with bevelled edges, which catch the light.
func (c Builder) Box(p Paint, centre, size geom.Vec3) { c.Wedge(p, centre, size, 1, 1) }

// Wedge is a box whose top is some share of its bottom.
func (c Builder) Wedge(p Paint, centre, size geom.Vec3, topX, topY float64) {
	bevel := 0.2 * min(size.X, size.Y, size.Z)
	c.Moved(centre).add(p, size, v(bevel, bevel, bevel), topX, topY)
}

// Pad is a wedge as soft as a cushion.
func (c Builder) Pad(p Paint, centre, size geom.Vec3, topX, topY float64) {
	c.Moved(centre).add(p, size, size.Scale(0.34), topX, topY)
}

// Ball is a sphere.
func (c Builder) Ball(p Paint, centre geom.Vec3, radius float64) {
	c.Egg(p, centre, v(2*radius, 2*radius, 2*radius))
}

// Egg is an ellipsoid.
func (c Builder) Egg(p Paint, centre, size geom.Vec3) {
	c.Moved(centre).add(p, size, size.Scale(0.5), 1, 1)
}

// Limb has round ends, and narrows from one radius at a to another at b.
func (c Builder) Limb(p Paint, a, b geom.Vec3, from, to float64) {
	size := v(2*from, 2*from, b.Sub(a).Len()+from+to)
	c.Within(Between(a, b)).add(p, size, v(from, from, min(from, to)), to/from, to/from)
}

// Tube has flat ends, and narrows from one radius at a to another at b.
func (c Builder) Tube(p Paint, a, b geom.Vec3, from, to float64) {
	length := b.Sub(a).Len()
	c.Within(Between(a, b)).add(p, v(2*from, 2*from, length), v(from, from, 0.2*min(length, from)), to/from, to/from)
}

// Halo is glare round a point, hidden when the point is.
func (c Builder) Halo(p Paint, at geom.Vec3, radius float64) {
	c.halos = append(c.halos, halo{c.Point(at), radius * c.frame.X.Len(), p, false})
}

// Aura is a halo behind the figure.
func (c Builder) Aura(p Paint, radius float64) {
	c.halos = append(c.halos, halo{c.frame.Origin, radius, p, true})
}

// Lamp is a glowing ball in its halo.
func (c Builder) Lamp(p Paint, at geom.Vec3, radius float64) {
	c.Ball(p, at, radius)
	c.Halo(p, at, 2.6*radius)
}

// Joint is where an elbow or a knee lies between two bones of one length, bent towards a side.
func Joint(root, end geom.Vec3, bone float64, towards geom.Vec3) geom.Vec3 {
	span := end.Sub(root)
	along := span.Unit()
	out := towards.Sub(along.Scale(towards.Dot(along))).Unit()
	return root.Lerp(end, 0.5).Add(out.Scale(math.Sqrt(max(bone*bone-span.Dot(span)/4, 0))))
}
