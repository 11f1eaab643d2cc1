package term_test

import (
	"context"
	"fmt"
	"image"
	"io"
	"strings"
	"time"

	"cellblock/term"
	"cellblock/term/paint"
)

// slider is a red square that the right arrow moves.
type slider struct{ x int }

func (s *slider) Handle(e term.Event) {
	if e.Kind == term.KeyEvent && e.Action != term.Release && e.Key == term.KeyRight {
		s.x++
	}
}

func (s *slider) Draw(f *paint.Frame, _ time.Time) bool {
	f.Fill(f.Bounds(), paint.Cell{})
	f.Fill(image.Rect(s.x, 2, s.x+4, 4), paint.Cell{Glyph: paint.Pixels, Fg: 0xff0000, Bg: 0xff0000})
	f.Text(0, 0, "Right moves, Ctrl-C quits", 0xffffff, 0)
	return true
}

func Example() {
	// A program would call term.Local. This terminal presses the right arrow three times, and hangs up.
	stream := struct {
		io.Reader
		io.Writer
	}{strings.NewReader("\x1b[C\x1b[C\x1b[C"), io.Discard}
	terminal := term.Remote(stream, term.Env{"TERM": "xterm-256color"}, 80, 24)

	app := new(slider)
	err := term.NewScreen(terminal, term.Options{}).Run(context.Background(), app)
	fmt.Println(app.x, err)
	// Output: 3 <nil>
}
