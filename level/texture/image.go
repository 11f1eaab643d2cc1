// Package texture holds colours and images, reads image files, filters images for sampling,
// and paints the built-in materials.
package texture

import (
	"image"
	"image/color"

	"cellblock/internal/reuse"
)

// An Image is pixels row by row, from the top left. It is an image.Image.
type Image struct {
	Width, Height int
	Pixels        []Color
}

// NewImage returns a transparent image.
func NewImage(width, height int) *Image {
	return &Image{width, height, make([]Color, width*height)}
}

// Resize sets the size, reusing memory. The pixels are left undefined.
func (m *Image) Resize(width, height int) {
	m.Width, m.Height = width, height
	m.Pixels = reuse.Sized(m.Pixels, width*height)
}

// Fill sets every pixel.
func (m *Image) Fill(c Color) {
	for i := range m.Pixels {
		m.Pixels[i] = c
	}
}

// Blend lays c over the pixel at (x, y), if there is one.
func (m *Image) Blend(x, y int, c Color) {
	if x >= 0 && x < m.Width && y >= 0 && y < m.Height {
		pixel := &m.Pixels[y*m.Width+x]
		*pixel = c.Over(*pixel)
	}
}

// ColorModel implements image.Image.
func (m *Image) ColorModel() color.Model { return color.RGBAModel }

// Bounds implements image.Image.
func (m *Image) Bounds() image.Rectangle { return image.Rect(0, 0, m.Width, m.Height) }

// At implements image.Image.
func (m *Image) At(x, y int) color.Color {
	if !image.Pt(x, y).In(m.Bounds()) {
		return color.RGBA{}
	}
	r, g, b, a := m.Pixels[y*m.Width+x].Channels()
	return color.RGBA{uint8(r), uint8(g), uint8(b), uint8(a)}
}
