//go:build !race

package controls

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"time"

	"cellblock/internal/game"
	"cellblock/internal/game/bot"
	"cellblock/level/geom"
)

// fingers hold keys, and send what a terminal would send of them.
type fingers struct {
	keyboard
	out    io.Writer
	down   [Weapon9 + 1]bool
	since  [Weapon9 + 1]time.Time // of each key's last movement
	newest Action                 // the only one that repeats
	repeat time.Time
}

func (f *fingers) send(a Action, kittyEvent int) {
	key := actions[a].keys[0]
	arrow := map[Action]rune{TurnLeft: 'D', TurnRight: 'C'}[a]
	switch {
	case f.releases && arrow != 0:
		fmt.Fprintf(f.out, "\x1b[1;1:%d%c", kittyEvent, arrow)
	case f.releases:
		fmt.Fprintf(f.out, "\x1b[%d;1:%du", key, kittyEvent)
	case kittyEvent == 3:
	case arrow != 0:
		fmt.Fprintf(f.out, "\x1b[%c", arrow)
	default:
		fmt.Fprintf(f.out, "%c", key)
	}
}

// set moves a key, unless it moved too lately for a finger to have come back: eight taps a second at most.
func (f *fingers) set(a Action, down bool, now time.Time) {
	if f.down[a] == down || now.Sub(f.since[a]) < 60*time.Millisecond {
		return
	}
	f.down[a], f.since[a] = down, now
	if down {
		f.newest, f.repeat = a, now.Add(time.Duration(f.delay)*time.Millisecond)
		f.send(a, 1)
	} else {
		f.send(a, 3)
	}
}

func (f *fingers) autoRepeat(now time.Time) {
	if f.down[f.newest] && !now.Before(f.repeat) {
		f.repeat = f.repeat.Add(time.Duration(f.interval) * time.Millisecond)
		f.send(f.newest, 2)
	}
}

// A skill is how well a person plays.
type skill struct {
	reaction int     // ticks that they take to act on something new
	aimError float64 // radians, as a standard deviation; they misjudge afresh at each reaction
}

var (
	practised = skill{reaction: game.Ticks(0.25), aimError: degree}
	casual    = skill{reaction: game.Ticks(0.35), aimError: 4 * degree}
)

// A notice is what the player made of one tick.
type notice struct {
	foe   game.Ref
	dodge geom.Vec2
	moved geom.Vec2 // their own velocity: ahead, and to the right
	spun  float64
}

// A person plays with the keyboard alone, in the same way on any terminal: they hold the keys for
// what they want, and press again when they see that it is not happening. A bot tells them the way.
type person struct {
	fingers
	skill
	guide     *bot.Bot
	random    *rand.Rand
	notices   []notice // of the last reaction time
	misjudged float64
	idle      int // ticks for which the weapon has been ready
	blocked   int // ticks for which they have got nowhere
}

func newPerson(k keyboard, keys io.Writer, s skill, seed uint64) *person {
	return &person{
		fingers: fingers{keyboard: k, out: keys}, skill: s,
		guide: bot.New(0, seed), random: rand.New(rand.NewPCG(seed, 1)), notices: make([]notice, s.reaction),
	}
}

func (p *person) play(g *game.Game, now time.Time) {
	me, advice := &g.Players[0], p.guide.Command(g)
	ahead := geom.Heading(me.Facing + advice.Turn)
	move := ahead.Scale(advice.Forward).Sub(ahead.Left().Scale(advice.Strafe))
	facing := geom.Heading(me.Facing)

	seen := &p.notices[g.Now%p.reaction]
	noticed := *seen
	*seen = notice{foe: nearestFoe(g, noticed.foe), moved: geom.Vec2{X: me.Velocity.Dot(facing), Y: me.Velocity.Cross(facing)}, spun: me.Turning}
	if seen.foe != 0 {
		seen.dodge = move
	}
	if g.Now%p.reaction == 0 {
		p.misjudged = p.random.NormFloat64() * p.aimError
	}
	look, tolerance := move, 14*degree
	if foe := g.Actor(noticed.foe); foe != nil && foe.Alive() {
		look, move, tolerance = geom.Heading(foe.At.Sub(me.At).XY().Angle()+p.misjudged), noticed.dodge, 5*degree
	} else if seen.foe != 0 {
		look, move = facing, facing // not yet aware of it
	}
	off := 0.0
	if look != (geom.Vec2{}) {
		off = geom.Turn(me.Facing, look.Angle()) + p.random.NormFloat64()*degree
	}

	wanted := [Weapon9 + 1]bool{
		Forward: move.Dot(facing) > 0.45, Back: move.Dot(facing) < -0.45 && noticed.foe != 0,
		StrafeRight: move.Cross(facing) > 0.45, StrafeLeft: move.Cross(facing) < -0.45,
		TurnLeft: off > tolerance, TurnRight: off < -tolerance,
		Fire: advice.Fire && (noticed.foe != 0 || seen.foe == 0), Use: advice.Use && !p.down[Use],
	}
	if advice.Weapon != game.NoWeapon && advice.Weapon != me.Weapon {
		wanted[Weapon1+Action(g.Cast.Weapons[advice.Weapon].Slot-1)] = true
	}
	// Getting nowhere, they face the way and hold the walk key alone, as a ledge needs.
	p.blocked++
	if me.Velocity.Len() > 2 && p.blocked < game.Rate || seen.foe != 0 || p.blocked > 3*game.Rate {
		p.blocked = 0
	}
	if p.blocked > game.Rate {
		lined := math.Abs(off) < 40*degree || p.blocked > 3*game.Rate/2
		wanted = [Weapon9 + 1]bool{Forward: lined && p.blocked > game.Rate+5, TurnLeft: !lined && off > 0, TurnRight: !lined && off < 0, Use: wanted[Use]}
	}
	p.idle++
	if me.Hand != game.Ready {
		p.idle = 0
	}
	// They expect what their own keys do, and so notice a stall sooner than an enemy.
	felt := p.notices[(g.Now+p.reaction/2)%p.reaction]
	if felt.moved.X > 3 && seen.moved.X > 3 && !p.down[Forward] && !wanted[Forward] && now.Sub(p.since[Forward]) > 150*time.Millisecond {
		wanted[Back] = true
	}
	progress := [...]float64{
		Forward: felt.moved.X, Back: -felt.moved.X, StrafeLeft: -felt.moved.Y, StrafeRight: felt.moved.Y,
		TurnLeft: me.Turning * game.Rate, TurnRight: -me.Turning * game.Rate,
	}
	for a := range Weapon9 + 1 {
		if held := now.Sub(p.since[a]); a < Fire && p.down[a] && progress[a] < 0.5 {
			patience := 100 * time.Millisecond
			if a < TurnLeft {
				patience = 250 * time.Millisecond
			}
			wanted[a] = wanted[a] && (held < patience || p.blocked > game.Rate && a == Forward)
		}
		if a == Fire && p.down[a] && now.Sub(p.since[a]) > 250*time.Millisecond && p.idle > p.reaction/2 {
			wanted[a] = false
		}
		p.set(a, wanted[a], now)
	}
	p.autoRepeat(now)
}

// nearestFoe prefers the one already being fought.
func nearestFoe(g *game.Game, fought game.Ref) (nearest game.Ref) {
	me, least := &g.Players[0], 26.0
	for r, a := range g.Targets(0) {
		distance := a.At.Sub(me.At).Len()
		if r == fought {
			distance *= 0.7
		}
		if distance < least && a.Def.Enemy && a.Mind.Awake && game.CanAimAt(&g.World, me.EyeAt(), a) {
			nearest, least = r, distance
		}
	}
	return nearest
}
