package looks

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"cellblock/internal/art"
	"cellblock/internal/art/bake"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// flames are the pictures of light and fire, which are painted flat rather than baked.
type flames struct {
	tracer, bolt, slug, warning, hot, rail, mend, smoke, beam *texture.Texture
	flash                                                     *texture.Texture
	sparks, blood, deflect                                    [4]*texture.Texture
	explosion                                                 [8]*texture.Texture
	exit, blaze                                               art.Picture
}

func newFlames() *flames {
	f := &flames{
		tracer: orb(0xffd060), bolt: orb(0xff30d8), slug: orb(0x20e8ff), warning: orb(0xff2010),
		hot: orb(0xffffff), rail: orb(railLight), mend: orb(greenLight),
		smoke: painted(16, 16, func(p geom.Vec2) texture.Color {
			return bake.Paint(0xb0a8a0).Tint(0.75 * art.Smooth(0.95, 0.35, p.Len()))
		}),
		beam: painted(16, 32, beam), flash: painted(128, 128, flash),
		exit:  art.Picture{Texture: painted(128, 128, exit), Width: 2, Height: 2.7, Up: -0.05},
		blaze: art.Picture{Texture: painted(64, 64, blaze), Width: 1.05, Height: 1.1, Up: 0.86},
	}
	for i := range f.sparks {
		age := float64(i) / float64(len(f.sparks)-1)
		f.sparks[i], f.blood[i], f.deflect[i] = burst(0xffb830, age), burst(0xe81818, age), burst(0x90e0ff, age)
	}
	for i := range f.explosion {
		f.explosion[i] = fireball(float64(i) / float64(len(f.explosion)-1))
	}
	return f
}

// prepare paints those that a fight will soon need.
func (f *flames) prepare() {
	for _, t := range slices.Concat([]*texture.Texture{f.flash}, f.sparks[:], f.blood[:], f.explosion[:]) {
		t.Prepare()
	}
}

// painted makes a texture from the colour of each point, with X and Y from -1 to 1 and Y up. The
// painting waits until it is needed.
func painted(width, height int, color func(geom.Vec2) texture.Color) *texture.Texture {
	return texture.Deferred(image.Pt(width, height), false, func() image.Image {
		picture := texture.NewImage(width, height)
		for i := range picture.Pixels {
			picture.Pixels[i] = color(geom.Vec2{X: float64(2*(i%width)+1)/float64(width) - 1, Y: 1 - float64(2*(i/width)+1)/float64(height)})
		}
		return picture
	})
}

// radiant is light of a colour at a strength: a glow when weak, solid at 1, white-hot at 2.
func radiant(p bake.Paint, strength float64) texture.Color {
	solid := art.Clamp(strength)
	return art.Premultiplied(p.RGB().Lerp(v(1, 1, 1), art.Smooth(1, 2, strength)).Scale(solid), solid*solid)
}

func orb(p bake.Paint) *texture.Texture {
	return painted(32, 32, func(at geom.Vec2) texture.Color {
		return radiant(p, art.Smooth(0.98, 0.4, at.Len())+art.Smooth(0.48, 0.15, at.Len()))
	})
}

func beam(p geom.Vec2) texture.Color {
	return radiant(cyanLight, 1.8*art.Smooth(1, 0, math.Abs(p.X))*art.Smooth(1, -0.6, p.Y)*art.Smooth(-1, -0.9, p.Y))
}

// fire is the colour of a heat: smoke at 0, then red, orange, yellow, and white at 1.
func fire(heat float64) geom.Vec3 {
	ramp := [...]bake.Paint{0x484248, 0x8a2414, 0xf05010, 0xffa018, 0xffe860, 0xffffe8}
	at := art.Clamp(heat) * float64(len(ramp)-1)
	i := min(int(at), len(ramp)-2)
	return ramp[i].RGB().Lerp(ramp[i+1].RGB(), at-float64(i))
}

// turbulence is a smooth, irregular push of up to about 1 in each direction.
func turbulence(p geom.Vec2) geom.Vec2 {
	return geom.Vec2{
		X: 0.6*math.Sin(7*p.Y+2*math.Sin(5*p.X)) + 0.4*math.Sin(17*p.Y+11*p.X),
		Y: 0.6*math.Sin(8*p.X+2*math.Sin(6*p.Y+1)) + 0.4*math.Sin(19*p.X-9*p.Y),
	}
}

// burning is fire of some heat with a crisp edge, where inside falls to 0, in a glow.
func burning(inside, heat, glow float64) texture.Color {
	alpha := art.Smooth(0, 0.12, inside)
	return art.Premultiplied(fire(heat).Scale(alpha), alpha).Over(radiant(0xff8020, glow))
}

// blaze is the fire in a brazier: three tongues, the middle one tallest.
func blaze(p geom.Vec2) texture.Color {
	up := (p.Y + 0.85) / 1.75
	x := p.X + 0.13*up*math.Sin(9*up)
	tongue := func(middle, width, height float64) float64 {
		return 1 - up/height - math.Pow(math.Abs(x-middle)/width, 1.5)
	}
	inside := min(max(tongue(0, 0.5, 1), 0.7*tongue(-0.38, 0.32, 0.62), 0.7*tongue(0.4, 0.3, 0.72)), 12*up)
	return burning(inside, 0.4+0.85*inside, 0.45*art.Smooth(1, 0.2, p.Len())*art.Smooth(0, 0.1, up))
}

// flash is the star of fire at a muzzle.
func flash(p geom.Vec2) texture.Color {
	angle := p.Add(turbulence(p).Scale(0.035)).Angle()
	spike := 1 - math.Abs(math.Sin(4.5*angle+0.6))
	inside := 1 - p.Len()/(0.52+0.05*math.Sin(2*angle)+spike*(0.27+0.14*math.Sin(4*angle)))
	return burning(inside, 0.42+1.15*inside, 0.5*art.Smooth(1, 0.3, p.Len()))
}

// burst is a star that breaks into flying drops as its age goes from 0 to 1.
func burst(color bake.Paint, age float64) *texture.Texture {
	const drops = 7
	return painted(32, 32, func(p geom.Vec2) texture.Color {
		strength := 2 * (1 - age) * art.Smooth(0.62-0.5*age, 0.05, p.Len())
		for i := range drops {
			heading, speed := geom.Heading(2.4*float64(i)), 1-0.13*float64(i*3%4)
			off := p.Add(geom.Vec2{Y: 0.12 * age * age}).Sub(heading.Scale(speed * (0.4 + 0.34*age)))
			streak := math.Hypot(off.Dot(heading)*(0.4+0.5*age), off.Cross(heading))
			strength = max(strength, (1.6-0.6*age)*art.Smooth(0.17, 0.04, streak))
		}
		return radiant(color, strength)
	})
}

// fireball is a heap of billows that swell, rise and cool to smoke as its age goes from 0 to 1.
func fireball(age float64) *texture.Texture {
	type billow struct {
		at           geom.Vec2
		radius, heat float64
	}
	var billows [18]billow
	random, swell := rand.New(rand.NewPCG(5, 8)), 0.5+0.5*math.Sqrt(age)
	for i := range billows {
		out := math.Sqrt(1 - float64(i+1)/float64(len(billows)))
		billows[i] = billow{
			at:     geom.Heading(2.4 * float64(i)).Scale(0.62 * out * swell).Add(geom.Vec2{Y: 0.06 * age}),
			radius: (0.24 + 0.1*random.Float64()) * swell * (1 - 0.35*art.Smooth(0.6, 1, age)),
			heat:   1.3 - 0.6*out*out - 1.05*age + 0.2*random.Float64(),
		}
	}
	return painted(64, 64, func(p geom.Vec2) texture.Color {
		color := radiant(0xff7018, 0.7*(1-age)*art.Smooth(1, 0.3, p.Len()))
		swirl := turbulence(p.Scale(1 / swell))
		p = p.Add(swirl.Scale(0.055))
		for _, b := range billows {
			if off := p.Sub(b.at).Scale(1 / b.radius); off.Dot(off) < 1 {
				alpha := art.Smooth(1, 0.7-0.4*age, off.Len())
				color = art.Premultiplied(fire(b.heat-0.14*off.Dot(off)+0.07*off.Y+0.09*swirl.X*swirl.Y).Scale(alpha), alpha).Over(color)
			}
		}
		return color
	})
}

// exit is a green sign over a white arrow, which points down into a ring. No enemy has that shape.
func exit(p geom.Vec2) texture.Color {
	word := [...]string{
		"###.#.#.#.###",
		"#...#.#.#..#.",
		"##...#..#..#.",
		"#...#.#.#..#.",
		"###.#.#.#..#.",
	}
	across := math.Abs(p.X)
	if p.Y > 0.375 && p.Y < 0.97 && across < 0.97 {
		column, row := int(math.Floor(p.X*8+6.5)), int(math.Floor((0.906-p.Y)*32/3))
		if row >= 0 && row < len(word) && column >= 0 && column < len(word[0]) && word[row][column] == '#' {
			return texture.RGB(0xffffff)
		}
		return texture.RGB(0x00a838)
	}
	stem := art.Smooth(0.23, 0.2, across) * art.Smooth(0.3, 0.27, p.Y) * art.Smooth(-0.2, -0.17, p.Y)
	head := art.Smooth(0, 0.03, p.Y+0.72-0.85*across) * art.Smooth(-0.1, -0.13, p.Y)
	ring := math.Hypot(p.X/0.9, (p.Y+0.88)/0.09)
	glow := 0.3 * art.Smooth(0.9, 0.3, across) * art.Smooth(0.2, -0.8, p.Y) * art.Smooth(-0.97, -0.85, p.Y)
	light := radiant(0x30ff68, max(glow, 1.4*art.Smooth(1.1, 0.9, ring)*art.Smooth(0.4, 0.7, ring)))
	return bake.Paint(0xffffff).Tint(max(stem, head)).Over(light)
}
