// Package game is the rules: a state and one command a player give the next state.
//
// It has no clock and does no I/O, and its chance comes from a seed, so the same commands always
// lead to the same state. It knows nothing of how anything looks.
package game

import (
	"cmp"
	"slices"

	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
)

// Room for what comes and goes. Past it the oldest effect or kill is dropped, and missiles are duds.
const (
	maxEffects     = 160
	maxProjectiles = 256
	maxFeed        = 6
)

const tickTime = 1.0 / Rate

// Ticks is the nearest number of ticks to some seconds.
func Ticks(seconds float64) int { return int(seconds*Rate + 0.5) }

// A Game is a State with the means to advance it. It is for one goroutine; others get snapshots
// from CopyTo.
type Game struct {
	State
	hidden hiddenState

	// The rest follows from the level and the state, so it is never saved.
	cache      *levelCache
	difficulty *DifficultyDef
	starts     []level.Place  // where the players of this mode enter, besides the level's start
	fixedProps int            // how many of the first props are the level's own scenery, which saves leave out
	aim        aim            // of the player whose turn it is
	scenery    []*nav.Scenery // the level's, then any that has been summoned
	crowd      geom.Index     // the living, as they stood when the tick began
	nav        *nav.Graph
	flow       [2]nav.Search // the sweeps of hidden.Sweeps
	search     nav.Search    // for searches that end within the call that starts them
	noiseFlood noiseFlood
	shifts     []shift     // of this tick
	shifted    geom.Index  // of the shifts, by where they are
	nearby     []int32     // working space of around and advanceMovers
	ways       nav.Passage // for search
}

// hiddenState is the part of a game's state that no picture needs.
type hiddenState struct {
	Dice      dice
	Summoned  []string  // tags
	Secrets   []int     // the numbers of those found
	Keys      level.Key // all that have been picked up, for players who join later
	FlowUntil int       // the sweeps go on until this tick
	Sweeps    [2]sweep  // the one in progress, then the one before
}

// New starts a game with no players in it.
func New(cast *Cast, l *level.Level, rules Rules, seed uint64) *Game {
	rules.Mode = cmp.Or(rules.Mode, Solo)
	rules.Difficulty = cast.nearest(rules.Difficulty)
	g := &Game{State: State{
		World: *l.AtRest(), Cast: cast, Rules: rules, Now: 1, Events: newEvents(), Outcome: Playing, Winner: Nobody,
		Players:     make([]Player, rules.Mode.Capacity()),
		Projectiles: make([]Projectile, 0, maxProjectiles),
		Effects:     make([]Effect, 0, maxEffects),
		Feed:        make([]Kill, 0, maxFeed),
		Seen:        make(Bits, (len(l.Sectors)+7)/8),
	}}
	g.hidden = hiddenState{Dice: dice(seed)}
	g.cache, g.difficulty = cacheOf(cast, l, rules), cast.Difficulties[rules.Difficulty]
	g.Tally.AllSecrets, g.scenery = g.cache.secrets, []*nav.Scenery{g.cache.scenery}
	g.populate()
	g.shifts = make([]shift, 0, 2*len(g.Live))
	g.nearby = make([]int32, 0, cap(g.Actors)+len(g.Players))
	g.Begin(host{g})
	g.loadNav()
	g.noiseFlood = noiseFlood{reached: make([]int32, len(l.Sectors)), queue: make([]int32, 0, len(l.Sectors))}
	g.hidden.Secrets = make([]int, 0, g.Tally.AllSecrets)
	if rules.Mode == Deathmatch {
		g.prepareArena()
	}
	return g
}

// Tick advances the game by one tick. Commands are by slot; players beyond their end stand still.
func (g *Game) Tick(commands []Command) {
	g.renewNav()
	g.Now++
	g.indexCrowd()
	g.advanceMovers()
	for slot := range g.Players {
		var c Command
		if slot < len(commands) && g.Outcome == Playing {
			c = commands[slot].within(g.Now, g.Cast)
		}
		if g.Players[slot].Present {
			g.applyCommand(slot, c)
		}
	}
	g.spreadFlow()
	for i := range g.Actors {
		g.act(ActorRef(i))
	}
	g.flyProjectiles()
	g.restock()
	g.Effects = slices.DeleteFunc(g.Effects, func(e Effect) bool { return e.Until <= g.Now })
	if g.Outcome == Playing {
		g.Tally.Ticks++
		g.judgeRound()
	}
}

func (g *Game) end(outcome Outcome) {
	if g.Outcome == Playing {
		g.Outcome, g.Ended = outcome, g.Now
	}
}

func (g *Game) span(seconds float64) Span { return Span{g.Now, g.Now + Ticks(seconds)} }

// pushed appends to a list, dropping its first entry if it has the most that it may.
func pushed[E any](list []E, most int, entry E) []E {
	if len(list) == most {
		list = slices.Delete(list, 0, 1)
	}
	return append(list, entry)
}

func clamp(x, most float64) float64 { return min(max(x, -most), most) }
