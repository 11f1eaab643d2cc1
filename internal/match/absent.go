package match

import (
	"slices"

	"cellblock/internal/game"
)

// An absentee is somebody who has left a room, perhaps only because their link has dropped. If they
// come back they go on with what they had.
type absentee struct {
	name          string
	gear          game.Loadout
	frags, deaths int
}

// remember keeps what a player has, for as many of the last to leave as the room has places.
func (r *room) remember(p *game.Player) {
	r.absent = append(r.absent, absentee{p.Name, r.game.Cast.Carried(p), p.Frags, p.Deaths})
	r.absent = r.absent[max(len(r.absent)-r.mode.Capacity(), 0):]
}

func (r *room) absenteeIndex(name string) int {
	return slices.IndexFunc(r.absent, func(a absentee) bool { return a.name == name })
}

// awaySeat is the seat of a name whose link has stalled, or nil. Whoever comes under that name takes it over.
func (r *room) awaySeat(name string) *Seat {
	for _, s := range r.seats {
		if s != nil && s.name == name && s.away() {
			return s
		}
	}
	return nil
}

// expects reports whether a player has been here, and can have a place again.
func (r *room) expects(name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.awaySeat(name) != nil || r.absenteeIndex(name) >= 0 && r.people < r.mode.Capacity()
}

// arrival is what somebody comes in with: what they left with, what they have saved at this level, or
// the gear of the best armed, whom they would otherwise join with a pistol.
func (r *room) arrival(name string, request *Request) absentee {
	if i := r.absenteeIndex(name); i >= 0 {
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
