package looks

import (
	"cellblock/internal/art/bake"
	"cellblock/level/geom"
)

// The paints that many things share.
const (
	soot     bake.Paint = 0x1c1d24
	rubber   bake.Paint = 0x30323c
	gunmetal            = 0x4a5060 | bake.Glossy
	steel               = 0x8d97a8 | bake.Glossy
	chrome              = 0xc8d2e0 | bake.Glossy
	enamel              = 0xf0f2f4 | bake.Glossy
	brass               = 0xf0b830 | bake.Glossy
	signal              = 0xe82418 | bake.Glossy
	olive               = 0x62803a | bake.Glossy
	walnut              = 0xa0582a | bake.Glossy
	skin     bake.Paint = 0xe09a68
	jumpsuit bake.Paint = 0xff7a14

	redLight   = 0xff3020 | bake.Glowing
	amberLight = 0xffb020 | bake.Glowing
	greenLight = 0x40ff70 | bake.Glowing
	cyanLight  = 0x60f0ff | bake.Glowing
	pinkLight  = 0xff50e0 | bake.Glowing
	whiteLight = 0xfff8e0 | bake.Glowing
)

// sides are the signs of Y on a figure's left and on its right.
var sides = [2]float64{1, -1}

func v(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }
