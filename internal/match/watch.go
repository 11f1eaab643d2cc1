package match

import (
	"errors"
	"fmt"

	"cellblock/internal/game"
)

// Watch gives a seat that follows a player and takes no place. The room is that of a name, or without
// one the fullest that is public; an empty mode is either. The error is in words for the watcher.
func (l *Lobby) Watch(mode game.Mode, room, watcher string) (*Seat, error) {
	name, err := roomName(room)
	if err != nil {
		return nil, err
	}
	r := l.fullest(mode, name)
	switch {
	case r == nil && name == "":
		return nil, errors.New("nobody is playing in a public room")
	case r == nil:
		return nil, fmt.Errorf("there is no room %s", name)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &Seat{match: &r.match, person: person{name: watcher}, slot: game.Nobody, watching: true}
	r.watchers++
	r.announce(s, "is watching")
	return s, nil
}

func (l *Lobby) fullest(mode game.Mode, name string) (best *room) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.rooms {
		meant := (r.name == name || name == "" && isPublic(r.name)) && (mode == "" || r.mode == mode)
		if meant && !r.broken() && (best == nil || r.people > best.people) {
			best = r
		}
	}
	return best
}

// Follow has a watcher follow the next player, or with a step of -1 the one before.
func (s *Seat) Follow(step int) {
	m := s.match
	m.mu.Lock()
	defer m.mu.Unlock()
	from := s.viewer()
	if !s.watching || from == nil {
		return
	}
	for slot := from.slot; ; {
		slot = (slot + step + len(m.seats)) % len(m.seats)
		if m.seats[slot] != nil {
			s.followed = m.seats[slot]
			return
		}
	}
}

// viewer is the seat through whose eyes this one looks, or nil if there is none. A watcher whose
// player has gone follows a person again. The lock is held.
func (s *Seat) viewer() *Seat {
	switch {
	case s.slot != game.Nobody:
		return s
	case !s.watching:
		return nil
	case s.followed == nil || s.followed.slot == game.Nobody:
		s.followed = s.match.firstPerson()
	}
	return s.followed
}

// firstPerson is the first seat that is not a bot's, or nil.
func (m *match) firstPerson() *Seat {
	for _, s := range m.seats {
		if s != nil && !s.bot {
			return s
		}
	}
	return nil
}
