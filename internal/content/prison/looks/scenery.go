package looks

import (
	"math"
	"math/rand/v2"

	"cellblock/internal/art/bake"
	"cellblock/level/geom"
)

// lever is a switch on a post, with a light, and its handle thrown so many metres up.
func lever(light bake.Paint, throw float64) func(bake.Builder) {
	return func(c bake.Builder) {
		c.Wedge(gunmetal, v(0, 0, 0.06), v(0.44, 0.5, 0.12), 0.7, 0.7)
		c.Box(brass, v(0, 0, 0.45), v(0.16, 0.2, 0.8))
		for i := range 3 {
			c.At(0, 0, 0.24+0.2*float64(i)).Rolled(0.4).Box(soot, v(0, 0, 0), v(0.17, 0.22, 0.08))
		}
		c.Box(brass, v(0, 0, 1.12), v(0.22, 0.58, 0.68))
		c.Box(gunmetal, v(0.04, 0, 1.12), v(0.18, 0.46, 0.56))
		for _, side := range sides {
			c.Limb(chrome, v(0.13, side*0.12, 1.12), v(0.28, side*0.12, 1.12+throw), 0.03, 0.03)
		}
		c.Limb(light, v(0.28, -0.17, 1.12+throw), v(0.28, 0.17, 1.12+throw), 0.06, 0.06)
		c.Lamp(light, v(0, 0, 1.56), 0.13)
	}
}

func barrel(c bake.Builder) {
	c.Tube(signal, v(0, 0, 0), v(0, 0, 1.06), 0.36, 0.36)
	for _, z := range [...]float64{0, 0.27, 0.75, 1.02} {
		c.Tube(0xa01410|bake.Glossy, v(0, 0, z), v(0, 0, z+0.055), 0.385, 0.385)
	}
	c.Tube(brass, v(0, 0, 0.36), v(0, 0, 0.71), 0.365, 0.365)
	c.Wedge(soot, v(0.355, 0, 0.54), v(0.05, 0.32, 0.27), 1, 0.08)
	c.Box(brass, v(0.375, 0, 0.51), v(0.03, 0.045, 0.11))
	c.Tube(steel, v(0.1, 0.14, 1.05), v(0.1, 0.14, 1.12), 0.07, 0.07)
}

func hangingLamp(c bake.Builder) {
	// It is seen from below, so it leans the other way from things on the floor.
	c = c.At(0, 0, 0.4).Pitched(-0.3)
	c.Tube(gunmetal, v(0, 0, 0.2), v(0, 0, 0.53), 0.03, 0.03)
	c.Tube(0x2c6858|bake.Glossy, v(0, 0, 0.04), v(0, 0, 0.26), 0.38, 0.09)
	c.Tube(whiteLight, v(0, 0, 0.01), v(0, 0, 0.05), 0.33, 0.33)
	c.Ball(whiteLight, v(0, 0, 0), 0.12)
	c.Halo(0xfff0c0, v(0.1, 0, -0.06), 0.48)
}

func lampPost(c bake.Builder) {
	c.Tube(gunmetal, v(0, 0, 0), v(0, 0, 0.5), 0.18, 0.11)
	c.Tube(gunmetal, v(0, 0, 0.5), v(0, 0, 2.3), 0.075, 0.06)
	c.Tube(gunmetal, v(0, 0, 2.22), v(0, 0, 2.34), 0.08, 0.17)
	c.Tube(0xffe8a0|bake.Glowing, v(0, 0, 2.34), v(0, 0, 2.7), 0.14, 0.22)
	c.Tube(gunmetal, v(0, 0, 2.7), v(0, 0, 2.88), 0.31, 0.05)
	c.Halo(0xffe8a8, v(0.1, 0, 2.48), 0.58)
}

func brazier(c bake.Builder) {
	for i := range 3 {
		leg := c.Yawed(2 * math.Pi * float64(i) / 3)
		leg.Limb(gunmetal, v(0.1, 0, 0.7), v(0.34, 0, 0.04), 0.05, 0.04)
	}
	c.Tube(gunmetal, v(0, 0, 0.6), v(0, 0, 0.9), 0.16, 0.38)
	c.Tube(0xa86830|bake.Glossy, v(0, 0, 0.88), v(0, 0, 0.95), 0.41, 0.41)
}

func tree(c bake.Builder) {
	const bark bake.Paint = 0x74502e
	c.Tube(bark, v(0, 0, 0), v(0, 0, 0.4), 0.38, 0.23)
	c.Limb(bark, v(0, 0, 0.3), v(0, 0.08, 2), 0.24, 0.15)
	c.Limb(bark, v(0, 0, 1.3), v(0.1, -0.7, 2.4), 0.13, 0.07)
	c.Limb(bark, v(0, 0.05, 1.6), v(0.1, 0.8, 2.5), 0.12, 0.07)
	foliage(c.At(0, 0, 2.75), v(0.9, 1.2, 1.05), 0.4, 46)
}

func bush(c bake.Builder) { foliage(c.At(0, 0, 0.28), v(0.35, 0.48, 0.42), 0.2, 22) }

// foliage covers a dome with clumps of leaves, lighter towards the top. It is a duller green
// than any enemy's.
func foliage(c bake.Builder, radii geom.Vec3, clump float64, clumps int) {
	greens := [...]bake.Paint{0x28582c, 0x3a7030, 0x548838, 0x78a040}
	random := rand.New(rand.NewPCG(3, uint64(clumps)))
	c.Egg(greens[0], v(0, 0, 0.3*radii.Z), v(2*radii.X, 2*radii.Y, 1.5*radii.Z))
	for i := range clumps {
		height := (float64(i) + 0.5) / float64(clumps)
		z := 1.35*height - 0.35
		around := geom.Heading(2.4 * float64(i)).Scale(math.Sqrt(1 - z*z))
		size := 2 * clump * (0.75 + 0.5*random.Float64())
		c.Egg(greens[int(height*2.9+random.Float64())], v(math.Abs(around.X)*radii.X, around.Y*radii.Y, z*radii.Z), v(size, size, 0.72*size))
	}
}
