package raycaster

import (
	"slices"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// A pane is a slice of a panel that the ray went on past. It is drawn after what lies behind it.
type pane struct {
	slice
	span
	shading
	depth float32
}

// panes holds each column's panes, nearest first.
type panes struct {
	all         []pane
	first, left []int32 // for each column, where its panes begin and where those not yet drawn end
	begun       int32
}

func (p *panes) reset(columns int) {
	p.all, p.begun = slices.Grow(p.all[:0], 4*columns), 0
	p.first, p.left = sized(p.first, columns), sized(p.left, columns)
	clear(p.first)
	clear(p.left)
}

func (p *panes) endColumn(x int) {
	p.first[x], p.left[x] = p.begun, int32(len(p.all))
	p.begun = p.left[x]
}

// drawPanel draws the panel in an opening if it closes the column, and otherwise keeps it for later.
func (c *column) drawPanel(wall *level.Wall, baked *level.Lightmap) {
	index := int(wall.Panel)
	panel, hit := &c.world.Panels[index], c.hit()
	s := span{c.row(panel.Top), c.row(panel.Bottom)}
	if s.top >= s.bottom || panel.Material == nil || !c.world.Covers(index, hit) {
		return
	}
	left, right := panel.A, c.world.Edge(index)
	along := panel.B.Sub(panel.A)
	length, size := along.Len(), geom.Vec2{X: panel.Material.Width, Y: panel.Material.Height}
	distance := hit.Sub(panel.A).Dot(along)/length + c.world.Open[index]*length
	if along.Dot(wall.Along) > 0 { // seen from behind, it must not be mirrored
		left, right, distance = right, left, length-distance
	}
	top := panel.Top
	switch {
	case panel.Hidden: // it must line up with the wall around it
		slid := along.Scale(c.world.Open[index])
		distance, top = -hit.Add(slid).Dot(wall.Along), 0
	case panel.Door:
		size = geom.Vec2{X: length, Y: panel.Top - panel.Bottom}
	}
	face := c.slice(wall, panel.Material, distance/size.X, top, size)

	if panel.Opaque() && s == (span{c.top, c.bottom}) {
		c.drawUpright(c.takeTop(c.bottom), wall, &face, panel.Material.Glow, baked)
		c.noteEdges(s, left, right)
		return
	}
	c.keepPane(s, wall, &face, panel.Material.Glow, baked)
}

// drawMiddle keeps what hangs in a wall's opening for later.
func (c *column) drawMiddle(wall *level.Wall, baked *level.Lightmap) {
	material, top := c.world.Shown(wall, &wall.Middle), c.world.Top(wall, &wall.Middle)
	if s := (span{c.row(top), c.row(top - material.Height)}); s.top < s.bottom {
		texels := c.faceSlice(wall, &wall.Middle, material)
		c.keepPane(s, wall, &texels, material.Glow, baked)
	}
}

func (c *column) keepPane(s span, wall *level.Wall, face *slice, glow float64, baked *level.Lightmap) {
	middle := c.heightAt((s.top + s.bottom) / 2 >> subpixelBits)
	clearness := c.clearness(c.far * c.stretch)
	light := c.lightOn(baked.At(geom.Vec2{X: c.hit().Sub(wall.A).Dot(wall.Along), Y: middle}), c.far, middle, glow)
	c.panes.all = append(c.panes.all, pane{*face, s, shading{light.Times(clearness), c.haze(clearness), 256}, float32(c.far)})
}

// drawPanes draws those of a column's waiting panes that lie beyond a depth, from back to front.
func (r *Renderer) drawPanes(x int, beyond float32) {
	for left := &r.panes.left[x]; *left > r.panes.first[x] && r.panes.all[*left-1].depth > beyond; *left-- {
		p := &r.panes.all[*left-1]
		colors, depths := r.colors[x*r.height:][:r.height], r.depths[x*r.height:][:r.height]
		y, end := p.pixels()
		for p.sample(r.texels, y, end); y < end; y++ {
			covered := min(p.bottom, (y+1)*subpixels) - max(p.top, y*subpixels)
			if depths[y] < p.depth {
				continue
			}
			if texel := r.texels[y].Times(uint64(covered)); texel != 0 {
				if colors[y] = p.over(texel, colors[y]); texel >= texture.Lanes(127)<<48 {
					depths[y] = p.depth
				}
			}
		}
	}
}
