package ui

import (
	"fmt"
	"image"
	"iter"
	"sort"
	"strconv"
	"strings"
	"time"

	"cellblock/internal/ui/minimap"
	"cellblock/level/texture"
	"cellblock/term/paint"
)

// The colours of text. Each stays distinct in 256 colours and in 16.
const (
	backdrop             = minimap.Backdrop
	raised   paint.Color = 0x30303a
	faint    paint.Color = 0x8a8a94
	plain    paint.Color = 0xd4d4d8
	bright               = minimap.Bright
	accent   paint.Color = 0xffaf2e
	danger               = minimap.Danger
	healthy              = minimap.Healthy
	steel    paint.Color = 0x5fafff
)

func pixel(c paint.Color) texture.Color { return texture.RGB(uint32(c)) }

func ink(c texture.Color) paint.Color { return paint.Color(c & 0xffffff) }

// A pen writes along a row of a frame, and allocates nothing.
type pen struct {
	frame *paint.Frame
	x, y  int
	paper paint.Color
}

func (p *pen) text(s string, color paint.Color) *pen {
	p.x = p.frame.Text(p.x, p.y, s, color, p.paper)
	return p
}

// number writes n at the right of a field of some width.
func (p *pen) number(n, width int, color paint.Color) *pen {
	var buffer [20]byte
	digits := strconv.AppendInt(buffer[:0], int64(n), 10)
	for range width - len(digits) {
		p.text(" ", color)
	}
	return p.text(string(digits), color)
}

// clipped writes as much of s as fits in a width.
func (p *pen) clipped(s string, width int, color paint.Color) {
	if paint.Width(s) > width {
		s = paint.Printable(s, width)
	}
	p.text(s, color)
}

// on writes s on other paper.
func (p *pen) on(paper paint.Color, s string, color paint.Color) {
	p.x = p.frame.Text(p.x, p.y, s, color, paper)
}

func blank(f *paint.Frame, area image.Rectangle, paper paint.Color) {
	f.Fill(area, paint.Cell{Glyph: ' ', Fg: plain, Bg: paper})
}

// banner writes text on a panel in the middle of an area, from a row down, and returns the next row.
func banner(f *paint.Frame, area image.Rectangle, y int, text string, color paint.Color) int {
	return card(f, area, y, paragraph{text, color})
}

// A paragraph is text in a colour. An empty one takes no room.
type paragraph struct {
	text  string
	color paint.Color
}

// card is a banner of several paragraphs. It is as narrow as it can be without needing more rows, so
// that its lines are of even length.
func card(f *paint.Frame, area image.Rectangle, y int, paragraphs ...paragraph) int {
	width := 0
	for _, p := range paragraphs {
		width = max(width, evenWidth(p.text, bannerWidth(area)))
	}
	left := area.Min.X + (area.Dx()-width)/2
	for _, p := range paragraphs {
		for line := range wrapped(p.text, evenWidth(p.text, bannerWidth(area))) {
			blank(f, image.Rect(left-1, y, left+width+1, y+1), backdrop)
			f.Text(left+(width-paint.Width(line))/2, y, line, p.color, backdrop)
			y++
		}
	}
	return y
}

// evenWidth is the least width, up to a limit, at which text takes no more lines than at the limit.
func evenWidth(text string, limit int) int {
	lines := lineCount(text, limit)
	if lines <= 1 {
		return min(paint.Width(text), limit)
	}
	return sort.Search(limit, func(width int) bool { return lineCount(text, width) <= lines })
}

func bannerWidth(area image.Rectangle) int { return min(area.Dx()-2, 78) }

// wrapped breaks text into lines at spaces and newlines, or inside a word that is too long.
func wrapped(text string, width int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text != "" {
			line := firstLine(text, width)
			if !yield(strings.TrimRight(line, " \n")) {
				return
			}
			text = text[len(line):]
		}
	}
}

func firstLine(text string, width int) string {
	afterSpace := 0
	for i, r := range text {
		width -= paint.Width(string(r))
		switch {
		case r == '\n':
			return text[:i+1]
		case r == ' ':
			afterSpace = i + 1
		case width < 0 && afterSpace > 0:
			return text[:afterSpace]
		case width < 0 && i > 0:
			return text[:i]
		}
	}
	return text
}

func lineCount(text string, width int) (lines int) {
	for range wrapped(text, width) {
		lines++
	}
	return lines
}

func clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}
