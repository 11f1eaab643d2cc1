package generate

import (
	"fmt"
	"strings"
)

// A point is a cell, or a step between cells. Y runs south.
type point struct{ x, y int }

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y} }
func (p point) times(n int) point  { return point{p.x * n, p.y * n} }
func (p point) steps(q point) int  { return abs(p.x-q.x) + abs(p.y-q.y) }
func (p point) across() point      { return point{-p.y, p.x} }

var sides = []point{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}

func compass(side point) string {
	return map[point]string{{1, 0}: "east", {0, -1}: "north", {-1, 0}: "west", {0, 1}: "south"}[side]
}

func abs(n int) int { return max(n, -n) }

// A canvas is the grid, its two overlays and the legend that they share.
type canvas struct {
	ground, things, lights map[point]rune
	chars                  map[string]rune
	entries                []string
}

func newCanvas() canvas {
	return canvas{ground: map[point]rune{}, things: map[point]rune{}, lights: map[point]rune{}, chars: map[string]rune{}}
}

// define is the character for a legend entry, which it adds if it is new.
func (c *canvas) define(keys string) rune {
	// None of these is in the standard legend. Latin letters with accents follow them.
	const spare = "123456789fijlnpqtuwxzCDFGHIJNQUVZ;_~-%$()[]{}"
	char, ok := c.chars[keys]
	if !ok {
		char = 'À' + rune(len(c.entries)-len(spare))
		if len(c.entries) < len(spare) {
			char = rune(spare[len(c.entries)])
		}
		c.chars[keys], c.entries = char, append(c.entries, keys)
	}
	return char
}

// legend leaves out the entries whose cells have all been drawn over.
func (c *canvas) legend() string {
	used := map[rune]bool{}
	for _, sheet := range []map[point]rune{c.ground, c.things, c.lights} {
		for _, char := range sheet {
			used[char] = true
		}
	}
	text := "[legend]\n"
	for _, keys := range c.entries {
		if char := c.chars[keys]; used[char] {
			text += fmt.Sprintf("%q = { %s }\n", string(char), keys)
		}
	}
	return text
}

func (c *canvas) sheets() string {
	low, high := point{1 << 20, 1 << 20}, point{-1 << 20, -1 << 20}
	for p := range c.ground {
		low, high = point{min(low.x, p.x-1), min(low.y, p.y-1)}, point{max(high.x, p.x+1), max(high.y, p.y+1)}
	}
	draw := func(sheet map[point]rune) string {
		var text strings.Builder
		for y := low.y; y <= high.y; y++ {
			var line []rune
			for x := low.x; x <= high.x; x++ {
				line = append(line, c.shown(sheet, point{x, y}))
			}
			text.WriteString(strings.TrimRight(string(line), " ") + "\n")
		}
		return "'''\n" + text.String() + "'''"
	}
	return fmt.Sprintf("grid = %s\n\n# Things, then lights.\noverlay = [%s, %s]\n", draw(c.ground), draw(c.things), draw(c.lights))
}

// shown draws walls round the open cells on every sheet, as a guide to whoever edits it.
func (c *canvas) shown(sheet map[point]rune, p point) rune {
	if char := sheet[p]; char != 0 {
		return char
	}
	for i := range 9 {
		if c.ground[p] == 0 && c.ground[p.plus(point{i%3 - 1, i/3 - 1})] != 0 {
			return '#'
		}
	}
	return ' '
}
