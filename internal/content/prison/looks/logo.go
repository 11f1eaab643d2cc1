package looks

import (
	"cellblock/internal/art"
	"cellblock/internal/art/bake"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// lettering is the word in block capitals. A half-filled cell is named by its solid corner:
// p top left, q top right, b bottom left, d bottom right.
var lettering = [...]string{
	"d####b ###### ##    ##    #####b ##    d####b d####b ##  ##",
	"###### ###### ##    ##    ###### ##    ###### ###### ##  ##",
	"##  ## ##     ##    ##    ##  ## ##    ##  ## ##  ## ## d##",
	"##  ## ##     ##    ##    ##  ## ##    ##  ## ##  ## ##d##p",
	"##     ##     ##    ##    ## d## ##    ##  ## ##     ####p ",
	"##     #####  ##    ##    #####p ##    ##  ## ##     ####  ",
	"##     #####  ##    ##    #####b ##    ##  ## ##     ####b ",
	"##     ##     ##    ##    ## q## ##    ##  ## ##     ##q##b",
	"##  ## ##     ##    ##    ##  ## ##    ##  ## ##  ## ## q##",
	"##  ## ##     ##    ##    ##  ## ##    ##  ## ##  ## ##  ##",
	"###### ###### ##### ##### ###### ##### ###### ###### ##  ##",
	"q####p ###### ##### ##### #####p ##### q####p q####p ##  ##",
}

// cellColumns is how much of the lettering the word CELL takes.
const cellColumns = 25

// Logo is the word CELLBLOCK on a transparent ground, as large as fits a width in pixels while
// staying crisp: 63 by 17 at the least, then 124 by 31, and so on. Each call paints it anew.
func Logo(width int) *texture.Image {
	columns, rows := len(lettering[0]), len(lettering)
	scale := max((width-2)/(columns+2), 1)
	depth := 2*scale + 1
	logo := texture.NewImage((columns+2)*scale+2, rows*scale+depth+2)
	inked := func(x, y int) bool { return lettered(x-scale-1, y-1, scale) }
	for i := range logo.Pixels {
		x, y := i%logo.Width, i/logo.Width
		orange := x > (1+cellColumns)*scale
		if inked(x, y) {
			face := logoFace(float64(y-1)/float64(rows*scale), orange)
			if !inked(x, y-1) || scale > 1 && !inked(x-1, y) {
				face = face.Lerp(v(1, 1, 0.95), 0.6)
			} else if scale > 1 && (!inked(x+1, y) || !inked(x, y+1)) {
				face = face.Scale(0.7)
			}
			logo.Pixels[i] = art.Premultiplied(face, 1)
			continue
		}
		// The letters are slabs seen from below, inside a dark edge.
		for down := depth; down >= -1; down-- {
			if down > 0 && down < depth && inked(x, y-down) {
				side := logoFace(1, orange)
				logo.Pixels[i] = art.Premultiplied(side.Scale(0.42-0.24*float64(down)/float64(depth)), 1)
			} else if logo.Pixels[i] == 0 && (inked(x-1, y-down) || inked(x, y-down) || inked(x+1, y-down)) {
				logo.Pixels[i] = texture.RGB(0x0a080c)
			}
		}
	}
	return logo
}

// logoFace is the colour some way down a letter: steel for CELL, and jumpsuit orange for BLOCK.
func logoFace(down float64, orange bool) geom.Vec3 {
	top, upper, lower, bottom := bake.Paint(0xf4f8ff), bake.Paint(0xa8bcd8), bake.Paint(0x64789c), bake.Paint(0xb8c8e0)
	if orange {
		top, upper, lower, bottom = 0xffe070, 0xff9c20, 0xe85008, 0xff8c20
	}
	if down < 0.5 {
		return top.RGB().Lerp(upper.RGB(), 2*down)
	}
	return lower.RGB().Lerp(bottom.RGB(), 2*down-1)
}

// lettered reports whether a pixel is in a letter, with so many pixels to a cell.
func lettered(x, y, scale int) bool {
	if x < 0 || y < 0 || y/scale >= len(lettering) || x/scale >= len(lettering[0]) {
		return false
	}
	right, down := x%scale, y%scale
	left, up := scale-1-right, scale-1-down
	switch lettering[y/scale][x/scale] {
	case '#':
		return true
	case 'p':
		return right < up
	case 'q':
		return left < up
	case 'b':
		return right < down
	case 'd':
		return left < down
	default:
		return false
	}
}
