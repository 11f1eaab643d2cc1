// Package viewer turns a model in the terminal: as points, as lines or with lit faces.
// It knows no file format and no game.
package viewer

import (
	"fmt"
	"image"
	"math"
	"time"

	"cellblock/level/mesh"
	"cellblock/level/texture"
	"cellblock/term"
	"cellblock/term/paint"
)

type mode int

const (
	points mode = iota
	wireframe
	hiddenLines
	litFaces
	modeCount
)

func (m mode) String() string {
	return [...]string{"points", "wireframe", "hidden lines", "lit faces"}[m]
}

const (
	spinSpeed        = 0.7 // radians a second
	turnStep         = math.Pi / 24
	zoomStep         = 1.2
	minZoom, maxZoom = 0.2, 40
	easing           = 18 // how quickly the model follows the keys, a second
)

// A Viewer is a term.App that shows one model.
type Viewer struct {
	name, counts string
	model        *mesh.Model
	braille      func() bool

	stage   *stage
	wire    *wire // made when first needed
	canvas  canvas
	cover   cover
	picture texture.Image

	mode     mode
	culling  [modeCount]bool
	pose     pose
	target   pose
	spinning bool
	dragging bool
	grip     image.Point
	done     bool

	drawnAt time.Time
	drawn   frameInputs
}

// frameInputs are all that a frame depends on. The screen clears it when its size or scale changes.
type frameInputs struct {
	pose
	mode              mode
	culling, braille  bool
	cols, rows, scale int
}

// New returns a viewer with the model spinning. braille says whether the terminal has those
// characters; lines are otherwise drawn in ASCII.
func New(name string, model *mesh.Model, braille func() bool) *Viewer {
	v := &Viewer{
		name: name, counts: fmt.Sprintf("%d vertices, %d faces", model.Points, model.Faces), braille: braille,
		mode: litFaces, spinning: true,
	}
	v.show(model)
	v.culling[hiddenLines], v.culling[litFaces] = !v.stage.sheet, !v.stage.sheet
	if len(model.Triangles) == 0 {
		v.mode = points
	}
	return v
}

// show puts a model in view, as it is first seen.
func (v *Viewer) show(model *mesh.Model) {
	v.model, v.stage, v.wire = model, newStage(model.Mesh), nil
	v.pose, v.target = v.stage.opening, v.stage.opening
	v.drawn.rows = 0 // the frame must be drawn again
}

// Handle implements term.App.
func (v *Viewer) Handle(e term.Event) {
	switch {
	case e.Kind == term.MouseEvent:
		v.mouse(e)
	case e.Kind == term.KeyEvent && e.Action != term.Release:
		v.key(e.Key)
	case e.Kind == term.FocusEvent:
		v.drawn.rows = 0 // the window may have been too small, and the frame drawn over
	}
}

func (v *Viewer) key(key term.Key) {
	switch key {
	case term.KeyLeft, 'a':
		v.move(-turnStep, 0, 1)
	case term.KeyRight, 'd':
		v.move(turnStep, 0, 1)
	case term.KeyUp, 'w':
		v.move(0, -turnStep, 1)
	case term.KeyDown, 's':
		v.move(0, turnStep, 1)
	case '+', '=':
		v.move(0, 0, zoomStep)
	case '-', '_':
		v.move(0, 0, 1/zoomStep)
	case '1', '2', '3', '4':
		v.mode = mode(key - '1')
	case 'm', term.KeyTab:
		v.mode = (v.mode + 1) % modeCount
	case 'c', 'b':
		v.culling[v.mode] = !v.culling[v.mode]
	case 'u':
		v.show(v.model.WithZUp(!v.model.ZUp))
	case term.KeySpace:
		v.spinning = !v.spinning
	case 'r', term.KeyHome:
		v.target, v.spinning = v.stage.opening, false
		v.pose.yaw = v.target.yaw + math.Remainder(v.pose.yaw-v.target.yaw, 2*math.Pi)
	case 'q', term.KeyEsc:
		v.done = true
	}
}

func (v *Viewer) mouse(e term.Event) {
	at := image.Pt(e.X, e.Y)
	switch {
	case e.Button == term.WheelUp:
		v.move(0, 0, zoomStep)
	case e.Button == term.WheelDown:
		v.move(0, 0, 1/zoomStep)
	case e.Action == term.Release || e.Button == term.NoButton:
		v.dragging = false
	case e.Action == term.Move && v.dragging:
		// A drag across the window is a whole turn. A row is as long as two columns.
		perColumn := 2 * math.Pi / float64(max(v.drawn.cols, term.MinCols))
		v.move(float64(at.X-v.grip.X)*perColumn, float64(at.Y-v.grip.Y)*2*perColumn, 1)
	default:
		v.dragging, v.spinning = true, false
	}
	v.grip = at
}

func (v *Viewer) move(yaw, pitch, zoom float64) {
	v.spinning = false
	v.target = pose{v.target.yaw + yaw, min(max(v.target.pitch+pitch, -math.Pi/2), math.Pi/2), min(max(v.target.zoom*zoom, minZoom), maxZoom)}
}

// Draw implements term.App.
func (v *Viewer) Draw(f *paint.Frame, now time.Time) bool {
	if !v.drawnAt.IsZero() {
		v.advance(min(now.Sub(v.drawnAt).Seconds(), 0.25))
	}
	v.drawnAt = now
	culling := v.culling[v.mode] && len(v.stage.mesh.Triangles) > 0
	if wanted := (frameInputs{v.pose, v.mode, culling, v.braille(), f.Cols, f.Rows, f.Scale}); wanted != v.drawn {
		v.drawn = wanted
		v.drawModel(f, f.Rows-v.drawStatus(f))
	}
	return !v.done
}

func (v *Viewer) advance(seconds float64) {
	if v.spinning {
		v.pose.yaw, v.target.yaw = v.pose.yaw+spinSpeed*seconds, v.target.yaw+spinSpeed*seconds
	}
	remaining := math.Exp(-easing * seconds)
	follow := func(value, target float64) float64 {
		if gap := (value - target) * remaining; math.Abs(gap) > 2e-3 {
			return target + gap
		}
		return target
	}
	v.pose = pose{follow(v.pose.yaw, v.target.yaw), follow(v.pose.pitch, v.target.pitch), follow(v.pose.zoom, v.target.zoom)}
}

func (v *Viewer) drawModel(f *paint.Frame, rows int) {
	culling := v.drawn.culling
	if v.mode == litFaces {
		area := image.Rect(0, 0, f.Cols, rows)
		v.picture.Resize(f.PixelSize(area))
		v.stage.render(&v.picture, v.pose, v.stage.camera(v.pose, v.picture.Width, v.picture.Height), culling)
		paint.Blit(f, area, v.picture.Pixels)
		return
	}
	if v.wire == nil {
		v.wire = newWire(v.stage.mesh)
	}
	v.canvas.reset(f.Cols, rows, v.drawn.braille)
	width, height := v.canvas.size()
	camera := v.stage.camera(v.pose, width, height)
	v.wire.project(v.pose.transform(), camera, width, height)
	if culling {
		v.wire.cull()
	}
	if v.mode == hiddenLines {
		v.cover.reset(width, height)
		v.wire.drawFaces(&v.cover, culling)
		v.canvas.cover = &v.cover
	}
	if v.mode == points {
		v.wire.drawPoints(&v.canvas, culling)
	} else {
		v.wire.drawEdges(&v.canvas, culling)
	}
	v.canvas.show(f)
}
