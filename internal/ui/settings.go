package ui

import (
	"cmp"
	"fmt"
	"math"

	"cellblock/internal/profile"
	"cellblock/internal/ui/controls"
	"cellblock/internal/ui/minimap"
	"cellblock/term"
	"cellblock/term/paint"
)

// A numberRange is the range of a setting that is a number.
type numberRange struct{ low, high, step float64 }

var (
	brightnessRange = numberRange{0.7, 1.8, 0.1}
	fieldRange      = numberRange{60, 110, 5}
	volumeRange     = numberRange{0, 1, 0.1}
	turnRange       = numberRange{0.5, 2, 0.1}
)

func (d numberRange) clamp(value float64) float64 {
	return min(max(math.Round(value/d.step)*d.step, d.low), d.high)
}

// usable brings stored settings within what the menu could have made.
func usable(s profile.Settings) profile.Settings {
	s.Brightness, s.FieldOfView, s.TurnSpeed = brightnessRange.clamp(s.Brightness), fieldRange.clamp(s.FieldOfView), turnRange.clamp(s.TurnSpeed)
	s.Volume = volumeRange.clamp(s.Volume)
	return s
}

// modeOf treats a name that it does not know as automatic.
func modeOf(s *profile.Settings) (mode paint.Mode) {
	_, _ = mode.Color.Set(s.Color), mode.Glyphs.Set(s.Glyphs)
	return mode
}

// configureTerminal gives it the player's settings, except where a flag has already chosen.
func (s *Session) configureTerminal() {
	if s.settings.Terminal != s.terminal.Name() {
		// A colour mode that suits one terminal can make another unreadable, menus and all.
		usual := profile.DefaultSettings()
		s.settings.Color, s.settings.Glyphs, s.settings.Terminal = usual.Color, usual.Glyphs, s.terminal.Name()
	}
	flags, stored := s.terminal.Options(), modeOf(&s.settings)
	s.terminal.SetMode(paint.Mode{Color: cmp.Or(flags.Mode.Color, stored.Color), Glyphs: cmp.Or(flags.Mode.Glyphs, stored.Glyphs)})
	s.terminal.SetMouse(s.settings.Mouse)
	s.terminal.SetPlainKeys(flags.PlainKeys || !s.settings.EnhancedKeyboard)
}

func (s *Session) applyVolume() {
	if s.config.Mixer != nil {
		s.config.Mixer.SetVolume(s.settings.Volume)
	}
}

// A settingsPage makes items that store each change as it is made.
type settingsPage struct {
	*Session
	changed func()
}

func (p settingsPage) keep() {
	p.settings.Bindings = p.keys.Stored()
	p.config.Profile.SetSettings(p.settings)
	p.applyVolume()
	p.changed()
}

func (p settingsPage) choice(label, note string, value *string, names []string, apply func()) item {
	it := pick(label, value, names, func(name string) string { return name })
	it.note = note
	return it.then(apply).then(p.keep)
}

func (p settingsPage) number(label, note, format string, value *float64, d numberRange) item {
	return item{label: label, note: note, value: func() string { return fmt.Sprintf(format, *value) }, adjust: func(step int) {
		*value = d.clamp(*value + float64(step)*d.step)
		p.keep()
	}}
}

func (p settingsPage) toggle(label, note string, value *bool, apply func()) item {
	words := map[bool]string{true: "on", false: "off"}
	return item{label: label, note: note, value: func() string { return words[*value] }, adjust: func(int) {
		*value = !*value
		apply()
		p.keep()
	}}
}

func (s *Session) openSettings(changed func()) {
	p, set, nothing := settingsPage{s, changed}, &s.settings, func() {}
	// Each sets only its own half of the mode, which leaves a flag for the other alone.
	setColor := func() {
		s.terminal.SetMode(paint.Mode{Color: modeOf(set).Color, Glyphs: s.terminal.Options().Mode.Glyphs})
	}
	setGlyphs := func() {
		s.terminal.SetMode(paint.Mode{Color: s.terminal.Options().Mode.Color, Glyphs: modeOf(set).Glyphs})
	}
	m := &menu{title: "Settings", swatch: true, items: []item{
		p.choice("Colour", "Choose the one whose bars are smoothest.", &set.Color, []string{"auto", "24bit", "256", "16", "none"}, setColor),
		p.choice("Glyphs", "Try half or space if there are gaps.", &set.Glyphs, []string{"auto", "fine", "pixels", "half", "space", "ascii"}, setGlyphs),
		p.number("Brightness", "", "%.1f", &set.Brightness, brightnessRange),
		p.number("Field of view", "In degrees.", "%.0f", &set.FieldOfView, fieldRange),
		p.number("Turn speed", "For the keys and the mouse.", "%.1f", &set.TurnSpeed, turnRange),
		p.toggle("Mouse", "Turns and fires; the right button walks.", &set.Mouse, func() { s.terminal.SetMouse(set.Mouse) }),
		p.choice("Minimap", "Auto suits the window's width.", &set.Minimap, []string{string(minimap.Auto), string(minimap.Beside), string(minimap.Overlay), string(minimap.Off)}, nothing),
		p.toggle("Flashes", "Shots, flickering lights, red when hurt.", &set.Flashes, nothing),
		p.toggle("Sound marks", "Arrows to sounds that are out of view.", &set.SoundMarks, nothing),
		p.toggle("Bob", "The weapon moves as you walk.", &set.Bob, nothing),
		p.toggle("Enhanced keyboard", "Real key releases, where offered.", &set.EnhancedKeyboard, func() { s.terminal.SetPlainKeys(!set.EnhancedKeyboard) }),
	}}
	m.items[0].value = inUse(&set.Color, func() string { return s.terminal.Mode().Color.String() })
	m.items[1].value = inUse(&set.Glyphs, func() string { return s.terminal.Mode().Glyphs.String() })
	if s.config.Mixer != nil {
		m.items = append(m.items, p.number("Volume", "From 0, which is silent, to 1.", "%.1f", &set.Volume, volumeRange))
	}
	m.items = append(m.items, item{label: "Keys", note: "AZERTY, Dvorak, or your own.", enter: p.openKeys}, s.backItem())
	s.open(m)
}

// inUse shows a choice, and what has come of it if that is something else.
func inUse(chosen *string, actual func() string) func() string {
	return func() string {
		if actual() == *chosen {
			return *chosen
		}
		return *chosen + " (" + actual() + ")"
	}
}

func (p settingsPage) openKeys() {
	m, layouts := &menu{title: "Keys"}, controls.LayoutNames()
	m.items = []item{{
		label: "Layout", note: "This replaces all the keys below.",
		value: func() string {
			if layout := p.keys.Layout(); layout >= 0 {
				return layouts[layout]
			}
			return "your own"
		},
		adjust: func(step int) {
			p.keys = controls.LayoutBindings(cycle(p.keys.Layout(), step, len(layouts)))
			p.keep()
		},
	}}
	for a := range controls.ActionCount {
		m.items = append(m.items, item{
			label: a.Label(), note: "Enter, then the new key.",
			value: func() string {
				if m.grab != nil && m.chosen == int(a)+1 {
					return "press a key"
				}
				return p.keys.Labels(a)
			},
			enter: func() {
				m.grab = func(event term.Event) {
					if event.Key != term.KeyEsc {
						p.keys.Bind(a, event.Key)
						p.keep()
					}
				}
			},
		})
	}
	m.items = append(m.items, p.backItem())
	p.open(m)
}
