package match

import (
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"cellblock/internal/game"
	"cellblock/internal/game/bot"
)

var botNames = [...]string{
	"Shiv", "Rook", "Mole", "Lifer", "Snitch", "Trusty", "Knuckles", "Ferret",
	"Deuce", "Tally", "Spoon", "Bishop", "Mouse", "Gravel", "Slim", "Parole",
}

// balanceBots adds or removes bots to suit a number of people.
func (r *room) balanceBots(people int) {
	if r.mode != game.Deathmatch || r.lobby.config.NoBots {
		return
	}
	var bots []*Seat
	for _, s := range r.seats {
		if s != nil && s.bot {
			bots = append(bots, s)
		}
	}
	wanted := max(r.lobby.config.Bots+1-people, 0)

	// Those who are doing worst go first, so that the race for the lead goes on.
	slices.SortStableFunc(bots, func(a, b *Seat) int { return r.game.Players[b.slot].Frags - r.game.Players[a.slot].Frags })
	for _, s := range bots[min(wanted, len(bots)):] {
		r.removeBot(s.name)
	}
	for range wanted - len(bots) {
		free := slices.DeleteFunc(slices.Clone(botNames[:]), r.inUse)
		s := &Seat{match: &r.match, bot: true, person: person{name: free[rand.IntN(len(free))]}}
		s.pilot = &botPilot{seat: s}
		r.seat(s, r.game.Join(s.name, game.Loadout{}))
	}
}

// removeBot frees a name and a place, if a bot has them.
func (r *room) removeBot(name string) {
	for slot, s := range r.seats {
		if s != nil && s.bot && strings.EqualFold(s.name, name) {
			r.game.Leave(slot)
			r.seats[slot], s.slot = nil, game.Nobody
		}
	}
}

// A botPilot takes a fresh bot for each game, since a bot remembers its level.
type botPilot struct {
	seat  *Seat
	round int
	bot   *bot.Bot
}

func (p *botPilot) Command(time.Time) game.Command {
	m := p.seat.match
	if p.round != m.round {
		p.round, p.bot = m.round, bot.New(p.seat.slot, rand.Uint64())
	}
	return p.bot.Command(m.game)
}
