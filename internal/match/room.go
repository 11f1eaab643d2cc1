package match

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/plaintext"
)

var errBroken = errors.New("the room has failed; please join another")

// A room is a match that people join and leave, and that goes from game to game by itself.
type room struct {
	match
	lobby   *Lobby
	mode    game.Mode
	name    string
	emptied chan struct{}

	people int // changed under both the lobby's lock and the match's

	// These are under the match's lock.
	arena    int          // in the Config's Arenas
	newcomer game.Loadout // what a latecomer to this level is given
	news     *rate.Limiter
}

func openRoom(l *Lobby, request Request, name string) (*room, error) {
	r := &room{lobby: l, mode: request.Mode, name: name, emptied: make(chan struct{}), news: rate.NewLimiter(0.5, 4)}
	r.room = r
	var start episode.Progress
	switch {
	case r.mode == game.Deathmatch && len(l.config.Arenas) > 0:
		start.Position = l.config.Arenas[0]
	case r.mode == game.Coop && request.Start.Episode != nil:
		start = request.Start
	case r.mode == game.Coop && l.config.Campaign != nil:
		start.Position = l.config.Campaign.First(rand.Uint64())
	default:
		return nil, fmt.Errorf("there are no levels for %s here", r.mode)
	}
	err := r.play(start, false)
	r.newcomer = request.Gear
	return r, err
}

func (r *room) broken() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.phase == Broken
}

// contain is deferred wherever the game runs, so that a fault in it ends this room and no more.
func (r *room) contain() {
	if cause := recover(); cause != nil {
		r.fail(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}
}

func (r *room) fail(err error) {
	r.phase = Broken
	if failed := r.lobby.config.Failed; failed != nil {
		failed(r.name, err)
	}
}

func (r *room) keepTime() {
	ticker := time.NewTicker(tickLength)
	defer ticker.Stop()
	for {
		select {
		case <-r.emptied:
			return
		case <-ticker.C:
			r.mu.Lock()
			r.advance(time.Now())
			r.mu.Unlock()
		}
	}
}

func (r *room) admit(request Request) (seat *Seat, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.people == r.mode.Capacity() {
		return nil, fmt.Errorf("room %s is full: it holds %d players", r.name, r.people)
	}
	err = errBroken // unless this gets to its end
	defer r.contain()

	r.fill(r.people + 1)
	s := &Seat{match: &r.match, pilot: request.Pilot, identity: request.Identity, talk: newTalkLimit()}
	s.name = r.unique(cmp.Or(plaintext.Line(request.Name, MaxName), "player"))
	r.seat(s, r.game.Join(s.name, r.newcomer))
	r.people++
	if r.people > 1 {
		r.announce(s, "joined")
	}
	return s, nil
}

// dismiss reports whether the seat was still taken.
func (r *room) dismiss(s *Seat) (seated bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	slot := s.slot
	seated = slot != game.Nobody // the result even if the game panics below
	if !seated {
		return false
	}
	s.slot, r.seats[slot] = game.Nobody, nil
	r.people--
	if r.phase == Broken {
		return true
	}
	defer r.contain()
	if p := &r.game.Players[slot]; r.phase == Playing && (p.Frags != 0 || p.Deaths != 0) {
		r.score(s, Result{Frags: p.Frags, Deaths: p.Deaths})
	}
	r.game.Leave(slot)
	r.announce(s, "left")
	if r.people > 0 {
		r.fill(r.people)
	}
	return true
}

func (r *room) announce(s *Seat, what string) {
	if r.news.Allow() {
		r.add(Line{At: time.Now(), Slot: game.Nobody, Text: s.name + " " + what})
	}
}

// unique numbers a name that is in use, so that nobody passes for another in the same room.
func (r *room) unique(wanted string) string {
	name := wanted
	for number := 2; r.inUse(name); number++ {
		suffix := strconv.Itoa(number)
		name = plaintext.Line(wanted, MaxName-len(suffix)) + suffix
	}
	return name
}

func (r *room) inUse(name string) bool {
	return slices.ContainsFunc(r.seats, func(s *Seat) bool { return s != nil && strings.EqualFold(s.name, name) })
}

func (r *room) listing() Listing {
	r.mu.Lock()
	defer r.mu.Unlock()
	listing := Listing{Mode: r.mode, Name: r.name, Level: r.game.Name, Capacity: r.mode.Capacity()}
	for _, s := range r.seats {
		if s != nil && !s.bot {
			listing.People = append(listing.People, s.name)
		}
	}
	return listing
}
