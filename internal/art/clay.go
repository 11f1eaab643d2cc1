package art

import (
	"math"

	"cellblock/level/geom"
)

// A figure is a heap of solids, waiting to be baked.
type figure struct {
	solids []solid
	halos  []halo
}

// A halo is the glare around a light. It keeps an eye visible when the eye is under a pixel.
type halo struct {
	at     geom.Vec3
	radius float64
	paint  paint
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

// clay adds solids to a figure, in some frame of it. Figures face +X, with their left to +Y.
type clay struct {
	*figure
	frame geom.Transform
}

// sides are the signs of Y on the left and on the right.
var sides = [2]float64{1, -1}

func (c clay) within(t geom.Transform) clay { return clay{c.figure, t.Then(c.frame)} }

func (c clay) at(x, y, z float64) clay { return c.moved(v(x, y, z)) }

func (c clay) moved(by geom.Vec3) clay { return c.within(geom.Identity().Moved(by)) }

func (c clay) scaled(by float64) clay { return c.within(geom.Identity().Scaled(by)) }

// yawed turns the front to the left.
func (c clay) yawed(angle float64) clay { return c.within(geom.Identity().TurnedZ(angle)) }

// pitched turns the front down.
func (c clay) pitched(angle float64) clay { return c.within(geom.Identity().TurnedY(angle)) }

// rolled turns the left side up.
func (c clay) rolled(angle float64) clay { return c.within(geom.Identity().TurnedX(angle)) }

// between is the frame half way from a to b whose Z points at b.
func between(a, b geom.Vec3) geom.Transform {
	z := b.Sub(a).Unit()
	x := v(0, 1, 0).Cross(z)
	if x.Len() < 0.1 {
		x = z.Cross(v(0, 0, 1))
	}
	x = x.Unit()
	return geom.Transform{X: x, Y: z.Cross(x), Z: z, Origin: a.Lerp(b, 0.5)}
}

func (c clay) add(p paint, size, round geom.Vec3, topX, topY float64) {
	c.solids = append(c.solids, solid{c.frame, size.Scale(0.5), round, geom.Vec2{X: topX, Y: topY}, p})
}

// box is a block with bevelled edges, which catch the light.
func (c clay) box(p paint, centre, size geom.Vec3) { c.wedge(p, centre, size, 1, 1) }

// wedge is a box whose top is some share of its bottom.
func (c clay) wedge(p paint, centre, size geom.Vec3, topX, topY float64) {
	bevel := 0.2 * min(size.X, size.Y, size.Z)
	c.moved(centre).add(p, size, v(bevel, bevel, bevel), topX, topY)
}

// pad is a wedge as soft as a cushion.
func (c clay) pad(p paint, centre, size geom.Vec3, topX, topY float64) {
	c.moved(centre).add(p, size, size.Scale(0.34), topX, topY)
}

func (c clay) ball(p paint, centre geom.Vec3, radius float64) {
	c.egg(p, centre, v(2*radius, 2*radius, 2*radius))
}

func (c clay) egg(p paint, centre, size geom.Vec3) {
	c.moved(centre).add(p, size, size.Scale(0.5), 1, 1)
}

// limb has round ends, and narrows from one radius at a to another at b.
func (c clay) limb(p paint, a, b geom.Vec3, from, to float64) {
	size := v(2*from, 2*from, b.Sub(a).Len()+from+to)
	c.within(between(a, b)).add(p, size, v(from, from, min(from, to)), to/from, to/from)
}

// tube has flat ends, and narrows from one radius at a to another at b.
func (c clay) tube(p paint, a, b geom.Vec3, from, to float64) {
	length := b.Sub(a).Len()
	c.within(between(a, b)).add(p, v(2*from, 2*from, length), v(from, from, 0.2*min(length, from)), to/from, to/from)
}

func (c clay) halo(p paint, at geom.Vec3, radius float64) {
	c.halos = append(c.halos, halo{c.frame.Point(at), radius * c.frame.X.Len(), p, false})
}

// aura is a halo behind the figure.
func (c clay) aura(p paint, radius float64) {
	c.halos = append(c.halos, halo{c.frame.Origin, radius, p, true})
}

// lamp is a glowing ball in its halo.
func (c clay) lamp(p paint, at geom.Vec3, radius float64) {
	c.ball(p, at, radius)
	c.halo(p, at, 2.6*radius)
}

// joint is where an elbow or a knee lies between two bones of one length, bent towards a side.
func joint(root, end geom.Vec3, bone float64, towards geom.Vec3) geom.Vec3 {
	span := end.Sub(root)
	along := span.Unit()
	out := towards.Sub(along.Scale(towards.Dot(along))).Unit()
	return root.Lerp(end, 0.5).Add(out.Scale(math.Sqrt(max(bone*bone-span.Dot(span)/4, 0))))
}
