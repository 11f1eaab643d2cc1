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
	// table is a menu that is mostly read: it opens at its top, and Enter or a click anywhere leaves it.
	table bool

	// A text too long to leave room for the items is first read by pages.
	read, page int // bytes of it that are behind, and on the page last drawn; 0 if that had the items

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
		return !m.table || event.Button != term.LeftButton || event.Action != term.Press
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
	case m.page > 0:
		if event.Key == term.KeyEnter && event.Action == term.Press {
			m.turnPage()
		}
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

func (m *menu) turnPage() { m.read, m.page = m.read+m.page, 0 }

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
	case m.page > 0:
		if event.Button == term.LeftButton && event.Action == term.Press {
			m.turnPage()
		}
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
