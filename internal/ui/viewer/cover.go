package viewer

import (
	"cellblock/internal/reuse"
)

// A cover is the nearness of the nearest face at each dot of a canvas. The renderer's depths
// would serve, but it lights and smooths what it draws, which at this size costs most of a frame.
type cover struct {
	width, height int
	nearness      []float32 // row by row; 0 where there is no face
}

func (c *cover) reset(width, height int) {
	c.width, c.height, c.nearness = width, height, reuse.Sized(c.nearness, width*height)
	clear(c.nearness)
}

// clockwise is twice the area of a triangle, and negative if it runs counter-clockwise as seen.
func clockwise(a, b, c *dot) float32 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

// firstCentre is the first dot, from 0 to a limit, whose centre is past a position.
func firstCentre(position float32, limit int) int { return min(max(int(position+0.5), 0), limit) }

func (c *cover) add(top, middle, bottom *dot) {
	if middle.y < top.y {
		top, middle = middle, top
	}
	if bottom.y < middle.y {
		middle, bottom = bottom, middle
	}
	if middle.y < top.y {
		top, middle = middle, top
	}
	for row, end := firstCentre(top.y, c.height), firstCentre(bottom.y, c.height); row < end; row++ {
		y, from, to := float32(row)+0.5, top, middle
		if y > middle.y {
			from, to = middle, bottom
		}
		if from.y == to.y {
			continue
		}
		left, right := top.toward(*bottom, (y-top.y)/(bottom.y-top.y)), from.toward(*to, (y-from.y)/(to.y-from.y))
		if right.x < left.x {
			left, right = right, left
		}
		line, slope := c.nearness[row*c.width:], (right.nearness-left.nearness)/(right.x-left.x)
		for x, stop := firstCentre(left.x, c.width), firstCentre(right.x, c.width); x < stop; x++ {
			if nearness := left.nearness + (float32(x)+0.5-left.x)*slope; nearness > line[x] {
				line[x] = nearness
			}
		}
	}
}

// hides wants a dot to be behind the faces at its neighbours too, or those that a line borders would hide it.
func (c *cover) hides(x, y int, nearness float32) bool {
	const slack = 1.001
	behind := func(x, y int) bool { return c.nearness[y*c.width+x] > nearness*slack }
	return behind(x, y) && behind(max(x-1, 0), y) && behind(min(x+1, c.width-1), y) && behind(x, max(y-1, 0)) && behind(x, min(y+1, c.height-1))
}
