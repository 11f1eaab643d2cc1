package term

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"cellblock/internal/plaintext"
)

// An EventKind says which of an Event's fields mean something.
type EventKind uint8

// The kinds of event.
const (
	KeyEvent   EventKind = iota // Key, Position, Text, Bare and Action
	MouseEvent                  // X, Y, Button and Action
	FocusEvent                  // Focused
	PasteEvent                  // Text: one character of a paste, in which a line break is a space
)

// An Action is what happened to a key or the mouse.
type Action uint8

// The actions. Most terminals report every key as a Press, again and again while it is held.
const (
	Press Action = iota
	Repeat
	Release
	Move // of the mouse; Button is the one held, if any
)

// A Button is a mouse button. The wheel is only ever pressed.
type Button uint8

// The buttons.
const (
	NoButton Button = iota
	LeftButton
	MiddleButton
	RightButton
	WheelUp
	WheelDown
)

// An Event is one thing that the player did.
type Event struct {
	Kind     EventKind
	Key      Key  // the same for a release as for its press
	Position Key  // what a US keyboard has in the key's place; 0 if that is not reported, or is a named key
	Text     rune // the character typed, or 0
	Bare     bool // it came as a plain character, so even a terminal that reports releases may send none
	Action   Action
	X, Y     int // the cell under the mouse, always within the frame
	Button   Button
	Focused  bool // when it is false, keys that are down may never be released
	At       time.Time
}

// A Key is a character in lower case, such as 'w' or '?', or one of the named keys.
type Key rune

// Keys that have a character code.
const (
	KeyTab       Key = '\t'
	KeyEnter     Key = '\r'
	KeyEsc       Key = 0x1b
	KeySpace     Key = ' '
	KeyBackspace Key = 0x7f
)

// Keys that have none.
const (
	KeyUp Key = unicode.MaxRune + 1 + iota
	KeyDown
	KeyLeft
	KeyRight
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyInsert
	KeyDelete
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
)

// Settings store these names, so they never change.
var keyNames = map[Key]string{
	KeyTab: "tab", KeyEnter: "enter", KeyEsc: "esc", KeySpace: "space", KeyBackspace: "backspace",
	KeyUp: "up", KeyDown: "down", KeyLeft: "left", KeyRight: "right", KeyHome: "home", KeyEnd: "end",
	KeyPageUp: "pageup", KeyPageDown: "pagedown", KeyInsert: "insert", KeyDelete: "delete",
	KeyF1: "f1", KeyF2: "f2", KeyF3: "f3", KeyF4: "f4", KeyF5: "f5", KeyF6: "f6",
	KeyF7: "f7", KeyF8: "f8", KeyF9: "f9", KeyF10: "f10", KeyF11: "f11", KeyF12: "f12",
}

// String is the key's name or its character. ParseKey reads it back.
func (k Key) String() string {
	if name, ok := keyNames[k]; ok {
		return name
	}
	return string(rune(k))
}

// ParseKey reads a key's name or its character, in either case.
func ParseKey(s string) (Key, error) {
	for key, name := range keyNames {
		if strings.EqualFold(s, name) {
			return key, nil
		}
	}
	if r, size := utf8.DecodeRuneInString(s); size == len(s) && typeable(r) {
		return Key(unicode.ToLower(r)), nil
	}
	return 0, fmt.Errorf("no key is called %q", s)
}

func typeable(r rune) bool { return r != utf8.RuneError && plaintext.Printable(r) }
