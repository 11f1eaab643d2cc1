package raycaster

import (
	"cmp"
	"math"
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// placed is a sprite or a model that may be in view.
type placed struct {
	index int
	depth float64
}

func (r *Renderer) backToFront() []placed {
	slices.SortFunc(r.order, func(a, b placed) int {
		return cmp.Or(cmp.Compare(b.depth, a.depth), a.index-b.index)
	})
	return r.order
}

// columnsOf is the range of columns covered by something of a radius at a local point.
func (r *Renderer) columnsOf(local geom.Vec3, radius float64) (first, end int) {
	x, _ := r.screen(local)
	half := radius * r.focal / local.Z
	return centres(x-half, x+half, r.width)
}

func (r *Renderer) drawSprites(sprites []Sprite) {
	r.order = slices.Grow(r.order[:0], len(sprites))
	for i := range sprites {
		sprite := &sprites[i]
		if local := r.local(sprite.At); local.Z > nearest && sprite.Texture != nil {
			// It is tested a little nearer than it stands, or a wall beside it would cut into it.
			depth := local.Z - min(sprite.Width/2, 0.35, local.Z/2)
			if first, end := r.columnsOf(local, sprite.Width/2); !r.hidden(first, end, depth) {
				r.order = append(r.order, placed{i, depth})
			}
		}
	}
	for _, p := range r.backToFront() {
		r.drawSprite(&sprites[p.index], float32(p.depth))
	}
}

func (r *Renderer) drawSprite(sprite *Sprite, depth float32) {
	local := r.local(sprite.At)
	width, height := sprite.Width*r.focal/local.Z, sprite.Height*r.focal/local.Z
	middle, foot := r.screen(local)
	left, top := middle-width/2, foot-height
	firstRow, endRow := centres(top, foot, r.height)
	x, end := r.columnsOf(local, sprite.Width/2)
	// A sprite behind a parapet must not be asked for its texels, which may have to be baked.
	for x < end && !slices.ContainsFunc(r.depths[x*r.height:][firstRow:endRow], func(d float32) bool { return d >= depth }) {
		x++
	}
	if x == end {
		return
	}
	own := r.strips.all[0] // whose memory this goroutine may use
	shading := r.shade(sprite.At, sprite.Style)
	// Sprites are filtered less than walls: a far figure is better a little rough than a smudge.
	texels := sprite.Texture.Filter(float32(0.6/width), float32(0.6/height))
	insetU, insetV := texels.Inset()
	perRow := (1 - 2*insetV) / height
	v, dv := texture.At(insetV+(float64(firstRow)+0.5-top)*perRow), texture.At(perRow)
	for ; x < end; x++ {
		if r.rays[x].Depth < float64(depth) {
			continue
		}
		own.drawPanes(x, depth)
		share := (float64(x) + 0.5 - left) / width
		if sprite.Mirrored {
			share = 1 - share
		}
		column := own.texels[firstRow:endRow]
		texels.Column(column, texture.At(within(share, insetU, 1-insetU)), v, dv)
		colors, depths := r.colors[x*r.height:][firstRow:endRow], r.depths[x*r.height:][firstRow:endRow]
		for y, texel := range column {
			if texel != 0 && depths[y] >= depth {
				colors[y] = shading.over(texel, colors[y])
			}
		}
	}
}

func (r *Renderer) drawShadows(scene *Scene) {
	for i := range scene.Sprites {
		r.drawShadow(scene.Sprites[i].At, &scene.Sprites[i].Style)
	}
	for i := range scene.Models {
		r.drawShadow(scene.Models[i].Transform.Origin, &scene.Models[i].Style)
	}
}

// drawShadow darkens the floor under a point, which seats a figure on the ground.
func (r *Renderer) drawShadow(p geom.Vec3, style *Style) {
	const darkest = 150 // out of 256
	radius, local := style.Shadow, r.local(p)
	if radius <= 0 || local.Z <= radius+nearest {
		return
	}
	first, end := r.columnsOf(local, radius*1.5)
	if r.hidden(first, end, local.Z-radius) {
		return
	}
	sector := r.world.SectorAt(p.XY())
	if sector == level.None || r.world.Floor(sector) >= r.eye.Z {
		return
	}
	drop := r.eye.Z - r.world.Floor(sector)
	strength := darkest * within(1-style.Fade, 0, 1)
	for y, stop := centres(r.horizon+drop*r.focal/(local.Z+radius), r.horizon+drop*r.focal/(local.Z-radius), r.height); y < stop; y++ {
		depth := drop * r.rowDepth[y]
		for x := first; x < end; x++ {
			across, along := (float64(x)+0.5-r.middle)*depth/r.focal-local.X, depth-local.Z
			inside := 1 - (across*across+along*along)/(radius*radius)
			if at := x*r.height + y; inside > 0 && math.Abs(float64(r.depths[at])-depth) < 0.02*depth {
				r.colors[at] = r.colors[at].Lanes().Times(uint64(256-strength*within(1.5*inside, 0, 1))).Color() | 0xff000000
			}
		}
	}
}
