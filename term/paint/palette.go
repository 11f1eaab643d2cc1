package paint

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

// palette is xterm's 256 colours. The first 16 differ between terminals; these are typical.
var palette = func() [256]Ink {
	p := [256]Ink{
		0x000000, 0xb81818, 0x18a818, 0xb88818, 0x1828c0, 0xa828a8, 0x18a8a8, 0xc0c0c0,
		0x686868, 0xff5050, 0x50f850, 0xffff50, 0x5868ff, 0xff50ff, 0x50ffff, 0xffffff,
	}
	cube := [6]Ink{0, 95, 135, 175, 215, 255}
	for i := range 216 {
		p[firstCube+i] = cube[i/36]<<16 | cube[i/6%6]<<8 | cube[i%6]
	}
	for i := range 24 {
		p[firstGrey+i] = Ink(8+10*i) * 0x010101
	}
	for i := range p {
		p[i] |= Ink(i) << 24
	}
	return p
}()

const firstCube, firstGrey = 16, 232

// grey256 is the grey nearest to a brightness, which may be out of range.
func grey256(light int) Ink {
	switch {
	case light < 4:
		return palette[firstCube]
	case light > 246:
		return palette[firstGrey-1]
	}
	return palette[firstGrey+min((light-3)/10, 23)]
}

func luma(c Color) int { return int(77*(c>>16&0xff)+140*(c>>8&0xff)+39*(c&0xff)) >> 8 }

// A tone is a colour as brightness and two opposing chromas, all on the scale of 0..255.
type tone struct{ light, red, blue float32 }

// toneOf takes how far red and blue are above green.
func toneOf(light, red, blue int) tone {
	return tone{float32(light), 0.8 * float32(red), 0.7*float32(blue) - 0.35*float32(red)}
}

func (i Ink) tone() tone {
	green := int(i >> 8 & 0xff)
	return toneOf(luma(i.RGB()), int(i>>16&0xff)-green, int(i&0xff)-green)
}

func (t tone) mix(u tone, share float32) tone {
	return tone{t.light + (u.light-t.light)*share, t.red + (u.red-t.red)*share, t.blue + (u.blue-t.blue)*share}
}

func (t tone) chromaError(u tone) float32 {
	return (t.red-u.red)*(t.red-u.red) + (t.blue-u.blue)*(t.blue-u.blue)
}

// adjustChroma makes a dull colour greyer and a dark vivid one stronger. Palettes have neither, and a
// surface looks better all grey or all coloured than flecked with both.
func (t tone) adjustChroma() tone {
	ramp := func(v, from, to float32) float32 { return min(max((v-from)/(to-from), 0), 1) }
	chroma := float32(math.Sqrt(float64(t.chromaError(tone{}))))
	const enough = 70 // about the chroma of a palette's darkest colours
	vivid, dark := ramp(chroma/(t.light+20), 0.18, 0.4), ramp(t.light, 150, 80)
	gain := 1 + dark*(min(0.5+2.8*vivid, max(enough/(chroma+1), 1))-1)
	return tone{t.light, t.red * gain, t.blue * gain}
}

// Tables of colours go by brightness and two chromas, whose steps are finest near grey.
const (
	lightSteps  = 32
	chromaSteps = 31
)

func chromaOfStep(step int) int {
	k := step - chromaSteps/2
	return k * (3 + max(k, -k)*9/10)
}

var stepOfChroma = func() (steps [512]uint8) {
	step := 0
	for i := range steps {
		if step+1 < chromaSteps && 2*(i-255) > chromaOfStep(step)+chromaOfStep(step+1) {
			step++
		}
		steps[i] = uint8(step)
	}
	return steps
}()

// shadowCurve brightens the shadows, where palettes are poorest.
var shadowCurve = func() (curve [256]uint8) {
	for i := range curve {
		curve[i] = uint8(math.Round(255 * math.Pow(float64(i)/255, 0.91)))
	}
	return curve
}()

// brightness is the luma that a palette should show a colour at.
func brightness(c Color) int { return int(shadowCurve[uint8(luma(c))]) }

// tableIndex is where a colour is found in a table, and its brightness.
func tableIndex(c Color) (index, light int) {
	red, green, blue := int(c>>16&0xff), int(c>>8&0xff), int(c&0xff)
	light = brightness(c)
	return (int(stepOfChroma[255+red-green])*chromaSteps+int(stepOfChroma[255+blue-green]))*lightSteps + light*lightSteps/256, light
}

// A blend is a foreground over some quarters of a background, as a shade character draws it.
type blend struct{ fg, bg, quarters uint8 }

// An option is a blend that a table may choose, at any brightness from its own up to lightest.
type option struct {
	blend
	tone
	lightest float32
	penalty  float32
}

func (o *option) relError(want tone, chromaWeight float32) float32 {
	off := want.light - o.light
	if off > 0 {
		off = max(want.light-o.lightest, 0)
	}
	return off*off + chromaWeight*want.chromaError(o.tone) + o.penalty
}

func solid(index int) option {
	t := palette[index].tone()
	return option{blend{uint8(index), 0, 4}, t, t.light, 0}
}

// tabulate finds the best option for each place, by its brightness and its adjusted, weighted chroma.
func tabulate(options []option, chromaWeight float32, adjust func(tone) tone) []blend {
	byRed := func(o option, red float32) int { return cmp.Compare(o.red, red) }
	slices.SortStableFunc(options, func(a, b option) int { return byRed(a, b.red) })
	table := make([]blend, chromaSteps*chromaSteps*lightSteps)
	best, before := &options[0], tone{light: -1}
	for i := range table {
		red, blue := chromaOfStep(i/lightSteps/chromaSteps), chromaOfStep(i/lightSteps%chromaSteps)
		// Most places are too dark or too light for their chroma, and repeat the nearest that is not.
		const slack = 16
		darkest := (77*red+39*blue)/256 - min(red, blue, 0) - slack
		lightest := (77*red+39*blue)/256 - max(red, blue, 0) + 255 + slack
		if want := toneOf(max(min((2*(i%lightSteps)+1)*128/lightSteps, lightest), darkest), red, blue); want != before {
			before, want = want, adjust(want)
			// The last place's best is nearly as good here, which leaves few reds worth trying.
			least := best.relError(want, chromaWeight)
			reach := float32(math.Sqrt(float64(least / chromaWeight)))
			n, _ := slices.BinarySearchFunc(options, want.red-reach, byRed)
			for ; n < len(options) && options[n].red < want.red+reach; n++ {
				if relError := options[n].relError(want, chromaWeight); relError < least {
					best, least = &options[n], relError
				}
			}
		}
		table[i] = best.blend
	}
	return table
}

// options256 lists the colour cube, and anyGrey for the greys, which are chosen later and finely.
func options256() []option {
	options := []option{{blend: blend{anyGrey, 0, 4}, lightest: 255}}
	for i := firstCube; i < firstGrey; i++ {
		options = append(options, solid(i))
	}
	return options
}

const anyGrey = 0

var solids256 = sync.OnceValue(func() []blend { return tabulate(options256(), 0.6, tone.adjustChroma) })

// tints256 makes the dark and the dull colours, which the palette lacks, of a colour over any grey.
var tints256 = sync.OnceValue(func() []blend {
	options := options256()
	for _, tint := range options[1:] {
		strength := tint.chromaError(tone{})
		if strength == 0 || strength > 130*130 {
			continue
		}
		// A blend costs a cell its two pixels, and its pattern shows if its colours lie far apart.
		penalty := 50 + strength/50
		darkest, lightest := tone{light: max(tint.light-70, 0)}, tone{light: min(tint.light+35, 255)}
		for quarters := uint8(1); quarters < 4; quarters++ {
			share := float32(quarters) / 4
			options = append(options, option{blend{tint.fg, anyGrey, quarters}, darkest.mix(tint.tone, share), lightest.mix(tint.tone, share).light, penalty})
		}
	}
	// A quarter of a colour is the least that there is, so the dullest get a little more than is due.
	return tabulate(options, 1, func(t tone) tone { return tone{t.light, 1.2 * t.red, 1.2 * t.blue} })
})

func options16() (options []option) {
	for i := range 16 {
		options = append(options, solid(i))
	}
	return options
}

var solids16 = sync.OnceValue(func() []blend { return tabulate(options16(), 1.5, tone.adjustChroma) })

// blends16 has only the first eight as backgrounds, as the Linux console does.
var blends16 = sync.OnceValue(func() []blend {
	options := options16()
	for _, fg := range options[:16] {
		for _, bg := range options[:min(fg.fg, 8)] {
			grain := fg.relError(bg.tone, 1) / 80
			for quarters := uint8(1); quarters < 4; quarters++ {
				t := bg.mix(fg.tone, float32(quarters)/4)
				options = append(options, option{blend{fg.fg, bg.fg, quarters}, t, t.light, grain})
			}
		}
	}
	return tabulate(options, 0.6, tone.adjustChroma)
})
