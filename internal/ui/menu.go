package ui

import (
	"image"
	"slices"
	"time"

	"cellblock/internal/ui/controls"
	"cellblock/term"
	"cellblock/term/paint"
)

// A menu is a panel of text and choices, laid over the picture.
type menu struct {
	title string
	text  string
	items []item
	// back is called for Esc. If it is nil, Esc closes the menu.
	back func()
	// grab, while it is set, takes the next key pressed.
	grab func(term.Event)
	// keys are actions of play that work in this menu too.
	keys map[controls.Action]func()
	// swatch shows a gradient under the items, to judge colours by.
	swatch bool
	// table is a menu that is mostly read: it opens at its top, and Enter anywhere leaves it.
	table bool

	chosen, first int             // first is the topmost item in view
	rows          image.Rectangle // where the items were last drawn
}

// An item is a line of a menu. One with neither enter nor adjust is only read.
type item struct {
	label  string
	value  func() string
	enter  func()
	adjust func(step int)
	note   string // shown while it is chosen
}

// cycle moves an index by a step among so many, round and round.
func cycle(index, step, count int) int { return (index + step + count) % count }

// pick is an item that steps through some values.
func pick[T comparable](label string, chosen *T, values []T, words func(T) string) item {
	return item{label: label, value: func() string { return words(*chosen) }, adjust: func(step int) {
		*chosen = values[cycle(max(slices.Index(values, *chosen), 0), step, len(values))]
	}}
}

// then adds a step after each adjustment of an item.
func (i item) then(after func()) item {
	adjust := i.adjust
	i.adjust = func(step int) {
		adjust(step)
		after()
	}
	return i
}

func fixed(value string) func() string { return func() string { return value } }

func (i *item) active() bool { return i.enter != nil || i.adjust != nil }

func (i *item) activate() {
	if i.enter != nil {
		i.enter()
	} else if i.adjust != nil {
		i.adjust(1)
	}
}

// A heldKey is the last key of play. A menu that opens by itself, as at an exit, must not take its
// repeats for choices.
type heldKey struct {
	key   term.Key
	until time.Time // a press after this is a new one
}

func (h *heldKey) note(event term.Event) {
	const longestRepeatDelay = 700 * time.Millisecond
	switch {
	case event.Kind != term.KeyEvent:
	case event.Action == term.Release || event.Key == term.KeyEsc:
		*h = heldKey{}
	default:
		*h = heldKey{event.Key, event.At.Add(longestRepeatDelay)}
	}
}

func (h *heldKey) repeats(event term.Event) bool {
	const longestRepeatGap = 150 * time.Millisecond
	if event.Kind != term.KeyEvent || event.Key != h.key || !event.At.Before(h.until) {
		return false
	}
	h.until = event.At.Add(longestRepeatGap)
	return true
}

// handle reports whether the menu stays open.
func (m *menu) handle(event term.Event, keys *controls.Bindings) bool {
	if event.Kind == term.MouseEvent {
		m.point(event)
		return true
	}
	if event.Kind != term.KeyEvent || event.Action == term.Release {
		return true
	}
	if grab := m.grab; grab != nil {
		if event.Action == term.Press {
			m.grab = nil
			grab(event)
		}
		return true
	}
	// Space and the letters may still be held from play, so they never choose an item.
	switch bound := keys.ActionOf(event); {
	case event.Key == term.KeyEsc && event.Action == term.Press:
		if m.back == nil {
			return false
		}
		m.back()
	case event.Key == term.KeyEnter:
		if event.Action == term.Press && m.table {
			return false
		} else if event.Action == term.Press {
			m.items[m.chosen].activate()
		}
	case m.keys[bound] != nil && event.Action == term.Press:
		m.keys[bound]()
	case event.Key == term.KeyLeft || bound == controls.StrafeLeft:
		m.adjust(-1)
	case event.Key == term.KeyRight || bound == controls.StrafeRight:
		m.adjust(1)
	case event.Key == term.KeyUp || bound == controls.Forward && event.Key != term.KeyDown:
		m.move(-1)
	case event.Key == term.KeyDown || bound == controls.Back:
		m.move(1)
	}
	return true
}

// replace changes the items, and keeps the cursor on the one that it was on.
func (m *menu) replace(items []item) {
	label := m.items[m.chosen].label
	m.items, m.chosen = items, max(slices.IndexFunc(items, func(it item) bool { return it.label == label }), 0)
}

func (m *menu) adjust(step int) {
	if adjust := m.items[m.chosen].adjust; adjust != nil {
		adjust(step)
	}
}

// move scrolls a table, and elsewhere skips the items that are only read.
func (m *menu) move(step int) {
	if m.table {
		m.first = max(min(m.first+step, len(m.items)-max(m.rows.Dy(), 1)), 0)
		m.chosen = m.first
		return
	}
	for range m.items {
		m.chosen = cycle(m.chosen, step, len(m.items))
		if m.items[m.chosen].active() {
			return
		}
	}
}

func (m *menu) point(event term.Event) {
	switch {
	case m.grab != nil:
	case event.Button == term.WheelUp:
		m.move(-1)
	case event.Button == term.WheelDown:
		m.move(1)
	case image.Pt(event.X, event.Y).In(m.rows):
		if under := m.first + event.Y - m.rows.Min.Y; m.items[under].active() {
			m.chosen = under
			if event.Button == term.LeftButton && event.Action == term.Press {
				m.click(&m.items[under], event.X)
			}
		}
	}
}

// click steps back on the "<" before a value, or beside it, and elsewhere activates the item.
func (m *menu) click(it *item, x int) {
	if it.adjust != nil {
		arrow := m.rows.Max.X - 3 - paint.Width(it.value()) - len("<  >")
		if x >= arrow-1 && x <= arrow+1 {
			it.adjust(-1)
			return
		}
	}
	it.activate()
}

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

// draw centres the menu in an area. Short of room, it drops its spacing and notes, then scrolls.
func (m *menu) draw(f *paint.Frame, area image.Rectangle) {
	width, noteRows := m.size(area.Dx())
	textRows, swatchRows := lineCount(m.text, width-6), 0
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
	prose(m.text, plain)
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
