package term

import (
	"time"
	"unicode"

	"github.com/gdamore/tcell/v2"
)

// Keys that the Screen acts on itself, and never hands to an App.
const (
	keyInterrupt Key = 'c' & 0x1f
	keyRedraw    Key = 'l' & 0x1f
	keySuspend   Key = 'z' & 0x1f
)

// pasteWait is the silence that ends a paste whose closing bracket has not come.
const pasteWait = time.Second

var namedKeys = map[tcell.Key]Key{
	tcell.KeyTab: KeyTab, tcell.KeyBacktab: KeyTab, tcell.KeyEnter: KeyEnter, tcell.KeyEsc: KeyEsc, tcell.KeyBackspace: KeyBackspace,
	tcell.KeyUp: KeyUp, tcell.KeyDown: KeyDown, tcell.KeyLeft: KeyLeft, tcell.KeyRight: KeyRight,
	tcell.KeyHome: KeyHome, tcell.KeyEnd: KeyEnd, tcell.KeyPgUp: KeyPageUp, tcell.KeyPgDn: KeyPageDown,
	tcell.KeyInsert: KeyInsert, tcell.KeyDelete: KeyDelete,
}

var namedButtons = map[tcell.ButtonMask]Button{
	tcell.ButtonNone: NoButton, tcell.ButtonPrimary: LeftButton, tcell.ButtonMiddle: MiddleButton,
	tcell.ButtonSecondary: RightButton, tcell.WheelUp: WheelUp, tcell.WheelDown: WheelDown,
}

// A translator makes Events of tcell's events and the filter's notes.
type translator struct {
	noted      Event // what the filter has said of the next event; Bare if nothing
	pastedLast time.Time
	pressed    [unicode.MaxASCII]Key // by position, so that a release matches its press whatever Shift has done since
}

// translate returns false for what is of no use to an App.
func (t *translator) translate(from tcell.Event) (e Event, ok bool) {
	e, t.noted = t.noted, Event{Bare: true}
	switch from := from.(type) {
	case *tcell.EventKey:
		if from.Modifiers()&tcell.ModHyper != 0 {
			t.noted = readNote(from)
			return e, false
		}
		e.At = from.When()
		return t.key(e, from)
	case *tcell.EventMouse:
		button, known := namedButtons[from.Buttons()]
		e.Kind, e.Button, e.At = MouseEvent, button, from.When()
		return e, known
	case *tcell.EventFocus: // its When panics
		return Event{Kind: FocusEvent, Focused: from.Focused, At: time.Now()}, true
	case *tcell.EventPaste:
		t.pastedLast = time.Time{}
		if from.Start() {
			t.pastedLast = from.When()
		}
	default: // a resize, which may come between a note and its key
		t.noted = e
	}
	return e, false
}

func readNote(from *tcell.EventKey) (e Event) {
	if from.Modifiers()&tcell.ModShift != 0 {
		e.Action |= shiftBit
	}
	if from.Modifiers()&tcell.ModAlt != 0 {
		e.Action |= altBit
	}
	if cell := int(from.Rune()) - firstCell; cell >= 0 {
		e.X, e.Y = cell%MaxCols, cell/MaxCols
	} else if from.Rune() > ' ' && from.Rune() < unicode.MaxASCII {
		e.Position = Key(from.Rune())
	}
	return e
}

// key completes an event that holds what was noted.
func (t *translator) key(e Event, from *tcell.EventKey) (Event, bool) {
	e.Key, e.Text = keyAndText(from)
	control := from.Modifiers()&tcell.ModCtrl != 0
	if control && e.Bare && e.Key == 'j' {
		e.Key, control = KeyEnter, false // a line feed
	}
	if e.Action != Release && e.At.Sub(t.pastedLast) < pasteWait {
		t.pastedLast = e.At
		if e.Key == KeyEnter || e.Key == KeyTab {
			e.Text = ' '
		}
		return Event{Kind: PasteEvent, Text: e.Text, At: e.At}, e.Text != 0
	}
	if e.Position != 0 && e.Key > unicode.MaxLatin1 && e.Key <= unicode.MaxRune {
		e.Key = e.Position // in another script, WASD are where they are in ours
	}
	if control && (e.Key == 'c' || e.Key == 'l' || e.Key == 'z') && e.Action != Release {
		return Event{Key: e.Key & 0x1f, At: e.At}, true
	}
	if e.Action == Release {
		e.Text = 0
	}
	if pressed := &t.pressed[e.Position]; e.Position != 0 && (e.Action == Press || *pressed == 0) {
		*pressed = e.Key
	} else if e.Position != 0 {
		e.Key = *pressed
	}
	return e, e.Key != 0 && (!control || !e.Bare)
}

// keyAndText returns 0 for a key that we have no name for, and for one that types nothing.
func keyAndText(from *tcell.EventKey) (Key, rune) {
	switch key, r := from.Key(), from.Rune(); {
	case key >= tcell.KeyF1 && key <= tcell.KeyF12:
		return KeyF1 + Key(key-tcell.KeyF1), 0
	case key >= tcell.KeyCtrlA && key <= tcell.KeyCtrlZ:
		return 'a' + Key(key-tcell.KeyCtrlA), 0
	case key != tcell.KeyRune || !typeable(r):
		return namedKeys[key], 0
	case from.Modifiers()&(tcell.ModCtrl|tcell.ModAlt) != 0:
		return Key(unicode.ToLower(r)), 0
	default:
		return Key(unicode.ToLower(r)), r
	}
}
