package game

import (
	"cmp"
	"iter"

	"cellblock/level"
	"cellblock/level/geom"
)

// An EventKind is a sort of event.
type EventKind uint8

// The events. Who is the actor that each is about, and Name is as given here.
const (
	Sounded  EventKind = iota + 1 // nothing but a sound
	Fired                         // Name is the weapon, or the kind of the enemy
	Impact                        // a shot has struck Who, or a wall; By fired it
	Exploded                      // By set it off
	Woke                          // Name is the kind of the enemy
	Wounded                       // By did it; Name is the cause, as in a Kill
	Killed                        // likewise
	Appeared                      // a player, an enemy or a pickup
	DoorOpened
	DoorClosed
	LiftStarted
	LiftStopped

	// The rest are for players to read; see Event.Tells.
	Took        // Name is the kind of the pickup, and Key is set if it is one
	NeedsKey    // a door that any of Key would open
	NeedsSwitch // a door that is opened from elsewhere
	NeedsKill   // a door that a death opens; Name is the kind of the enemy
	Switched    // a switch or a death has worked something
	FoundSecret
	NoAmmo
	Message // Name is text from the level
)

// An Event is something that has happened. Messages, effects, sounds and checkpoints follow from events.
type Event struct {
	Number   int // from 1, in order, within a game since it began or was loaded
	Tick     int
	Kind     EventKind
	Key      level.Key
	Loud     bool // its sound carries through the whole level
	Who, By  Ref
	At, From geom.Vec3 // where it happened, and for a shot where that came from
	Name     string
	Effect   EffectKind // what there is to see, if anything; State.Effects has it while it lasts
	Sound    string     // what there is to hear, if anything
}

// Tells reports whether the player in a slot should be told of an event in words. Keys are shared,
// so everybody hears of those.
func (e *Event) Tells(slot int) bool {
	return e.Kind >= Took && (e.Who == 0 || e.Who.Slot() == slot || e.Kind == Took && e.Key != 0)
}

// keptEvents is several seconds' worth in the busiest fight, so a reader that skips frames misses none.
// A snapshot starts with room for fewer, since it is seldom more than a frame behind.
const keptEvents, snapshotEvents = 1024, 128

// Events is a ring of the latest events of a game.
type Events struct {
	ring   []Event // each at its number, modulo the length
	last   int     // the number of the newest
	origin *Event  // the ring of the game itself, by which games are told apart
}

func newEvents() Events {
	ring := make([]Event, keptEvents)
	return Events{ring: ring, origin: &ring[0]}
}

// Since yields the events with numbers above a number, oldest first, as far as they are kept.
func (e *Events) Since(number int) iter.Seq[*Event] {
	return func(yield func(*Event) bool) {
		for n := max(number, e.last-len(e.ring), 0) + 1; n <= e.last; n++ {
			if !yield(&e.ring[n%len(e.ring)]) {
				return
			}
		}
	}
}

// copiedOver is a copy in the memory of an older one. Only what that lacks is copied.
func (e *Events) copiedOver(old Events) Events {
	if old.ring == nil {
		old.ring = make([]Event, snapshotEvents)
	}
	if old.origin != e.origin || old.last > e.last {
		old.origin, old.last = e.origin, 0
	}
	// One that comes late to a game has lost events anyway, and needs only the latest.
	latecomer := old.last == 0 && e.last > keptEvents
	if e.last-old.last > len(old.ring) && len(old.ring) < len(e.ring) && !latecomer {
		old.ring, old.last = make([]Event, len(e.ring)), 0
	}
	for event := range e.Since(old.last) {
		old.ring[event.Number%len(old.ring)] = *event
	}
	old.last = e.last
	return old
}

// An EventReader gives each event once, from a game or from its snapshots. The zero value is ready.
type EventReader struct {
	origin *Event
	read   int
}

// Unread yields the events that have not been yielded before. Given another game, it starts again.
func (r *EventReader) Unread(s *State) iter.Seq[*Event] {
	if r.origin != s.Events.origin {
		r.origin, r.read = s.Events.origin, 0
	}
	read := r.read
	r.read = max(read, s.Events.last)
	return s.Events.Since(read)
}

// Emit numbers and records an event. One with no place is where Who is, and one with no sound has
// that of its effect, or the cast's for its kind.
func (g *Game) Emit(e Event) {
	if who := g.Actor(e.Who); who != nil && e.At == (geom.Vec3{}) {
		e.At = who.At
	}
	if def := g.show(e.Effect, e.From, e.At, cmp.Or(e.By, e.Who)); def != nil {
		e.Sound = cmp.Or(e.Sound, def.Sound)
	}
	if e.Sound == "" {
		e.Sound = g.Cast.Sounds[e.Kind]
	}
	g.Events.last++
	e.Number, e.Tick = g.Events.last, g.Now
	g.Events.ring[e.Number%keptEvents] = e
}

// Sound has an actor make a sound, unless the name is empty.
func (g *Game) Sound(who Ref, name string) {
	if name != "" {
		g.Emit(Event{Kind: Sounded, Who: who, Sound: name})
	}
}

// oneOf chooses a sound without the dice, so that adding a sound never changes how a game goes.
func (g *Game) oneOf(sounds []string, who Ref) string {
	if len(sounds) == 0 {
		return ""
	}
	return sounds[uint(g.Now-int(who))%uint(len(sounds))]
}

// refuse tells a player why they cannot do something. While they keep trying, it does so once a second.
func (g *Game) refuse(slot int, e Event) {
	e.Who = PlayerRef(slot)
	for old := range g.Events.Since(g.Events.last - 64) {
		if old.Kind == e.Kind && old.Who == e.Who && old.Key == e.Key && g.Age(old.Tick) < 1 {
			return
		}
	}
	g.Emit(e)
}
