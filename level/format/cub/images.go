package cub

import (
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cellblock/internal/plaintext"
	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
)

// rooted is a name as seen from the map. Names start at the project's root, which may be some folders above it.
func (c *scene) rooted(name string) string {
	const parents = 4
	name = strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/")
	for up := range parents + 1 {
		above := strings.Repeat("../", up) + name
		if _, err := c.Root.Stat(c.loader.Respell(c.Root, c.Beside(above))); err == nil && !path.IsAbs(name) {
			return above
		}
	}
	return name
}

// image is the picture named by the first of the keys that the file has. It is nil if that cannot be read.
func (c *scene) image(keys ...string) *texture.Material {
	at := slices.IndexFunc(keys, func(key string) bool { return !c.keys[key].Blank() })
	if at < 0 {
		return nil
	}
	given := c.keys[keys[at]]
	picture := c.loader.Image(c.File, given.Line, c.rooted(given.Text))
	if picture == nil {
		return nil
	}
	return &texture.Material{Texture: picture, Name: plaintext.Visible(given.Text), Width: grid.CellSize, Height: wallHeight}
}

// wall is a side's own image, or else a built-in material that suits its name.
func (c *scene) wall(key, otherwise string) *texture.Material {
	if own := c.image(key); own != nil {
		return own
	}
	name := strings.ToLower(filepath.Base(c.keys[key].Text))
	for _, like := range [...][2]string{
		{"wood", "wood"}, {"plank", "wood"}, {"moss", "moss"}, {"brick", "brick"}, {"eagle", "emblem"}, {"blue", "slate"},
		{"purple", "slate"}, {"sand", "sandstone"}, {"cobble", "rubble"}, {"stone", "stone"}, {"metal", "metal"},
	} {
		if strings.Contains(name, like[0]) {
			return texture.Builtin(like[1])
		}
	}
	return texture.Builtin(otherwise)
}

// flat is the floor or the ceiling.
func (c *scene) flat(key, otherwise string) *texture.Material {
	paint, isColor := parseColor(c.keys[key].Text)
	own := c.image(key + "T")
	if own == nil && !isColor {
		own = c.image(key)
	}
	switch {
	case own != nil:
		own.Height = grid.CellSize
		return own
	case isColor && key == "F":
		return paintedFloor(paint)
	case isColor:
		return grid.PlainMaterial(paint)
	}
	return texture.Builtin(otherwise)
}

// paintedFloor rules faint lines on a floor too dark to show where it lies.
func paintedFloor(paint texture.Color) *texture.Material {
	const dark, side = 50, 16
	m := grid.PlainMaterial(paint)
	if r, g, b, _ := paint.Channels(); max(r, g, b) < dark {
		tile := texture.NewImage(side, side)
		tile.Fill(paint)
		for i := range side {
			tile.Pixels[i], tile.Pixels[i*side] = texture.RGBA(r+dark, g+dark, b+dark, 255), texture.RGBA(r+dark, g+dark, b+dark, 255)
		}
		m.Texture = texture.New(tile)
	}
	return m
}

// sprite shows a cell's picture on two crossed sheets, or a barrel in its place.
func (c *scene) sprite(char rune) level.Thing {
	own := c.image(strings.ToUpper(string(char)), "S"+string(char), "S", "SP")
	if own == nil {
		return level.Thing{Kind: "barrel"}
	}
	const half = 0.8 // metres
	sheet := &mesh.Mesh{
		Triangles: []mesh.Triangle{{Corners: [3]int32{0, 1, 3}}, {Corners: [3]int32{0, 3, 2}}},
		Materials: []mesh.Material{{Texture: cutOut(own.Texture), TwoSided: true}},
	}
	for i := range 4 {
		right, up := float64(i%2), float64(i/2)
		sheet.Vertices = append(sheet.Vertices, mesh.Vertex{
			Position: geom.Vec3{X: (2*right - 1) * half, Z: 2 * up * half}, Normal: geom.Vec3{Y: -1},
			U: float32(right), V: float32(1 - up), Color: texture.RGB(0xffffff),
		})
	}
	crossed := new(mesh.Mesh).Add(sheet, geom.Identity()).Add(sheet, geom.Identity().TurnedZ(math.Pi/2))
	return level.Thing{Kind: "model", Model: crossed}
}

// cutOut makes black transparent in an opaque picture, as cub3D programs do for sprites.
func cutOut(t *texture.Texture) *texture.Texture {
	if !t.Opaque {
		return t
	}
	const side = 64
	picture, full := texture.NewImage(side, side), t.Level(1.0/side, 1.0/side)
	for i := range picture.Pixels {
		texel := full.Sample(texture.At((float64(i%side)+0.5)/side), texture.At((float64(i/side)+0.5)/side)).Color()
		if r, g, b, _ := texel.Channels(); r+g+b > 6 {
			picture.Pixels[i] = texel
		}
	}
	return texture.New(picture)
}
