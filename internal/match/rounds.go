package match

import (
	"context"
	"math/rand/v2"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
)

// How long a room shows the result before it goes on.
const (
	interval = 8 * time.Second
	ending   = 30 * time.Second
)

// referee ends a game that has an outcome, and in time begins the next.
func (r *room) referee() {
	switch {
	case r.phase == Playing && r.game.Outcome != game.Playing:
		r.phase, r.nextAt = Between, r.clock.Add(interval)
		if next, goesOn := r.progress.After(&r.game.State); r.mode == game.Coop && !goesOn {
			r.phase, r.nextAt, r.progress.Totals = Finished, r.clock.Add(ending), next.Totals
		}
		for slot, s := range r.seats {
			if p := &r.game.Players[slot]; s != nil {
				r.score(s, Result{Frags: p.Frags, Deaths: p.Deaths, Stayed: true, Won: slot == r.game.Winner})
			}
		}
	case r.phase != Playing && !r.clock.Before(r.nextAt):
		if err := r.playNext(); err != nil {
			r.fail(err)
		}
	}
}

func (r *room) score(s *Seat, result Result) {
	if scored := r.lobby.config.Scored; scored != nil && r.mode == game.Deathmatch && !s.bot {
		result.Identity, result.Name = s.identity, s.name
		scored(result)
	}
}

// playNext goes on to the next arena or level, or starts a finished episode again.
func (r *room) playNext() error {
	switch arenas := r.lobby.config.Arenas; {
	case r.mode == game.Deathmatch:
		r.arena = (r.arena + 1) % len(arenas)
		return r.play(episode.Progress{Position: arenas[r.arena]}, false)
	case r.phase == Finished:
		return r.play(episode.Progress{Position: r.progress.Episode.First(rand.Uint64())}, false)
	}
	next, _ := r.progress.After(&r.game.State)
	return r.play(next, true)
}

// play begins a game on a level and moves everybody into it.
func (r *room) play(at episode.Progress, carry bool) error {
	l, err := at.Load(context.Background())
	if err != nil {
		return err
	}
	config := &r.lobby.config
	rules := game.Rules{Mode: r.mode, Difficulty: config.Difficulty}
	if r.mode == game.Deathmatch {
		rules.FragLimit, rules.TimeLimit = config.FragLimit, int(config.TimeLimit/time.Second)
	}
	last, seats := r.game, r.seats
	r.begin(game.New(at.Episode.Cast, l, rules, rand.Uint64()))
	r.progress, r.newcomer = at, game.Loadout{}
	for slot, s := range seats {
		if s == nil {
			continue
		}
		var carried game.Loadout
		if carry {
			carried = at.Episode.Carried(&last.Players[slot])
			if carried.Weapons > r.newcomer.Weapons {
				r.newcomer = game.Loadout{Health: r.game.Cast.Player.Health, Gear: carried.Gear}
			}
		}
		r.seat(s, r.game.Join(s.name, carried))
	}
	return nil
}
