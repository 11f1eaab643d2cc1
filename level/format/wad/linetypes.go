package wad

import (
	"strconv"
	"strings"
	"sync"

	"cellblock/level"
)

// perTic is a speed of one map unit a tic, in metres a second.
const perTic = Unit / Tic

// crushDamage is health a second: 10 in every fourth tic.
const crushDamage = 10 / (4 * Tic)

// scrolling is the one line type that nobody sets off: its front moves left by a unit a tic.
const scrolling = 48

// A lineType is what a line does, and what sets it off.
type lineType struct {
	when    level.Cause
	manual  bool // it acts on the sector behind it, not on those with its tag
	repeats bool
	by      level.Who
	key     level.Key
	effect  effect
}

// lineEffects lists each effect with the types that have it, written as editors write them. A number
// is followed by how it is set off: Walking over it, a Switch, a Gunshot or as a Door. Then comes
// whether it works 1 time or Repeats, and last any of: m if monsters can set it off too, M if only
// they can, and r, b or y for the key that it needs.
func lineEffects() map[string]effect {
	lowerToLowest := floor(near(level.Lowest, level.FloorHeight, 0), -1, 1)
	raiseToNext := func(speed float64) level.Travel { return floor(level.Target{From: level.NextUp}, 1, speed) }
	raiseBy := func(units, speed float64) level.Travel { return floor(level.Target{Offset: units * Unit}, 1, speed) }
	return map[string]effect{
		"1DRm 26DRb 27DRy 28DRr":  move(toggled(openAndShut(slowDoor))),
		"117DR":                   move(toggled(openAndShut(fastDoor))),
		"4W1m 90WR 29S1 63SR":     move(openAndShut(slowDoor)),
		"108W1 105WR 111S1 114SR": move(openAndShut(fastDoor)),
		"31D1 32D1b 33D1r 34D1y 2W1 86WR 103S1 61SR 46GRm": move(open(slowDoor)),
		"118D1 109W1 106WR 112S1 115SR":                    move(open(fastDoor)),
		"133S1b 99SRb 135S1r 134SRr 137S1y 136SRy":         move(open(fastDoor)),
		"3W1 75WR 50S1 42SR":                               move(shut(slowDoor)),
		"110W1 107WR 113S1 116SR":                          move(shut(fastDoor)),
		"16W1 76WR":                                        move(shutAndOpen()),

		"10W1m 88WRm 21S1 62SR":   move(lift(4)),
		"121W1 120WR 122S1 123SR": move(lift(8)),
		"53W1 87WR":               move(endlessLift()),
		"54W1 89WR":               stop(level.FloorHeight),

		"38W1 82WR 23S1 60SR":      move(lowerToLowest),
		"37W1 84WR":                lowerAndMatch(lowerToLowest),
		"19W1 83WR 102S1 45SR":     move(floor(level.Target{From: level.Highest}, -1, 1)),
		"36W1 98WR 71S1 70SR":      lowerNearlyToHighest,
		"5W1 91WR 101S1 64SR 24G1": move(floor(near(level.Lowest, level.CeilingHeight, 0), 1, 1)),
		"56W1 94WR 55S1 65SR":      move(crushing(floor(near(level.Lowest, level.CeilingHeight, -8), 1, 1), level.Crush)),
		"119W1 128WR 18S1 69SR":    move(raiseToNext(1)),
		"130W1 129WR 131S1 132SR":  move(raiseToNext(4)),
		"22W1 95WR 20S1 68SR 47G1": all(move(raiseToNext(0.5)), matchFront(level.FloorLook), makeSafe),
		"58W1 92WR":                move(raiseBy(24, 1)),
		"59W1 93WR":                all(move(raiseBy(24, 1)), matchFront(level.FloorLook|level.Danger)),
		"15S1 66SR":                all(move(raiseBy(24, 0.5)), matchFront(level.FloorLook)),
		"14S1 67SR":                all(move(raiseBy(32, 0.5)), matchFront(level.FloorLook)),
		"140S1":                    move(raiseBy(512, 1)),
		"30W1 96WR":                raiseByTexture,
		"8W1 7S1":                  stairs(8, floor(level.Target{}, 1, 0.25)),
		"100W1 127S1":              stairs(16, crushing(floor(level.Target{}, 1, 4), level.Crush)),
		"9S1":                      donut,

		"40W1":           move(ceiling(level.Target{From: level.Highest, Of: level.CeilingHeight}, 1, 1)),
		"41S1 43SR":      move(ceiling(aboveFloor(0), -1, 1)),
		"44W1 72WR":      move(ceiling(aboveFloor(8), -1, 1)),
		"25W1 73WR 49S1": move(crusher(1, level.Grind, "crusher")),
		"141W1":          move(crusher(1, level.Grind, "")),
		"6W1 77WR":       move(crusher(2, level.Crush, "crusher")),
		"57W1 74WR":      stop(level.CeilingHeight),

		"35W1 79WR 139SR": light(level.Target{From: level.Absolute, Offset: dimness(35)}),
		"13W1 81WR 138SR": light(level.Target{From: level.Absolute, Offset: dimness(255)}),
		"12W1 80WR":       light(level.Target{From: level.Lowest, Of: level.Dimness}),
		"104W1":           light(near(level.Highest, level.Dimness, 0)),
		"17W1":            startBlinking,

		"39W1m 97WRm 125W1M 126WRM": teleport,
		"52W1 11S1":                 end(level.EndLevel),
		"124W1 51S1":                end(level.EndLevelSecretly),
	}
}

// lineTypes has the classic types by number, but for scrolling.
var lineTypes = sync.OnceValue(func() map[int]lineType {
	causes := map[byte]level.Cause{'W': level.Crossed, 'S': level.Used, 'D': level.Used, 'G': level.Shot}
	who := map[string]level.Who{"m": level.Players | level.Enemies, "M": level.Enemies}
	keys := map[string]level.Key{"r": level.Red | level.RedSkull, "b": level.Blue | level.BlueSkull, "y": level.Yellow | level.YellowSkull}
	types := map[int]lineType{}
	for list, effect := range lineEffects() {
		for name := range strings.FieldsSeq(list) {
			at := strings.IndexAny(name, "WSGD")
			number, _ := strconv.Atoi(name[:at])
			types[number] = lineType{causes[name[at]], name[at] == 'D', name[at+1] == 'R', who[name[at+2:]], keys[name[at+2:]], effect}
		}
	}
	return types
})

func isClassicLine(special int) bool {
	_, listed := lineTypes()[special]
	return listed || special == 0 || special == scrolling
}

// near is a target some units from the lowest or highest of a part, in a sector and those beside it.
func near(from level.Reference, of level.Part, units float64) level.Target {
	return level.Target{From: from, Of: of, WithOwn: true, Offset: units * Unit}
}

func aboveFloor(units float64) level.Target {
	return level.Target{From: level.Own, Of: level.FloorHeight, Offset: units * Unit}
}

// Speeds below are in units a tic.

func floor(to level.Target, way int, speed float64) level.Travel {
	return level.Travel{Part: level.FloorHeight, To: to, Way: way, Speed: speed * perTic, Sound: "floor"}
}

func ceiling(to level.Target, way int, speed float64) level.Travel {
	return level.Travel{Part: level.CeilingHeight, To: to, Way: way, Speed: speed * perTic, Sound: "floor"}
}

var (
	slowDoor = level.Travel{Part: level.CeilingHeight, Speed: 2 * perTic, Sound: "door"}
	fastDoor = level.Travel{Part: level.CeilingHeight, Speed: 8 * perTic, Sound: "fast-door"}
)

func open(door level.Travel) level.Travel {
	door.To, door.Way = level.Target{From: level.Lowest, Of: level.CeilingHeight, Offset: -4 * Unit}, 1
	return door
}

func shut(door level.Travel) level.Travel {
	door.To, door.Way = aboveFloor(0), -1
	return door
}

func openAndShut(door level.Travel) level.Travel {
	door = open(door)
	door.Then, door.Wait, door.Back, door.Blocked = level.Return, 150*Tic, aboveFloor(0), level.Reverse
	return door
}

func shutAndOpen() level.Travel {
	door := shut(slowDoor)
	door.Then, door.Wait, door.Blocked = level.Return, 30, level.Reverse
	return door
}

func toggled(door level.Travel) level.Travel {
	door.Again = level.Toggle
	return door
}

func lift(speed float64) level.Travel {
	t := floor(near(level.Lowest, level.FloorHeight, 0), -1, speed)
	t.Then, t.Wait, t.Blocked, t.Sound = level.Return, 3, level.Reverse, "lift"
	return t
}

func endlessLift() level.Travel {
	t := lift(1)
	t.Then, t.Back = level.Forever, near(level.Highest, level.FloorHeight, 0)
	return t
}

func crushing(t level.Travel, how level.Response) level.Travel {
	t.Blocked, t.Damage = how, crushDamage
	return t
}

func crusher(speed float64, how level.Response, sound string) level.Travel {
	t := crushing(ceiling(aboveFloor(8), -1, speed), how)
	t.Then, t.Sound = level.Forever, sound
	return t
}
