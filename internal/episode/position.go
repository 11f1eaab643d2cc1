package episode

import (
	"cmp"
	"context"
	"fmt"

	"cellblock/internal/game"
	"cellblock/level"
)

// A Position is one level of one episode.
type Position struct {
	Episode *Episode
	Level   string // its name, or
	Depth   int    // in an endless episode, its number from 1
	Seed    uint64 // and what it is generated from
}

// entry is empty for a generated level, and for one that the episode no longer has.
func (p Position) entry() Level {
	if i := p.Episode.index(p.Level); i >= 0 {
		return p.Episode.Levels[i]
	}
	return Level{}
}

// Number is the level's place in its episode, from 1.
func (p Position) Number() int { return max(p.Depth, p.Episode.index(p.Level)+1) }

// Title names the level without loading it.
func (p Position) Title() string {
	if p.Episode.Generate != nil {
		return fmt.Sprint("Depth ", p.Depth)
	}
	return cmp.Or(p.entry().Title, p.Level)
}

// Ending is what is told if the episode ends here.
func (p Position) Ending() string { return cmp.Or(p.entry().Ending, p.Episode.Ending) }

// Load gives the level. It may take a while.
func (p Position) Load(ctx context.Context) (*level.Level, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if p.Episode.Generate != nil {
		return p.Episode.Generate(ctx, p.Seed, max(p.Depth, 1))
	}
	if _, err := p.Episode.At(p.Level); err != nil {
		return nil, err
	}
	return p.entry().Load(ctx)
}

// Next is where an exit of the level leads, unless it ends the episode.
func (p Position) Next(secret bool) (next Position, exists bool) {
	if p.Episode.Generate != nil {
		p.Depth++
		return p, true
	}
	entry := p.entry()
	p.Level = entry.Next
	if secret {
		p.Level = cmp.Or(entry.Secret, entry.Next)
	}
	return p, p.Level != ""
}

// Progress is a game under way: where it is, and the sums of the levels behind it.
type Progress struct {
	Position
	Totals Totals
}

// Totals are the tallies of the levels finished so far.
type Totals struct {
	Levels              int
	Ticks               int
	Kills, Enemies      int
	Items, AllItems     int
	Secrets, AllSecrets int
}

// Plus adds one level's tally.
func (t Totals) Plus(tally game.Tally) Totals {
	return Totals{
		Levels: t.Levels + 1, Ticks: t.Ticks + tally.Ticks,
		Kills: t.Kills + tally.Kills, Enemies: t.Enemies + tally.Enemies,
		Items: t.Items + tally.Items, AllItems: t.AllItems + tally.AllItems,
		Secrets: t.Secrets + tally.Secrets, AllSecrets: t.AllSecrets + tally.AllSecrets,
	}
}

// After is the progress once the level has been won. If that ends the episode, only its totals count.
func (p Progress) After(won *game.State) (next Progress, goesOn bool) {
	next.Totals = p.Totals.Plus(won.Tally)
	next.Position, goesOn = p.Next(won.SecretExit)
	return next, goesOn
}

// Carried is what a player takes into the next level. The zero Loadout is that of a new game.
func (e *Episode) Carried(player *game.Player) game.Loadout {
	carried := e.Cast.Carried(player)
	switch e.Carry {
	case CarryNothing:
		return game.Loadout{}
	case CarryGear:
		carried.Health = max(carried.Health, e.Cast.Player.Health)
	}
	return carried
}
