package game

import (
	"math"

	"cellblock/level"
	"cellblock/level/geom"
)

// The causes of the damage that the level does.
const (
	HazardCause   = "hazard"
	CrushCause    = "crusher"
	TeleportCause = "teleporter" // somebody arrived in the same place
)

// nearlyDead is the health from which DifficultyDef.LowHealthDamage applies.
const nearlyDead = 30

// A Blow is damage on its way to somebody.
type Blow struct {
	By     Ref
	From   geom.Vec3 // the zero value is no direction, and pushes nobody
	Damage int
	Cause  string // as in a Kill
	Fatal  bool   // no power or protection helps
}

// A Blast hurts what is near and not behind a wall, less with distance. No shield helps.
type Blast struct {
	Damage        int     // at its heart; in a missile's, 0 is the missile's own, which then does no other
	Core          float64 // metres from a body within which it does all of that
	Radius        float64 // and further metres over which that falls to nothing
	SelfDamage    float64 // the share that it does to the player who set it off
	IgnoresHeight bool    // height counts for nothing in its distances
	HurtsAllies   bool    // it spares no enemy, whoever set it off
	Effect        EffectKind
}

// Shields reports whether an actor's shield would now stop a shot from a place.
func (a *Actor) Shields(from geom.Vec3) bool {
	return (a.Doing == Idle || a.Doing == Walking || a.Doing == WindingUp) && math.Abs(geom.Turn(a.Facing, from.Sub(a.At).XY().Angle())) < a.Def.Shield
}

// strike lands a shot on what an Impact says that it met.
func (g *Game) strike(impact Event, damage int, pierces bool) {
	a := g.Actor(impact.Who)
	if a != nil && !pierces && a.Shields(impact.From) {
		impact.Effect, impact.Sound, damage = Deflect, "", 0
		g.Alert(impact.Who, impact.By)
	}
	g.Emit(impact)
	if a != nil {
		g.Hurt(impact.Who, Blow{By: impact.By, From: impact.From, Damage: damage, Cause: impact.Name})
	}
}

// Explode sets a blast off.
func (g *Game) Explode(blast *Blast, at geom.Vec3, by Ref, cause string) {
	g.Emit(Event{Kind: Exploded, By: by, At: at, Name: cause, Effect: blast.Effect})
	for r := range g.crowd.Near(at.XY(), blast.Core+blast.Radius+crowdSlack) {
		victim, a := Ref(r), g.Actor(Ref(r))
		harmed := g.stops(victim, by) || victim > 0 && victim == by || victim < 0 && blast.HurtsAllies
		if !harmed || !a.Alive() || a.Def.BlastProof {
			continue
		}
		nearest := a.At.XY().At(min(max(at.Z, a.At.Z+a.Hover), a.At.Z+a.Hover+a.Def.Height))
		if blast.IgnoresHeight {
			nearest.Z = at.Z
		}
		share := min(1-(nearest.Sub(at).Len()-a.Def.Girth-blast.Core)/blast.Radius, 1)
		if victim == by {
			share *= blast.SelfDamage
		}
		if share <= 0 {
			continue
		}
		if _, open := exposed(&g.World, at, a.At, a); open {
			g.Hurt(victim, Blow{By: by, From: at, Damage: int(float64(blast.Damage) * share), Cause: cause})
		}
	}
}

// Detonate is the action by which an actor blows up, to the credit of whoever killed it.
func Detonate(g *Game, self Ref) {
	a := g.Actor(self)
	g.Explode(a.Def.Blast, a.At.Add(geom.Vec3{Z: 0.7}), a.KilledBy, string(a.Kind))
}

// Hurt lands a blow on an actor.
func (g *Game) Hurt(victim Ref, b Blow) {
	a := g.Actor(victim)
	if g.Outcome != Playing || b.Damage <= 0 || !a.Alive() {
		return
	}
	slot := victim.Slot()
	if slot != Nobody && !b.Fatal && (!g.Players[slot].Stirred || g.IsProtected(&g.Players[slot])) {
		return
	}
	gripped := b.By > 0 && g.Cast.Weapons[g.Players[b.By.Slot()].Weapon].NoKnockback
	if a.Def.Mass > 0 && b.From != (geom.Vec3{}) && !gripped {
		a.Velocity = a.Velocity.Add(a.At.Sub(b.From).XY().Unit().Scale(min(float64(b.Damage)/a.Def.Mass, fastestPush)))
	}
	if slot != Nobody {
		if !b.Fatal && g.Boost(&g.Players[slot]).Invulnerable {
			return
		}
		b.Damage = g.absorb(&g.Players[slot], b)
	}
	overkill := b.Damage - a.Health
	a.Health, a.Hit = max(-overkill, 0), g.Now
	if by := b.By.Slot(); by != Nobody && b.By != victim && !a.Def.Explosive() {
		g.Players[by].Landed = g.Now
		if !a.Alive() {
			g.Players[by].Killed = g.Now
		}
	}
	event := Event{Kind: Wounded, Who: victim, By: b.By, From: b.From, Name: b.Cause}
	if !a.Alive() {
		g.kill(event, overkill)
		return
	}
	g.Emit(event)
	if slot != Nobody {
		g.Play(victim, Pain)
		return
	}
	g.provoke(victim, b.By)
	g.flinch(victim)
}

// absorb notes a blow for the player's HUD, and returns what gets through their armour.
func (g *Game) absorb(p *Player, b Blow) int {
	if b.By < 0 {
		share := g.difficulty.Damage
		if p.Health <= nearlyDead {
			share *= g.difficulty.LowHealthDamage
		}
		b.Damage = int(math.Ceil(float64(b.Damage) * share))
	}
	if p.Hurt.Tick != g.Now {
		p.Hurt = Hurt{Tick: g.Now}
	}
	p.Hurt.Amount += b.Damage
	if b.Cause == HazardCause && !g.Cast.Player.ArmouredFeet {
		return b.Damage
	}
	if b.From != (geom.Vec3{}) {
		p.Hurt.Directed, p.Hurt.Angle = true, b.From.Sub(p.At).XY().Angle()
	}
	stopped := min(int(float64(b.Damage)*p.Absorbs), p.Armour)
	p.Armour -= stopped
	return b.Damage - stopped
}

// flinch interrupts an actor that has been hurt: always as it enters another stage, and otherwise by chance.
func (g *Game) flinch(self Ref) {
	a := g.Actor(self)
	def := a.Def
	stage := (def.Health - a.Health) * def.Stages / def.Health
	switch {
	case stage > a.Stage:
		a.Stage = stage
		g.Play(self, Reel)
	case def.Flinch > 0 && g.Age(a.Mind.Flinched) >= def.FlinchCooldown && (def.Flinch >= 1 || g.Roll() < def.Flinch):
		g.Play(self, Pain)
	default:
		return
	}
	a.Mind.Flinched = g.Now
}

// kill ends the life of the actor that an event is about. Overkill is the damage that it had no health for.
func (g *Game) kill(event Event, overkill int) {
	self, a := event.Who, g.Actor(event.Who)
	def, death := a.Def, Die
	if overkill > def.Health && def.States[Burst] != nil {
		death = Burst
	} else {
		event.Sound = g.oneOf(def.DeathSounds, self)
	}
	event.Kind, event.Loud = Killed, def.Loud
	g.Emit(event)
	a.KilledBy, a.Mind = event.By, Mind{Home: a.Mind.Home}
	g.dropFlier(a)
	if self > 0 {
		g.killPlayer(self.Slot(), event)
	} else {
		g.killActor(a)
	}
	if !g.Play(self, death) {
		g.Remove(self)
	}
}

// dropFlier lets a dead flier fall.
func (g *Game) dropFlier(a *Actor) {
	if a.Gravity == 0 && !a.Def.Floats {
		a.Gravity = g.Cast.Player.Body.Gravity
	}
}

func (g *Game) killPlayer(slot int, event Event) {
	p := &g.Players[slot]
	p.Deaths++
	p.Target, p.Velocity, p.Turning = 0, geom.Vec2{}, 0
	g.moveHand(p, Lowering, 0.5)
	kill := Kill{Tick: g.Now, Killer: event.By.Slot(), Victim: slot, VictimName: p.Name, Cause: event.Name}
	if kill.Killer != Nobody {
		kill.KillerName = g.Players[kill.Killer].Name
	}
	g.Feed = pushed(g.Feed, maxFeed, kill)
	switch {
	case g.Rules.Mode == Solo:
		g.end(Died)
	case g.Rules.Mode == Coop:
	case kill.Killer == slot || kill.Cause == HazardCause || kill.Cause == CrushCause:
		p.Frags = max(p.Frags-1, 0)
	case kill.Killer != Nobody:
		g.Players[kill.Killer].Frags++
	}
}

func (g *Game) killActor(a *Actor) {
	if a.Def.counted() {
		g.Tally.Kills++
		if slot := a.KilledBy.Slot(); slot != Nobody && g.Rules.Mode == Coop {
			g.Players[slot].Frags++
		}
	}
	if a.Def.Drops != "" {
		if prop := g.SpawnProp(level.Thing{Kind: a.Def.Drops, Place: level.Place{At: a.At.XY()}}); prop != nil {
			prop.At.Z, _ = g.Clearance(a.Body)
			prop.Dropped, prop.Changed, prop.Seen = true, g.Now, a.Seen
		}
	}
	g.signalDeath(a.Tags, a.KilledBy)
}
