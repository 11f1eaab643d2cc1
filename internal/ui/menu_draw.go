package ui

import (
	"image"
	"strings"

	"cellblock/term/paint"
)

// size is the width that the menu would like, and the rows that its notes need at that width.
func (m *menu) size(limit int) (width, noteRows int) {
	const narrowest, proseWidth, margins = 26, 52, 6
	width = max(narrowest, paint.Width(m.title)+margins)
	for line := range wrapped(m.text, proseWidth) {
		width = max(width, paint.Width(line)+margins)
	}
	for i := range m.items {
		it := &m.items[i]
		need := paint.Width(it.label) + margins
		if it.value != nil {
			need += paint.Width(it.value()) + 3
		}
		if it.adjust != nil {
			need = max(need+4, 46)
		}
		width = max(width, need, min(paint.Width(it.note)+margins, 46))
	}
	width = min(width, limit)
	for i := range m.items {
		noteRows = max(noteRows, lineCount(m.items[i].note, width-margins))
	}
	return width, noteRows
}

// draw shows the next page of a long text, or else the rest of it and the items.
func (m *menu) draw(f *paint.Frame, area image.Rectangle) {
	const frameRows = 5 // a page's title, its prompt and the space about them
	width, _ := m.size(area.Dx())
	rest := strings.TrimLeft(m.text[m.read:], "\n")
	m.read, m.page = len(m.text)-len(rest), 0
	if 1+lineCount(rest, width-6)+min(len(m.items), area.Dy()/2) <= area.Dy() {
		m.drawPanel(f, area, rest)
		return
	}
	for range max(area.Dy()-frameRows, 1) {
		m.page += len(firstLine(rest[m.page:], width-6))
	}
	page := menu{title: m.title, text: m.text, items: []item{{label: "More"}}}
	page.drawPanel(f, area, rest[:m.page])
}

// drawPanel centres the menu in an area. Short of room, it drops its spacing and notes, then scrolls.
func (m *menu) drawPanel(f *paint.Frame, area image.Rectangle, text string) {
	width, noteRows := m.size(area.Dx())
	textRows, swatchRows := lineCount(text, width-6), 0
	if m.swatch {
		swatchRows = 1 + area.Dy()/20
	}
	gap, titleRows := 1, min(len(m.title), 1)
	rest := func() int {
		return titleRows + gap + textRows + gap*min(textRows, 1) + swatchRows + gap*min(swatchRows, 1) + noteRows + gap*min(noteRows, 1) + gap
	}
	if rest()+len(m.items) > area.Dy() {
		gap = 0
	}
	if rest()+min(len(m.items), 8) > area.Dy() {
		noteRows = 0
	}
	shown := max(min(len(m.items), area.Dy()-rest()), 1)
	height := rest() + shown
	panel := image.Rect(0, 0, width, height).Add(area.Min).Add(image.Pt((area.Dx()-width)/2, max((area.Dy()-height)/2, 0)))

	blank(f, panel, backdrop)
	if m.title != "" {
		blank(f, image.Rect(panel.Min.X, panel.Min.Y, panel.Max.X, panel.Min.Y+1), raised)
		(&pen{f, panel.Min.X + 3, panel.Min.Y, raised}).clipped(m.title, width-4, accent)
	}
	y := panel.Min.Y + titleRows + gap
	prose := func(text string, color paint.Color) {
		for line := range wrapped(text, width-6) {
			f.Text(panel.Min.X+3, y, line, color, backdrop)
			y++
		}
	}
	prose(text, plain)
	y = min(y+gap*min(textRows, 1), area.Max.Y-1)
	m.rows = image.Rect(panel.Min.X, y, panel.Max.X, y+shown)
	m.drawItems(f)
	y += shown + gap
	if m.swatch {
		drawSwatch(f, image.Rect(panel.Min.X+3, y, panel.Max.X-3, y+swatchRows))
		y += swatchRows + gap
	}
	if noteRows > 0 {
		prose(m.items[m.chosen].note, faint)
	}
}

func (m *menu) drawItems(f *paint.Frame) {
	shown := m.rows.Dy()
	m.first = min(max(m.first, m.chosen-shown+1), m.chosen, len(m.items)-shown)
	for row := range shown {
		it, y := &m.items[m.first+row], m.rows.Min.Y+row
		p, cursor, label, value := pen{f, m.rows.Min.X + 1, y, backdrop}, "  ", plain, bright
		if m.table {
			value = accent
		} else if m.first+row == m.chosen {
			p.paper, cursor, label, value = accent, "> ", backdrop, backdrop
			blank(f, image.Rect(m.rows.Min.X+1, y, m.rows.Max.X-1, y+1), accent)
		} else if !it.active() {
			label = faint
		}
		p.text(cursor, label).clipped(it.label, m.rows.Dx()-5, label)
		if it.value != nil {
			text := it.value()
			if it.adjust != nil {
				text = "< " + text + " >"
			}
			p.x = max(m.rows.Max.X-3-paint.Width(text), p.x+1)
			p.clipped(text, m.rows.Max.X-1-p.x, value)
		}
	}
	if m.first > 0 {
		f.Text(m.rows.Max.X-1, m.rows.Min.Y, "↑", accent, backdrop)
	}
	if m.first+shown < len(m.items) {
		f.Text(m.rows.Max.X-1, m.rows.Max.Y-1, "↓", accent, backdrop)
	}
}

// drawSwatch draws ramps that are smooth only in 24-bit colour.
func drawSwatch(f *paint.Frame, area image.Rectangle) {
	hues := [...]paint.Color{0xff7030, 0x40b0ff, 0x70e060, 0xffffff}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			shade := func(half int) paint.Color {
				return ink(pixel(hues[(2*(y-area.Min.Y)+half)%len(hues)]).Scale(float64(x-area.Min.X+1) / float64(area.Dx())))
			}
			f.Fill(image.Rect(x, y, x+1, y+1), paint.Cell{Fg: shade(0), Bg: shade(1)})
		}
	}
}
