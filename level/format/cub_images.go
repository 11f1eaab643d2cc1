package format

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/source"
	"cellblock/level/texture"
)

// find looks in the map's folder and those above it, since paths start at the project's root.
func (c *cubFile) find(name string) (path string, found bool) {
	const parents = 4
	name = filepath.FromSlash(strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/"))
	places := []string{name}
	if !filepath.IsAbs(name) {
		places = nil
		for up := range parents + 1 {
			places = append(places, filepath.Join(filepath.Dir(c.Path), strings.Repeat("../", up), name))
		}
	}
	for _, place := range append(places, filepath.Join(filepath.Dir(c.Path), filepath.Base(name))) {
		if _, err := os.Stat(place); err == nil || errors.Is(err, fs.ErrPermission) {
			return place, true
		}
	}
	return places[0], false
}

// image is the picture named by the first of the keys that the file has. It is nil if that cannot be read.
func (c *cubFile) image(keys ...string) *texture.Material {
	at := slices.IndexFunc(keys, func(key string) bool { return !c.keys[key].blank() })
	if at < 0 {
		return nil
	}
	given := c.keys[keys[at]]
	path, found := c.find(given.text)
	if known, ok := c.images[path]; ok || len(c.images) == maxFiles {
		return known
	}
	c.images[path], c.result.Files = nil, append(c.result.Files, path)
	if !found {
		c.missing = append(c.missing, source.Quote(filepath.Base(path)))
		return nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		c.refusal = c.At(given.line, path+" is a device or a pipe, not a regular file")
		return nil
	}
	picture, err := texture.Load(path)
	if err != nil {
		c.result.Warnings = append(c.result.Warnings, c.At(given.line, "a stand-in is shown for "+err.Error()))
		return nil
	}
	c.images[path] = &texture.Material{Texture: picture, Name: source.Visible(given.text), Width: cellSize, Height: cubHeight}
	return c.images[path]
}

// wall is a side's own image, or else a built-in material that suits its name.
func (c *cubFile) wall(key, otherwise string) *texture.Material {
	if own := c.image(key); own != nil {
		return own
	}
	name := strings.ToLower(filepath.Base(c.keys[key].text))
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
func (c *cubFile) flat(key, otherwise string) *texture.Material {
	paint, isColor := cubColor(c.keys[key].text)
	own := c.image(key + "T")
	if own == nil && !isColor {
		own = c.image(key)
	}
	switch {
	case own != nil:
		own = new(*own)
		own.Height = cellSize
		return own
	case isColor && key == "F":
		return paintedFloor(paint)
	case isColor:
		return plainMaterial(paint)
	}
	return texture.Builtin(otherwise)
}

// paintedFloor rules faint lines on a floor too dark to show where it lies.
func paintedFloor(paint texture.Color) *texture.Material {
	const dark, side = 50, 16
	m := plainMaterial(paint)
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
func (c *cubFile) sprite(char rune) level.Thing {
	own := c.image(strings.ToUpper(string(char)), "S"+string(char), "S", "SP")
	if own == nil {
		return level.Thing{Kind: level.Barrel}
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
	return level.Thing{Kind: level.Ornament, Model: crossed}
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
