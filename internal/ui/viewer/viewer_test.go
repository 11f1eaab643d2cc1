package viewer

import (
	"image"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"
	"time"

	"cellblock/level/geom"
	"cellblock/level/mesh"
	"cellblock/level/texture"
	"cellblock/term"
	"cellblock/term/paint"
)

// A window drives a viewer as a screen would.
type window struct {
	*Viewer
	frame *paint.Frame
	now   time.Time
}

func open(m *mesh.Mesh, cols, rows int, braille bool) *window {
	w := &window{New("a\x1b[2J.obj", &mesh.Model{Mesh: m, Points: 8, Faces: 6}, func() bool { return braille }), paint.NewFrame(cols, rows), time.Unix(1, 0)}
	w.Draw(w.frame, w.now)
	return w
}

func cube() *mesh.Mesh { return mesh.Box(geom.Vec3{X: 1, Y: 1, Z: 1}, texture.RGB(0xd0d0d0)) }

// after is what shows once some events have had time to take effect.
func (w *window) after(events ...term.Event) []paint.Cell {
	for _, e := range events {
		w.Handle(e)
	}
	for range 3 {
		w.now = w.now.Add(time.Second / 4)
		w.Draw(w.frame, w.now)
	}
	return w.frame.Cells()
}

func keys(text string) (events []term.Event) {
	for _, key := range text {
		events = append(events, term.Event{Key: term.Key(key)})
	}
	return events
}

func (w *window) text() string {
	var text strings.Builder
	for _, c := range w.frame.Cells() {
		text.WriteRune(c.Glyph)
	}
	return text.String()
}

// ink counts braille dots, and bounds the cells above the status that are not blank.
func (w *window) ink() (dots int, area image.Rectangle) {
	for i, c := range w.frame.Cells()[:w.frame.Cols*(w.frame.Rows-2)] {
		if c.Glyph > 0x2800 {
			dots += bits.OnesCount8(uint8(c.Glyph))
		}
		if backdrop := paint.Color(w.stage.backdrop & 0xffffff); c.Glyph != ' ' && (c.Fg != backdrop || c.Bg != backdrop) {
			area = area.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%w.frame.Cols, i/w.frame.Cols)))
		}
	}
	return dots, area
}

func TestAStillModelOutlastsAChangeOfDetail(t *testing.T) {
	w := open(cube(), 80, 24, true)
	w.after(keys(" ")...)
	w.frame.SetScale(4)
	w.after()
	if _, area := w.ink(); area.Empty() || !strings.Contains(w.text(), "quit") {
		t.Error("the window has gone blank")
	}
}

func TestAStillModelComesBackAfterTheWindowWasTooSmall(t *testing.T) {
	w := open(cube(), 80, 24, true)
	want := w.after(keys("r")...)
	// A screen draws its own message meanwhile, and tells the app only of the focus.
	w.frame.Resize(80, 24)
	if !slices.Equal(w.after(term.Event{Kind: term.FocusEvent}, term.Event{Kind: term.FocusEvent, Focused: true}), want) {
		t.Error("the model is not drawn again")
	}
}

func TestItSpinsUntilTouched(t *testing.T) {
	w := open(cube(), 80, 24, true)
	if slices.Equal(w.after(), w.after()) {
		t.Error("it does not spin")
	}
	if !slices.Equal(w.after(term.Event{Key: term.KeyLeft}), w.after()) {
		t.Error("it spins on after a key")
	}
	if w.Handle(term.Event{Key: 'q'}); w.Draw(w.frame, w.now) {
		t.Error("q does not quit")
	}
}

func TestTheMouseDoesWhatKeysDo(t *testing.T) {
	mouse := func(action term.Action, button term.Button, x int) term.Event {
		return term.Event{Kind: term.MouseEvent, Action: action, Button: button, X: x}
	}
	byKeys, byMouse := open(cube(), 96, 24, true), open(cube(), 96, 24, true)
	byKeys.after(keys("ddd+")...)
	byMouse.after(mouse(term.Press, term.LeftButton, 10), mouse(term.Move, term.LeftButton, 16), mouse(term.Release, term.LeftButton, 16),
		mouse(term.Move, term.NoButton, 40), mouse(term.Press, term.WheelUp, 40))
	if math.Abs(byKeys.pose.yaw-byMouse.pose.yaw) > 1e-9 || byMouse.pose.zoom != zoomStep || byMouse.pose.yaw <= byMouse.stage.opening.yaw {
		t.Errorf("keys give %+v and the mouse %+v", byKeys.pose, byMouse.pose)
	}
}

func TestEachModeShowsWhatItShould(t *testing.T) {
	dotsAfter := func(m *mesh.Mesh, typed string) int {
		w := open(m, 80, 24, true)
		w.after(keys(" " + typed)...)
		dots, _ := w.ink()
		return dots
	}
	if all, front := dotsAfter(cube(), "1"), dotsAfter(cube(), "1c"); all != 8*4 || front != 7*4 {
		t.Errorf("a cube has %d dots for its corners, and %d when culled", all, front)
	}
	through, culled, hidden := dotsAfter(cube(), "2"), dotsAfter(cube(), "2c"), dotsAfter(cube(), "3")
	if edges := len(newWire(cube()).edges); edges != 12 || culled > through*85/100 || hidden != culled {
		t.Errorf("a cube has %d edges: %d dots, %d when culled, %d with hidden lines", edges, through, culled, hidden)
	}
	nested := cube().Add(cube(), geom.Identity().Scaled(0.5))
	if got := dotsAfter(nested, "3"); got != hidden || dotsAfter(nested, "2c") <= culled {
		t.Errorf("a cube within a cube has %d dots with hidden lines, want %d", got, hidden)
	}
}

func TestAnyModelFillsAnyWindowAndStaysInIt(t *testing.T) {
	far := geom.Identity().Scaled(1e-3).Moved(geom.Vec3{X: 1e6})
	for _, m := range []*mesh.Mesh{Tank().Mesh, new(mesh.Mesh).Add(cube(), far), mesh.Cylinder(1, 1, 30, 8, texture.RGB(0))} {
		for _, size := range []image.Point{{40, 12}, {50, 60}, {160, 50}} {
			w := open(m, size.X, size.Y, false)
			for _, mode := range "42424" {
				w.after(keys(string(mode))...)
				_, area := w.ink()
				if area.Min.X == 0 || area.Max.X == size.X || 2*area.Dx() < size.X && 2*area.Dy() < size.Y {
					t.Errorf("at %v in mode %c the model covers %v", size, mode, area)
				}
			}
			if text := w.text(); !strings.Contains(text, "8 vertices, 6 faces  lit faces") || strings.Contains(text, "\x1b") {
				t.Errorf("at %v the status is %q", size, text[len(text)-2*size.X:])
			}
		}
	}
}

func TestWithoutBrailleLinesAreASCII(t *testing.T) {
	w := open(Tank().Mesh, 80, 24, false)
	for _, typed := range []string{"1", "2", "3", "3" + strings.Repeat("+", 12)} {
		w.after(keys(typed)...)
		if _, area := w.ink(); area.Empty() || strings.ContainsFunc(w.text(), func(r rune) bool { return r < ' ' || r > '~' }) {
			t.Errorf("after %q: %q", typed, w.text())
		}
	}
}

func TestAStillIsCentredAndNotMirrored(t *testing.T) {
	const red, blue = 0xff0000, 0x0000ff
	m := mesh.Box(geom.Vec3{X: 1, Y: 1, Z: 1}, texture.RGB(red)).Add(mesh.Box(geom.Vec3{X: 1, Y: 1, Z: 1}, texture.RGB(blue)), at(3, 0, 3))
	picture := texture.NewImage(100, 100)
	Still(picture, m)
	areas := map[texture.Color]image.Rectangle{}
	for i, c := range picture.Pixels {
		if r, _, b, _ := c.Channels(); max(r-b, b-r) > 60 {
			hue := map[bool]texture.Color{true: red, false: blue}[r > b]
			areas[hue] = areas[hue].Union(image.Rect(i%100, i/100, i%100+1, i/100+1))
		}
	}
	both := areas[red].Union(areas[blue])
	if offCentre := both.Min.Add(both.Max).Sub(image.Pt(100, 100)); areas[blue].Min.X < areas[red].Max.X || areas[blue].Max.Y > areas[red].Min.Y ||
		max(both.Dx(), both.Dy()) < 90 || !offCentre.In(image.Rect(-3, -3, 4, 4)) {
		t.Errorf("red covers %v, and blue, which is east and above, %v", areas[red], areas[blue])
	}
}

func TestTurningAllocatesNothing(t *testing.T) {
	w := open(Tank().Mesh, 80, 24, true)
	for _, mode := range "1234" {
		w.after(keys(string(mode))...)
		if n := testing.AllocsPerRun(3, w.turn); n > 0 {
			t.Errorf("mode %c allocates %g times a frame", mode, n)
		}
	}
}

func (w *window) turn() {
	w.now = w.now.Add(time.Second / 30)
	w.Draw(w.frame, w.now)
}

// BenchmarkTurn draws 100,000 triangles at 160x50.
func BenchmarkTurn(b *testing.B) {
	profile := make([]geom.Vec2, 201)
	for i := range profile {
		profile[i] = geom.Heading(math.Pi * (float64(i)/200 - 0.5))
	}
	stretch := geom.Identity()
	stretch.X.X = 1.5
	w := open(new(mesh.Mesh).Add(mesh.Lathe(profile, 250, texture.RGB(0xd0d0d0)), stretch), 160, 50, true)
	for m := range modeCount {
		b.Run(m.String(), func(b *testing.B) {
			w.after(keys(string(rune('1' + m)))...)
			for b.Loop() {
				w.turn()
			}
		})
	}
}

func TestAKeyStandsUpAModelThatLiesOnItsSide(t *testing.T) {
	w := open(mesh.Box(geom.Vec3{X: 1, Y: 8, Z: 1}, texture.RGB(0xd0d0d0)), 80, 24, true)
	w.after(keys("r")...)
	w.after(keys("u")...)
	if _, area := w.ink(); area.Dy() < 15 || area.Dx() > 12 {
		t.Errorf("the post covers %v", area)
	}
	w.after(keys("u")...)
	if _, area := w.ink(); area.Dx() < 20 {
		t.Errorf("laid down again, the post covers %v", area)
	}
}
