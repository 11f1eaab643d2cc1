package match

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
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
	lobby  *Lobby
	mode   game.Mode
	name   string
	arenas []episode.Position // of its opener's choosing; nil for the lobby's
	open   context.Context    // ends when the last person has left
	close  context.CancelFunc

	people int // changed under both the lobby's lock and the match's

	// These are under the match's lock.
	arena         int        // in its arenas
	next          *upcoming  // nil while Playing
	absent        []absentee // oldest first
	watchers      int
	announcements *rate.Limiter
}

func newRoom(l *Lobby, name string, opener Request) *room {
	r := &room{lobby: l, mode: opener.Mode, name: name, arenas: opener.Arenas, announcements: rate.NewLimiter(0.5, 4)}
	r.room = r
	r.open, r.close = context.WithCancel(context.Background())
	r.play(opener.prepared, false)
	return r
}

func samePlace(a, b episode.Position) bool {
	return a.Episode != nil && b.Episode != nil && a.Episode.ID == b.Episode.ID &&
		a.Level == b.Level && a.Depth == b.Depth && a.Seed == b.Seed
}

// suits reports whether somebody who has named no room may be put in this one.
func (r *room) suits(request *Request) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.mode == game.Deathmatch:
		return slices.EqualFunc(request.Arenas, r.arenas, samePlace)
	case request.Start.Episode == nil:
		return true
	}
	return r.phase == Playing && samePlace(request.Start.Position, r.progress.Position)
}

// playsOther reports whether a request has chosen something that the room does not play.
func (r *room) playsOther(request *Request) bool {
	if r.mode == game.Deathmatch {
		return len(request.Arenas) > 0 && !slices.EqualFunc(request.Arenas, r.arenas, samePlace)
	}
	return request.Start.Episode != nil && request.Start.Episode.ID != r.progress.Episode.ID
}

func (r *room) broken() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.phase == Broken
}

// failOnPanic is deferred wherever the game runs, so that a fault in it ends this room and no more.
func (r *room) failOnPanic() {
	if cause := recover(); cause != nil {
		r.fail(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}
}

func (r *room) fail(err error) {
	r.phase = Broken
	r.lobby.report(r.name, err)
}

// runTicker runs ticks in the turns of one of the room's people. If they are over their share, the
// others' frames still run the ticks on time.
func (r *room) runTicker() {
	ticker := time.NewTicker(2 * tickLength) // frames run most ticks, and each waking costs
	defer ticker.Stop()
	for {
		select {
		case <-r.open.Done():
			return
		case <-ticker.C:
		}
		r.mu.Lock()
		payer := r.firstPerson()
		r.mu.Unlock()
		if payer != nil && payer.ticks.Begin(r.open) {
			r.mu.Lock()
			r.advance(time.Now())
			r.mu.Unlock()
			payer.ticks.End()
		}
	}
}

func (r *room) admit(request Request) (seat *Seat, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	who := request.person()
	lost := r.awaySeat(who)
	if r.people == r.mode.Capacity() && lost == nil {
		return nil, fmt.Errorf("room %s is full: it holds %d players", r.name, r.people)
	}
	if r.playsOther(&request) {
		return nil, fmt.Errorf("room %s is open already, and is playing %s; to join it, name only the room", r.name, r.game.Name)
	}
	err = errBroken // unless this gets to its end
	defer r.failOnPanic()

	if lost != nil {
		r.vacate(lost)
	}
	r.balanceBots(r.people + 1)
	r.removeBot(who.name)
	s := &Seat{
		match: &r.match, pilot: request.Pilot, person: person{who.identity, r.unique(who.name)},
		account: request.Account, ticks: request.Account.Worker(), scored: request.Scored, said: request.Said, chatLimit: newChatLimit(),
	}
	with := r.arrival(s.person, &request)
	r.seat(s, r.game.Join(s.name, with.gear))
	p := &r.game.Players[s.slot]
	p.Frags, p.Deaths, s.reported = with.frags, with.deaths, Result{Frags: with.frags, Deaths: with.deaths}
	r.people++
	r.balanceBots(r.people)
	if r.people > 1 {
		r.announce(s, "joined")
	}
	return s, nil
}

// dismiss reports whether the seat was still taken.
func (r *room) dismiss(s *Seat) (seated bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.watching {
		s.watching = false
		r.watchers--
	}
	seated = s.slot != game.Nobody // the result even if the game panics below
	if !seated {
		return false
	}
	defer r.failOnPanic()
	r.vacate(s)
	r.announce(s, "left")
	switch {
	case r.phase == Broken:
	case r.people > 0:
		r.balanceBots(r.people)
	default:
		r.phase = Closed
	}
	return true
}

// vacate takes a person out of the game.
func (r *room) vacate(s *Seat) {
	slot := s.slot
	s.slot, r.seats[slot] = game.Nobody, nil
	r.people--
	if r.phase == Broken {
		return
	}
	if r.phase == Playing {
		r.score(s, slot, false)
	}
	r.remember(s.person, &r.game.Players[slot])
	r.game.Leave(slot)
}

func (r *room) announce(s *Seat, what string) {
	if r.announcements.Allow() {
		r.add(Line{At: time.Now(), Slot: game.Nobody, Text: s.name + " " + what})
	}
}

// unique numbers a name that is in use, so that nobody passes for another in the same room.
func (r *room) unique(wanted string) string {
	name := wanted
	for number := 2; r.inUse(name); number++ {
		suffix := fmt.Sprint("#", number)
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
	listing := Listing{Mode: r.mode, Name: r.name, Level: r.game.Name, Capacity: r.mode.Capacity(), Watchers: r.watchers, Unlisted: !isPublic(r.name)}
	for _, s := range r.seats {
		if s != nil && !s.bot {
			listing.People = append(listing.People, s.name)
			if s.away() {
				listing.Away = append(listing.Away, s.name)
			}
		}
	}
	return listing
}
