package raycaster

import (
	"math"

	"cellblock/internal/reuse"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
)

// nearest is the depth in metres inside which sprites and triangles are cut away.
const nearest = 0.05

// farthest is the depth of the sky and of a backdrop.
const farthest = math.MaxFloat32

// A Renderer draws scenes. The zero value is ready to use. It reuses its memory, so once it has
// drawn a picture of some size it allocates nothing. It serves one goroutine at a time.
type Renderer struct {
	// Exact shades every pixel. Otherwise the smooth parts of floors, ceilings and skies are shaded in
	// every second or fourth column and blended between them, which suits a terminal's cells.
	Exact bool
	// Hurry saves about a fifth of the time on a small picture: it blends more readily, looks up light
	// less often, and does not fade between the sizes of a texture.
	Hurry bool
	// Sketch uses coarse light everywhere, which takes a twentieth as long to bake.
	Sketch bool
	// Workers is how many goroutines may share a large picture. The result is the same for any number.
	Workers int

	view
	picture  *texture.Image
	previous view
	world    *level.World
	level    *level.Level // of the last picture, even if its World has been reused
	stark    bool
	steady   bool
	undimmed bool

	// The picture is kept column by column, the order in which it is drawn.
	colors []texture.Color
	depths []float32

	rays     []Ray
	rowDepth []float64 // for each row, the depth of a floor one metre below the eye
	rowSteps []int64   // the same in fixed point
	lights   []level.Light
	panes    [][]pane // for each column, those not yet drawn, nearest first
	strips   strips
	from     geom.Vec2 // the eye, moved into a sector if it is outside them all
	start    int       // that sector
	sky      sky
	order    []placed
	raster   raster
}

// A Ray is where one column's ray ended.
type Ray struct {
	End   geom.Vec2
	Depth float64 // of End, along the camera's axis
}

// Render draws a scene over the whole of dst.
func (r *Renderer) Render(dst *texture.Image, scene *Scene, camera Camera) {
	r.begin(scene, newView(camera, dst.Width, dst.Height))
	if len(r.colors) == 0 {
		return
	}
	if r.world == nil {
		r.fill(scene.Backdrop)
	} else {
		r.drawWorld(scene.Lights)
		r.drawShadows(scene)
		if r.stark {
			r.outline()
		}
	}
	r.drawModels(scene.Models)
	r.drawSprites(scene.Sprites)
	r.picture = dst
	r.strips.each((*strip).finish)
}

func (r *Renderer) begin(scene *Scene, v view) {
	r.previous, r.view, r.world, r.stark = r.view, v, scene.World, scene.Stark
	r.steady, r.undimmed = scene.Steady, scene.Undimmed
	if r.world != nil && r.world.Level != r.level {
		r.level = r.world.Level
		clear(r.raster.radii)
	}
	r.colors, r.depths = reuse.Sized(r.colors, v.width*v.height), reuse.Sized(r.depths, v.width*v.height)
	r.rays, r.rowDepth = reuse.Sized(r.rays, v.width), reuse.Sized(r.rowDepth, v.height)
	r.panes, r.rowSteps = reuse.Sized(r.panes, v.width), reuse.Sized(r.rowSteps, v.height)
	for y := range r.rowDepth {
		r.rowDepth[y] = v.focal / max(math.Abs(float64(y)+0.5-v.horizon), 0.01)
		r.rowSteps[y] = int64(r.rowDepth[y] * (1 << texture.Fraction))
	}
	r.lights = r.lights[:0]
	clear(r.panes)
	r.divide()
}

func (r *Renderer) fill(color texture.Color) {
	for i := range r.colors {
		r.colors[i], r.depths[i] = color, farthest
	}
	for x := range r.rays {
		r.rays[x] = Ray{r.eye.XY(), farthest}
	}
}

func (r *Renderer) drawWorld(lights []level.Light) {
	r.from, r.start = r.world.Locate(r.eye.XY())
	if r.start == level.None {
		r.fill(r.world.Fog)
		return
	}
	r.chooseLights(lights)
	r.sky.prepare(&r.world.Sky)
	for _, s := range r.strips.all {
		s.cast(s.first, 0)
	}
	r.strips.each((*strip).castRest)
	for _, s := range r.strips.all {
		s.smoothEdges()
	}
	if r.world.Sky.Stars {
		r.drawStars()
	}
}

// Rays are those of the last picture, one a column from the left. They last until the next Render.
func (r *Renderer) Rays() []Ray { return r.rays }

// Depth is how far along the camera's axis a pixel of the last picture lies, in metres. Sprites
// leave it unchanged; for the sky and the backdrop it is math.MaxFloat32.
func (r *Renderer) Depth(x, y int) float32 { return r.depths[x*r.height+y] }

// Project is where a point would be in the last picture, in pixels from its top left corner, and
// its depth. Only a positive depth is ahead of the camera.
func (r *Renderer) Project(p geom.Vec3) (x, y, depth float64) {
	local := r.local(p)
	x, y = r.screen(local)
	return x, y, local.Z
}

// Drift gives, for each column of the last picture, how far to the right what it shows has
// moved since the picture before, which may have been of another size.
func (r *Renderer) Drift(columns []float32) {
	clear(columns)
	if r.previous.width == 0 || r.height == 0 {
		return
	}
	for x := range min(len(columns), r.width) {
		depth := min(float64(r.Depth(x, r.height/2)), 1000)
		if before := r.previous.local(r.eye.Add(r.ray(x).Scale(depth).At(0))); before.Z > nearest {
			was, _ := r.previous.screen(before)
			columns[x] = float32(float64(x) + 0.5 - was*float64(r.width)/float64(r.previous.width))
		}
	}
}

// hidden reports whether walls hide all of a range of columns from a depth on.
func (r *Renderer) hidden(first, end int, depth float64) bool {
	for x := first; x < end; x++ {
		if r.rays[x].Depth > depth {
			return false
		}
	}
	return true
}
