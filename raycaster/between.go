package raycaster

import (
	"cellblock/internal/reuse"
	"cellblock/level/texture"
)

// Every column's ray is cast, so the edges of surfaces are always where they belong. Shading is
// most of the cost, though, and floors, ceilings and skies are mostly smooth from side to side. So
// where the finished columns to either side show the same surface in nearly the same colours, a
// column takes their mean, and it is shaded only where they differ.

// block is how many rows are compared at a time. A slanting line that falls between the two columns
// in one row crosses one of them in another, so it is not lost.
const block = 8

// tolerance is by how much, out of 255, the columns at a gap to either side may differ and still be
// blended. The wider the angle between them, the more a small difference may hide.
func (r *Renderer) tolerance(gap int) int {
	if r.Hurry {
		return int(0.45 * r.focal / float64(gap))
	}
	return int(0.2 * r.focal / float64(gap))
}

// leastTolerance is that below which too few rows are blended to repay comparing them.
const leastTolerance = 7

// largeFocal is the focal length, in pixels, from which a picture counts as large: about 250 wide.
const largeFocal = 150

// filter picks a texture's sizes for a pixel's footprint. In a large picture the line where one size
// gives way to the next is too fine to be worth hiding.
func (r *Renderer) filter(t *texture.Texture, du, dv float32) texture.Filter {
	if r.Exact || r.focal < largeFocal && !r.Hurry {
		return t.Filter(du, dv)
	}
	return t.Level(du, dv).Filter()
}

// blendBetween draws a span whose depths have been set, calling shade for the rows that cannot be
// blended.
func (c *column) blendBetween(s span, shade func(first, end int)) {
	others := c.saveEnds(s)
	first, end := s.pixels()
	done := first
	if c.gap > 0 && end-first > 2 {
		left, right := (c.x-c.gap)*c.height, (c.x+c.gap)*c.height
		top, bottom := c.sharedRows(s, c.Renderer.depths[left:], c.Renderer.depths[right:])
		a, b := c.Renderer.colors[left:][:bottom], c.Renderer.colors[right:][:bottom]
		// The neighbours' last pixels are mixed with what lies beyond. The next ones can stand in for
		// them, but in the smallest pictures that would leave a dotted line.
		tolerance, fringe := c.tolerance(c.gap), 0
		if c.focal >= largeFocal/2 {
			fringe = 2 * c.gap
		}
		for y := top; y < bottom; {
			stop := min(y&^(block-1)+block, bottom)
			if blend(c.colors[y:stop], a[y:stop], b[y:stop], tolerance) {
				if y == top && top-first <= fringe {
					reuse.Fill(c.colors[first:top], c.colors[top])
				} else if y > done {
					shade(done, y)
				}
				done = stop
			}
			y = stop
		}
		if done == bottom && top < bottom && end-bottom <= fringe {
			reuse.Fill(c.colors[bottom:end], c.colors[bottom-1])
			done = end
		}
	}
	if done < end {
		shade(done, end)
	}
	c.shareEnds(s, others)
}

// sharedRows is the whole rows of a span in which two other columns are at this one's depth. A column sees
// a surface through one opening, so only the ends need testing.
func (c *column) sharedRows(s span, left, right []float32) (top, bottom int) {
	shared := func(y int) bool { return left[y] == c.depths[y] && right[y] == c.depths[y] }
	top, bottom = (s.top+subpixels-1)>>subpixelBits, s.bottom>>subpixelBits
	for top < bottom && !shared(top) {
		top++
	}
	for top < bottom && !shared(bottom-1) {
		bottom--
	}
	return top, bottom
}

// blend sets dst to the mean of a and b, unless their red or green differ by more than a tolerance.
func blend(dst, a, b []texture.Color, tolerance int) bool {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		p, q := a[i], b[i]
		red, green := int(uint8(p>>16))-int(uint8(q>>16)), int(uint8(p>>8))-int(uint8(q>>8))
		if uint(red+tolerance) > uint(2*tolerance) || uint(green+tolerance) > uint(2*tolerance) {
			return false
		}
		dst[i] = p&q + (p^q)&0xfefefefe>>1 // no carry passes from one channel to the next
	}
	return true
}
