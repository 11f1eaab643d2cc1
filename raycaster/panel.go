package raycaster

import (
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

// drawPanel draws the panel in an opening if it closes the column, and otherwise keeps it for later.
func (c *column) drawPanel(wall *level.Wall) {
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
		c.drawUpright(c.takeTop(c.bottom), wall, &face, panel.Material.Glow)
		c.noteEdges(s, left, right)
		return
	}
	c.keepPane(s, wall, &face, panel.Material.Glow)
}

// drawMiddle keeps what hangs in a wall's opening for later.
func (c *column) drawMiddle(wall *level.Wall) {
	material, top := c.world.Shown(wall, &wall.Middle), c.world.Top(wall, &wall.Middle)
	if s := (span{c.row(top), c.row(top - material.Height)}); s.top < s.bottom {
		texels := c.faceSlice(wall, &wall.Middle, material)
		c.keepPane(s, wall, &texels, material.Glow)
	}
}

func (c *column) keepPane(s span, wall *level.Wall, face *slice, glow float64) {
	middle := c.heightAt((s.top + s.bottom) / 2 >> subpixelBits)
	clearness := c.clearness(c.far * c.stretch)
	light := c.lightOn(c.wallLight().At(geom.Vec2{X: c.hit().Sub(wall.A).Dot(wall.Along), Y: middle}), c.far, middle, glow)
	// At the eye a handrail would be a slab across the view, so within arm's reach a pane fades.
	const reach, faintest = 1.2, 0.25 // metres; opacity
	near := c.far * c.stretch / reach
	opacity := uint64(int(256 * within(near*near, faintest, 1)))
	shade := shading{light.Times(clearness).Times(opacity), c.haze(clearness).Times(opacity), opacity}
	c.strip.panes = append(c.strip.panes, pane{*face, s, shade, float32(c.far)})
}

// drawPanes draws those of a column's waiting panes that lie beyond a depth, from back to front.
func (s *strip) drawPanes(x int, beyond float32) {
	waiting := s.Renderer.panes[x]
	for ; len(waiting) > 0 && waiting[len(waiting)-1].depth > beyond; waiting = waiting[:len(waiting)-1] {
		if p := &waiting[len(waiting)-1]; !p.texels.Clear(p.u) {
			p.draw(s.colors[x*s.height:][:s.height], s.depths[x*s.height:][:s.height], s.texels)
		}
	}
	s.Renderer.panes[x] = waiting
}

func (p *pane) draw(colors []texture.Color, depths []float32, texels []texture.Lanes) {
	first, end := p.pixels()
	p.sample(texels, first, end)
	texels[first] = texels[first].Times(p.covered(first))
	if end-1 > first {
		texels[end-1] = texels[end-1].Times(p.covered(end - 1))
	}
	colors, depths, texels = colors[first:end], depths[first:end], texels[first:end]
	for y, texel := range texels {
		if texel == 0 || depths[y] < p.depth {
			continue
		}
		colors[y] = p.over(texel, colors[y])
		if texel >= texture.Lanes(127)<<48 {
			depths[y] = p.depth
		}
	}
}
