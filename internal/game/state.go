package game

import (
	"math"

	"cellblock/internal/reuse"
	"cellblock/level"
)

// A State is one moment of a game, as plain data: all that a picture and a HUD need.
//
// Moments are given as ticks, which count from 1, so that 0 means never. See Age.
type State struct {
	level.World // the level, as it stands
	Cast        *Cast
	Rules       Rules
	Now         int // the present tick

	Players     []Player // by slot, as many as the mode holds; see Player.Present
	Actors      []Actor  // they keep their indices until they are Gone
	Props       []Prop   // pickups, fixtures and scenery; they keep their indices
	Projectiles []Projectile
	Effects     []Effect // oldest first
	Events      Events
	Feed        []Kill // the last few deaths of players, oldest first

	Tally      Tally
	Outcome    Outcome
	SecretExit bool // they have Escaped by one
	Ended      int  // when the outcome was settled; nothing can be hurt after it
	Winner     int  // for RoundOver, a slot, or Nobody for a draw
	Seen       Bits // the sectors that a player has seen; in a deathmatch, all
}

// Nobody is the slot of no player.
const Nobody = -1

// CopyTo makes dst a snapshot that shares only the level with s. It reuses dst's memory.
func (s *State) CopyTo(dst *State) {
	old := *dst
	*dst = *s
	dst.Motion = old.Motion
	s.Motion.CopyTo(&dst.Motion)
	dst.Players, dst.Actors = reuse.Copy(old.Players, s.Players), reuse.Copy(old.Actors, s.Actors)
	dst.Props, dst.Projectiles = reuse.Copy(old.Props, s.Props), reuse.Copy(old.Projectiles, s.Projectiles)
	dst.Effects, dst.Feed = reuse.Copy(old.Effects, s.Effects), reuse.Copy(old.Feed, s.Feed)
	dst.Seen, dst.Events = reuse.Copy(old.Seen, s.Seen), s.Events.copiedOver(old.Events)
}

// Age is the seconds that have passed since a tick. It is infinite for 0, which is never.
func (s *State) Age(tick int) float64 {
	if tick == 0 {
		return math.Inf(1)
	}
	return float64(s.Now-tick) / Rate
}

// Progress is how much of a span has passed, from 0 to 1. It is 1 for a span with no end.
func (s *State) Progress(span Span) float64 {
	if span.Until <= span.Since {
		return 1
	}
	return min(max(float64(s.Now-span.Since)/float64(span.Until-span.Since), 0), 1)
}

// A Span is a stretch of ticks. Until is 0 if it has no set end.
type Span struct{ Since, Until int }

// An Outcome is how a game stands.
type Outcome string

// The outcomes.
const (
	Playing   Outcome = "playing"
	Escaped   Outcome = "escaped"    // a player has reached the exit
	Died      Outcome = "died"       // the solo player is dead
	RoundOver Outcome = "round-over" // a deathmatch has reached its limit
)

// A Tally is the score of a level, for all its players together.
type Tally struct {
	Ticks               int // it stops with the outcome
	Kills, Enemies      int
	Secrets, AllSecrets int
	Items, AllItems     int // the pickups that the cast counts
}

// A Kill is a line of the kill feed.
type Kill struct {
	Tick                   int
	Killer, Victim         int // slots; Killer is Nobody for an enemy or a hazard, and Victim for a suicide
	KillerName, VictimName string
	// Cause is a weapon's name, the kind of an actor, HazardCause, CrushCause or TeleportCause.
	Cause string
}

// Bits is a set of small numbers.
type Bits []byte

// Has reports whether i is in the set.
func (b Bits) Has(i int) bool { return b[i/8]&(1<<(i%8)) != 0 }

func (b Bits) add(i int) { b[i/8] |= 1 << (i % 8) }
