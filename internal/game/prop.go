package game

import (
	"errors"

	"cellblock/internal/game/nav"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/mesh"
)

// A PropDef is a kind of prop: a pickup, a fixture, a piece of scenery or a mark on the map.
type PropDef struct {
	Pickup *Pickup
	Switch bool // using it or walking into it signals its tags
	Exit   bool
	Start  Mode // it only marks where the players of this mode enter

	Footprint nav.Obstacle // what it blocks, round its own origin; the zero value is nothing
	Drop      float64      // if not 0, it hangs this far below the ceiling, and moves with it
	Frames    Sequence     // played round and round
}

// scenery is what a thing is that the cast does not list.
var scenery PropDef

// Key is the key that it is, or 0.
func (d *PropDef) Key() level.Key {
	if d.Pickup == nil {
		return 0
	}
	return d.Pickup.Key
}

// Touchable reports whether it is a pickup, a switch or an exit.
func (d *PropDef) Touchable() bool { return d.Pickup != nil || d.Switch || d.Exit }

func (d *PropDef) check(c *Cast) error {
	item := d.Pickup
	if item == nil {
		return nil
	}
	for _, rounds := range item.Ammo {
		if int(rounds.Of) >= len(c.Ammo) {
			return errors.New("it gives ammunition that the cast does not have")
		}
	}
	if int(max(item.Weapon, item.Selects)) >= len(c.Weapons) || item.Power != 0 && int(item.Power) >= len(c.Powers) {
		return errors.New("it gives a weapon or a power that the cast does not have")
	}
	return nil
}

// A Prop is one of a kind, in a game.
type Prop struct {
	Kind    level.Kind
	Def     *PropDef
	Tags    []string
	At      geom.Vec3
	Angle   float64
	Model   *mesh.Mesh
	Gone    bool   // picked up: not drawn
	On      bool   // a switch that has been thrown
	Changed int    // when it was last dropped, taken, brought back or thrown
	Seen    bool   // a player has seen it
	Dropped bool   // left by an enemy; once it is Gone, another may take its index
	TakenBy uint16 // in co-op weapons stay: a bit for each slot that has had this one
}
