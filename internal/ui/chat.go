package ui

import (
	"errors"
	"image"
	"slices"
	"time"
	"unicode/utf8"

	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/ui/controls"
	"cellblock/term"
	"cellblock/term/paint"
)

// chatLasts is how long a line stays in the corner of a room's view.
const chatLasts = 9 * time.Second

func (r *multiplayer) openChat() {
	switch {
	case r.config.Host.NoChat:
		r.tell("Chat is off on this server")
	case !r.watching:
		r.chatting = true
		r.controls.LetGo()
	}
}

func (r *multiplayer) typeIn(event term.Event) {
	switch event.Key {
	case term.KeyEsc:
		r.chatting, r.draft = false, ""
	case term.KeyEnter:
		err := r.seat.Say(r.draft)
		if errors.Is(err, match.ErrTooSoon) {
			return // the line stays, to be sent again
		}
		if err != nil {
			r.tell(capital(err.Error()))
		}
		r.chatting, r.draft = false, ""
	case term.KeyBackspace:
		_, size := utf8.DecodeLastRuneInString(r.draft)
		r.draft = r.draft[:len(r.draft)-size]
	default:
		r.draft = paint.Printable(r.draft+string(event.Text), match.MaxChat)
	}
}

// openIgnore lists the people in the room, so that their chat can be hidden for the rest of the visit.
func (r *multiplayer) openIgnore() {
	var items []item
	for slot := range r.snapshot.Players {
		player := &r.snapshot.Players[slot]
		if !player.Present || r.snapshot.Members[slot].Bot || slot == r.snapshot.Self && !r.watching {
			continue
		}
		name := player.Name
		toggle := func(int) {
			if i := slices.Index(r.ignored, name); i >= 0 {
				r.ignored = slices.Delete(r.ignored, i, i+1)
			} else {
				r.ignored = append(r.ignored, name)
			}
		}
		items = append(items, item{label: name, adjust: toggle, value: func() string {
			if slices.Contains(r.ignored, name) {
				return "ignored"
			}
			return "heard"
		}})
	}
	m := &menu{title: "Ignore a player", items: append(items, r.backItem())}
	if len(items) == 0 {
		m.text = "Nobody else is here."
	}
	r.open(m)
}

// welcomeLine names the keys that only a room on a server needs.
func (s *Session) welcomeLine() match.Line {
	text := s.keys.Label(controls.ShowScores) + ": scores"
	if !s.config.Host.NoChat {
		text += "   " + s.keys.Label(controls.Chat) + ": chat"
	}
	return match.Line{At: time.Now(), Slot: game.Nobody, Text: text}
}

// drawChat writes the latest lines upwards from the foot of an area, and what the player is typing.
func (r *multiplayer) drawChat(f *paint.Frame, area image.Rectangle, now time.Time) {
	y := r.cornerRow
	top := y - max(area.Dy()/8, 1)
	write := func(line match.Line) {
		if y < top || now.Sub(line.At) >= chatLasts || slices.Contains(r.ignored, line.Name) {
			return
		}
		p := pen{f, area.Min.X, y, backdrop}
		p.text(" ", plain)
		if line.Slot == game.Nobody {
			p.text(line.Text, faint)
		} else {
			p.name(line.Name, line.Slot).text(": ", faint).text(line.Text, bright)
		}
		p.text(" ", plain)
		y--
	}
	for _, line := range slices.Backward(r.snapshot.Chat) {
		write(line)
	}
	write(r.welcome)
}

func (r *multiplayer) drawDraft(f *paint.Frame) {
	blank(f, image.Rect(0, f.Rows-2, f.Cols, f.Rows-1), raised)
	p := pen{f, min(1, f.Cols-7-paint.Width(r.draft)), f.Rows - 2, raised}
	p.text("Say: ", accent).text(r.draft, bright).on(bright, " ", bright)
}
