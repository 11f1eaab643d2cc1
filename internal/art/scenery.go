package art

import (
	"math"
	"math/rand/v2"

	"cellblock/level/geom"
)

// lever is a switch on a post: up and red while off, down and green once thrown.
func lever(c clay, on bool) {
	light, throw := redLight, 0.24
	if on {
		light, throw = greenLight, -0.24
	}
	c.wedge(gunmetal, v(0, 0, 0.06), v(0.44, 0.5, 0.12), 0.7, 0.7)
	c.box(brass, v(0, 0, 0.45), v(0.16, 0.2, 0.8))
	for i := range 3 {
		c.at(0, 0, 0.24+0.2*float64(i)).rolled(0.4).box(soot, v(0, 0, 0), v(0.17, 0.22, 0.08))
	}
	c.box(brass, v(0, 0, 1.12), v(0.22, 0.58, 0.68))
	c.box(gunmetal, v(0.04, 0, 1.12), v(0.18, 0.46, 0.56))
	for _, side := range sides {
		c.limb(chrome, v(0.13, side*0.12, 1.12), v(0.28, side*0.12, 1.12+throw), 0.03, 0.03)
	}
	c.limb(light, v(0.28, -0.17, 1.12+throw), v(0.28, 0.17, 1.12+throw), 0.06, 0.06)
	c.lamp(light, v(0, 0, 1.56), 0.13)
}

func barrel(c clay) {
	c.tube(signal, v(0, 0, 0), v(0, 0, 1.06), 0.36, 0.36)
	for _, z := range [...]float64{0, 0.27, 0.75, 1.02} {
		c.tube(0xa01410|glossy, v(0, 0, z), v(0, 0, z+0.055), 0.385, 0.385)
	}
	c.tube(brass, v(0, 0, 0.36), v(0, 0, 0.71), 0.365, 0.365)
	c.wedge(soot, v(0.355, 0, 0.54), v(0.05, 0.32, 0.27), 1, 0.08)
	c.box(brass, v(0.375, 0, 0.51), v(0.03, 0.045, 0.11))
	c.tube(steel, v(0.1, 0.14, 1.05), v(0.1, 0.14, 1.12), 0.07, 0.07)
}

// lampDrop is how far below the ceiling a hanging lamp's origin is, in metres.
const lampDrop = 0.9

func hangingLamp(c clay) {
	// It is seen from below, so it leans the other way from things on the floor.
	c = c.at(0, 0, 0.4).pitched(-0.3)
	c.tube(gunmetal, v(0, 0, 0.2), v(0, 0, 0.53), 0.03, 0.03)
	c.tube(0x2c6858|glossy, v(0, 0, 0.04), v(0, 0, 0.26), 0.38, 0.09)
	c.tube(whiteLight, v(0, 0, 0.01), v(0, 0, 0.05), 0.33, 0.33)
	c.ball(whiteLight, v(0, 0, 0), 0.12)
	c.halo(0xfff0c0, v(0.1, 0, -0.06), 0.48)
}

func lampPost(c clay) {
	c.tube(gunmetal, v(0, 0, 0), v(0, 0, 0.5), 0.18, 0.11)
	c.tube(gunmetal, v(0, 0, 0.5), v(0, 0, 2.3), 0.075, 0.06)
	c.tube(gunmetal, v(0, 0, 2.22), v(0, 0, 2.34), 0.08, 0.17)
	c.tube(0xffe8a0|glowing, v(0, 0, 2.34), v(0, 0, 2.7), 0.14, 0.22)
	c.tube(gunmetal, v(0, 0, 2.7), v(0, 0, 2.88), 0.31, 0.05)
	c.halo(0xffe8a8, v(0.1, 0, 2.48), 0.58)
}

func brazier(c clay) {
	for i := range 3 {
		leg := c.yawed(2 * math.Pi * float64(i) / 3)
		leg.limb(gunmetal, v(0.1, 0, 0.7), v(0.34, 0, 0.04), 0.05, 0.04)
	}
	c.tube(gunmetal, v(0, 0, 0.6), v(0, 0, 0.9), 0.16, 0.38)
	c.tube(0xa86830|glossy, v(0, 0, 0.88), v(0, 0, 0.95), 0.41, 0.41)
}

func tree(c clay) {
	const bark paint = 0x74502e
	c.tube(bark, v(0, 0, 0), v(0, 0, 0.4), 0.38, 0.23)
	c.limb(bark, v(0, 0, 0.3), v(0, 0.08, 2), 0.24, 0.15)
	c.limb(bark, v(0, 0, 1.3), v(0.1, -0.7, 2.4), 0.13, 0.07)
	c.limb(bark, v(0, 0.05, 1.6), v(0.1, 0.8, 2.5), 0.12, 0.07)
	foliage(c.at(0, 0, 2.75), v(0.9, 1.2, 1.05), 0.4, 46)
}

func bush(c clay) { foliage(c.at(0, 0, 0.28), v(0.35, 0.48, 0.42), 0.2, 22) }

// foliage covers a dome with clumps of leaves, lighter towards the top. It is a duller green
// than any enemy's.
func foliage(c clay, radii geom.Vec3, clump float64, clumps int) {
	greens := [...]paint{0x28582c, 0x3a7030, 0x548838, 0x78a040}
	random := rand.New(rand.NewPCG(3, uint64(clumps)))
	c.egg(greens[0], v(0, 0, 0.3*radii.Z), v(2*radii.X, 2*radii.Y, 1.5*radii.Z))
	for i := range clumps {
		height := (float64(i) + 0.5) / float64(clumps)
		z := 1.35*height - 0.35
		around := geom.Heading(2.4 * float64(i)).Scale(math.Sqrt(1 - z*z))
		size := 2 * clump * (0.75 + 0.5*random.Float64())
		c.egg(greens[int(height*2.9+random.Float64())], v(math.Abs(around.X)*radii.X, around.Y*radii.Y, z*radii.Z), v(size, size, 0.72*size))
	}
}
