package match

import (
	"cmp"
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/plaintext"
)

// A person is the same from one connection to the next. A name alone passes to others once it is free.
type person struct{ identity, name string }

func (r *Request) person() person {
	return person{r.Identity, cmp.Or(plaintext.Line(r.Name, MaxName), "player")}
}

// An absentee is somebody who has left a room, perhaps only because their link has dropped. If they
// come back they go on with what they had.
type absentee struct {
	person
	gear          game.Loadout
	frags, deaths int
}

// remember keeps what a player has, for as many of the last to leave as the room has places.
func (r *room) remember(who person, p *game.Player) {
	r.absent = append(r.absent, absentee{who, r.game.Cast.Carried(p), p.Frags, p.Deaths})
	r.absent = r.absent[max(len(r.absent)-r.mode.Capacity(), 0):]
}

func (r *room) absenteeIndex(who person) int {
	return slices.IndexFunc(r.absent, func(a absentee) bool { return a.person == who })
}

// awaySeat is the seat of a person whose link has stalled, or nil. They take it over when they come back.
func (r *room) awaySeat(who person) *Seat {
	for _, s := range r.seats {
		if s != nil && s.person == who && s.away() {
			return s
		}
	}
	return nil
}

// expects reports whether a player has been here, and can have a place again.
func (r *room) expects(who person) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.awaySeat(who) != nil || r.absenteeIndex(who) >= 0 && r.people < r.mode.Capacity()
}

// arrival is what somebody comes in with: what they left with, what they have saved at this level, or
// the gear of the best armed, whom they would otherwise join with a pistol.
func (r *room) arrival(who person, request *Request) absentee {
	if i := r.absenteeIndex(who); i >= 0 {
		back := r.absent[i]
		r.absent = slices.Delete(r.absent, i, i+1)
		return back
	}
	if request.Gear.Health > 0 && samePlace(request.Start.Position, r.progress.Position) {
		return absentee{gear: request.Gear}
	}
	var best game.Loadout
	for slot := range r.game.Players {
		if p := &r.game.Players[slot]; p.Present && p.Weapons > best.Weapons {
			best = r.game.Cast.Carried(p)
			best.Health = r.game.Cast.Player.Health
		}
	}
	return absentee{gear: best}
}
