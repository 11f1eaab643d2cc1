package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/share"
)

// How long a room shows the result before it goes on.
const (
	defaultInterval = 8 * time.Second
	ending          = 30 * time.Second
	// changeWait is for a round that the host has ended.
	changeWait = 2 * time.Second
)

func newSeed() uint64 { return rand.Uint64() }

// A preparedLevel is a game that nobody has joined yet.
type preparedLevel struct {
	at   episode.Progress
	game *game.Game
}

// An upcoming level is prepared in the background while the last one's result is shown.
type upcoming struct {
	carry bool          // players bring their gear
	done  chan struct{} // closed once the rest is set
	level *preparedLevel
	err   error
}

func (l *Lobby) prepare(ctx context.Context, mode game.Mode, at episode.Progress) (_ *preparedLevel, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			l.report("", fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			err = errors.New("the level failed to load")
		}
	}()
	loaded, err := at.Load(ctx)
	if err := cmp.Or(err, context.Cause(ctx)); err != nil {
		return nil, err
	}
	rules := game.Rules{Mode: mode, Difficulty: l.config.Difficulty}
	if mode == game.Deathmatch {
		rules.FragLimit, rules.TimeLimit = l.config.FragLimit, int(l.config.TimeLimit/time.Second)
	}
	game.Prepare(at.Episode.Cast, loaded) // or else the first tick would, under the room's lock
	return &preparedLevel{at, game.New(at.Episode.Cast, loaded, rules, newSeed())}, nil
}

func (l *Lobby) report(room string, err error) {
	if l.config.Failed != nil {
		l.config.Failed(room, err)
	}
}

// referee ends a game that has an outcome, and in time begins the next.
func (r *room) referee() {
	switch {
	case r.phase == Playing && r.game.Outcome != game.Playing:
		r.scoreAll(true)
		r.chooseNext()
	case r.phase != Playing && !r.clock.Before(r.nextAt):
		select {
		case <-r.next.done:
		default:
			return
		}
		if r.next.err != nil {
			r.fail(r.next.err)
		} else {
			r.play(r.next.level, r.next.carry)
		}
	}
}

func (r *room) scoreAll(stayed bool) {
	for slot, s := range r.seats {
		if s != nil {
			r.score(s, slot, stayed)
		}
	}
}

func (r *room) score(s *Seat, slot int, stayed bool) {
	p := &r.game.Players[slot]
	result := Result{Frags: max(p.Frags-s.reported.Frags, 0), Deaths: p.Deaths - s.reported.Deaths, Stayed: stayed, Won: stayed && slot == r.game.Winner}
	if s.scored != nil && r.mode == game.Deathmatch && result != (Result{}) {
		s.scored(result)
	}
}

// chooseNext heads for the next arena or level, or the start of an episode that has been won.
func (r *room) chooseNext() {
	if r.mode == game.Deathmatch {
		arenas := r.lobby.arenasOr(r.arenas)
		r.arena = (r.arena + 1) % len(arenas)
		r.endGame(episode.Progress{Position: arenas[r.arena]}, Between, r.lobby.config.Interval)
		return
	}
	next, goesOn := r.progress.After(&r.game.State)
	if goesOn {
		r.endGame(next, Between, r.lobby.config.Interval)
		return
	}
	r.progress.Totals = next.Totals
	r.endGame(episode.Progress{Position: r.progress.Episode.First(newSeed())}, Finished, ending)
}

// endGame starts the pause that follows a game, and the loading of the next.
func (r *room) endGame(at episode.Progress, pause Phase, length time.Duration) {
	next := &upcoming{carry: r.mode == game.Coop && pause == Between, done: make(chan struct{})}
	r.phase, r.nextAt, r.next = pause, r.clock.Add(length), next
	ctx := share.With(r.open, r.firstPerson().account)
	go func() {
		defer close(next.done)
		next.level, next.err = share.Do(ctx, func() (*preparedLevel, error) { return r.lobby.prepare(ctx, r.mode, at) })
	}()
}

func (r *room) changeArena(arena episode.Position) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.phase.Ended() {
		return
	}
	if r.phase == Playing {
		r.scoreAll(false)
	}
	r.add(Line{At: time.Now(), Slot: game.Nobody, Text: "the host has chosen " + arena.Title()})
	r.endGame(episode.Progress{Position: arena}, Between, changeWait)
}

// play begins a game and moves everybody into it.
func (r *room) play(level *preparedLevel, carry bool) {
	last, seats := r.game, r.seats
	r.begin(level.game)
	r.progress, r.next = level.at, nil
	if !carry || r.progress.Episode.Carry == episode.CarryNothing {
		r.absent = nil
	}
	for i := range r.absent {
		r.absent[i].frags, r.absent[i].deaths = 0, 0
	}
	for slot, s := range seats {
		if s == nil {
			continue
		}
		var carried game.Loadout
		if carry {
			carried = r.progress.Episode.Carried(&last.Players[slot])
		}
		s.reported = Result{}
		r.seat(s, r.game.Join(s.name, carried))
	}
}
