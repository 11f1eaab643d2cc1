package texture

// A Material is a texture at its size in the world. It never changes.
type Material struct {
	*Texture
	Name          string
	Width, Height float64 // metres to one repeat
	// Glow is the least light that the material is shown in, 0..1: lamps, screens, molten metal.
	Glow float64
}
