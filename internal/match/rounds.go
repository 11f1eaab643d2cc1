package match

import (
	"math/rand/v2"
	"time"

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
		if r.mode == game.Coop && r.level == len(r.levels)-1 {
			r.phase, r.nextAt = Finished, r.clock.Add(ending)
		}
		for slot, s := range r.seats {
			if p := &r.game.Players[slot]; s != nil {
				r.score(s, Result{Frags: p.Frags, Deaths: p.Deaths, Stayed: true, Won: slot == r.game.Winner})
			}
		}
	case r.phase != Playing && !r.clock.Before(r.nextAt):
		carry := r.mode == game.Coop && r.phase == Between
		if err := r.play((r.level+1)%len(r.levels), carry); err != nil {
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

// play begins a game on one of the room's levels and moves everybody into it.
func (r *room) play(index int, carry bool) error {
	l, err := r.levels[index]()
	if err != nil {
		return err
	}
	config := &r.lobby.config
	rules := game.Rules{Mode: r.mode, Difficulty: config.Difficulty}
	if r.mode == game.Deathmatch {
		rules.FragLimit, rules.TimeLimit = config.FragLimit, int(config.TimeLimit/time.Second)
	}
	last, seats := r.game, r.seats
	r.begin(game.New(l, rules, rand.Uint64()))
	r.level, r.newcomer = index, game.Loadout{}
	for slot, s := range seats {
		if s == nil {
			continue
		}
		var carried game.Loadout
		if carry {
			carried = last.Players[slot].Loadout()
			if carried.Weapons > r.newcomer.Weapons {
				r.newcomer = game.Loadout{Health: game.MaxHealth, Gear: carried.Gear}
			}
		}
		r.seat(s, r.game.Join(s.name, carried))
	}
	return nil
}
