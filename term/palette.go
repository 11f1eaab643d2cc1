package term

import (
	"math"
	"sync"
)

const (
	kLo    = 15
	kHi    = 35
	kDull  = 80
	kG256  = 80
	kSat   = 150
	kCW    = 50
	kLoss  = 100
	kG16   = 80
	kSat16 = 150
	kCW16  = 50
	kGrain = 5
	kGM    = 90
	kTop   = 190
	kEdge  = 50
)

// A tone is a colour as brightness and two opposing chromas, all on the scale of 0..255.
type tone struct{ light, red, blue float32 }

func toneOf(r, g, b float32) tone {
	return tone{0.3*r + 0.55*g + 0.15*b, 0.8 * (r - g), 0.7 * (b - (r+g)/2)}
}

func (i ink) tone() tone { return toneOf(float32(i>>16&0xff), float32(i>>8&0xff), float32(i&0xff)) }

func (t tone) chroma() float32 { return float32(math.Sqrt(float64(t.red*t.red + t.blue*t.blue))) }

func (t tone) mix(u tone, share float32) tone {
	return tone{t.light + (u.light-t.light)*share, t.red + (u.red-t.red)*share, t.blue + (u.blue-t.blue)*share}
}

// A grade adapts a picture to a poor palette, which has few dark colours and no dull ones.
type grade struct {
	gamma      float64 // below 1 lifts the shadows
	saturation float32
	hue        float32 // how much a wrong hue matters, where wrong brightness is 1
	strength   float32 // and the right hue, too strong or too weak
}

// A target is a graded colour, ready to be matched.
type target struct {
	tone
	chroma float32
	*grade
}

func (t *target) miss(c tone, chroma float32) float32 {
	light, red, blue, strength := t.light-c.light, t.red-c.red, t.blue-c.blue, t.chroma-chroma
	return light*light + t.hue*(red*red+blue*blue) + (t.strength-t.hue)*strength*strength
}

// tabulate calls match for every colour of so many bits a channel, in the order of tableIndex.
func (g *grade) tabulate(bits int, match func(t *target)) {
	var gain [256]float32
	for light := range gain {
		gain[light] = float32(math.Pow((float64(light)+4)/259, g.gamma-1))
	}
	last := 1<<bits - 1
	level := func(i int) float32 { return float32(i&last) * 255 / float32(last) }
	t := target{grade: g}
	for i := range 1 << (3 * bits) {
		c := toneOf(level(i>>(2*bits)), level(i>>bits), level(i))
		lift := gain[int(c.light)]
		t.tone = tone{c.light * lift, c.red * lift, c.blue * lift}
		chroma := t.tone.chroma()
		vivid := min(max((chroma/(t.light+20)*100-float32(kLo))/float32(kHi-kLo), 0), 1)
		boost := 1 + (float32(kDull)/100+(g.saturation-float32(kDull)/100)*vivid-1)*max(1-chroma/160, 0)
		t.red, t.blue, t.chroma = t.red*boost, t.blue*boost, chroma*boost
		match(&t)
	}
}

func tableIndex(c Color, bits int) int {
	drop, mask := 8-bits, Color(1<<bits-1)
	return int(c>>(16+drop)&mask<<(2*bits) | c>>(8+drop)&mask<<bits | c>>drop&mask)
}

type swatchTone struct {
	tone
	chroma float32
}

// palette is xterm's 256 colours. The first 16 differ between terminals; these are typical.
var palette = func() [256]ink {
	p := [256]ink{
		0x000000, 0xb81818, 0x18a818, 0xb88818, 0x1828c0, 0xa828a8, 0x18a8a8, 0xc0c0c0,
		0x686868, 0xff5050, 0x50f850, 0xffff50, 0x5868ff, 0xff50ff, 0x50ffff, 0xffffff,
	}
	cube := [6]ink{0, 95, 135, 175, 215, 255}
	for i := range 216 {
		p[16+i] = cube[i/36]<<16 | cube[i/6%6]<<8 | cube[i%6]
	}
	for i := range 24 {
		p[232+i] = ink(8+10*i) * 0x010101
	}
	for i := range p {
		p[i] |= ink(i) << 24
	}
	return p
}()

var nearest256 = sync.OnceValue(func() []uint8 {
	g := grade{float64(kG256) / 100, float32(kSat) / 100, float32(kLoss) / 100, float32(kCW) / 100}
	var tones [256]swatchTone
	for i, c := range palette {
		tones[i] = swatchTone{c.tone(), c.tone().chroma()}
	}
	table := make([]uint8, 0, 1<<18)
	g.tabulate(6, func(t *target) {
		best, least := 0, float32(math.MaxFloat32)
		for i := 16; i < 256; i++ {
			if miss := t.miss(tones[i].tone, tones[i].chroma); miss < least {
				best, least = i, miss
			}
		}
		table = append(table, uint8(best))
	})
	return table
})

// A blend is two of the 16 colours and how many quarters of the cell take the foreground.
type blend struct{ fg, bg, quarters uint8 }

func blends16(most uint8) []blend {
	g := grade{float64(kG16) / 100, float32(kSat16) / 100, float32(kLoss) / 100, float32(kCW16) / 100}
	type option struct {
		blend
		swatchTone
		grain float32
	}
	var options []option
	for fg := range uint8(16) {
		a := palette[fg].tone()
		options = append(options, option{blend{fg, 0, 4}, swatchTone{a, a.chroma()}, 0})
		for bg := range min(fg, 8) {
			b := palette[bg].tone()
			apart := (&target{b, b.chroma(), &g}).miss(a, a.chroma())
			for q := uint8(1); q <= most; q++ {
				c := b.mix(a, float32(q)/4)
				options = append(options, option{blend{fg, bg, q}, swatchTone{c, c.chroma()}, apart * float32(kGrain) / 400})
			}
		}
	}
	table := make([]blend, 0, 1<<15)
	g.tabulate(5, func(t *target) {
		best, least := 0, float32(math.MaxFloat32)
		for i := range options {
			if miss := t.miss(options[i].tone, options[i].chroma) + options[i].grain; miss < least {
				best, least = i, miss
			}
		}
		table = append(table, options[best].blend)
	})
	return table
}

var (
	nearest16 = sync.OnceValue(func() []blend { return blends16(0) })
	blended16 = sync.OnceValue(func() []blend { return blends16(3) })
)
