package level_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/leveltest"
)

// host is a game with one body, which needs some headroom in the first space that moves.
type host struct {
	*level.World
	needs, damage float64
	said          []string
}

func (h *host) Perform(a *level.Action, _ level.Agent) bool {
	h.said = append(h.said, a.Text)
	return true
}

func (h *host) Squeezes(m *level.Mover) bool {
	if m.Part == level.Slide || h.Live[m.Index].Ceiling-h.Live[m.Index].Floor >= h.needs {
		return false
	}
	h.damage += m.Damage / 60
	return true
}

func (*host) Traffic(*level.Mover) level.Traffic { return level.Traffic{} }
func (*host) Moved(*level.Mover, float64)        {}
func (*host) Halted(*level.Mover)                {}

func (h *host) wait(seconds float64) *level.Space {
	for range int(math.Round(seconds * 60)) {
		h.Advance(h, 1.0/60)
	}
	return h.Space(1)
}

func (h *host) fire(trigger int32) { h.Fire(h, trigger, level.Agent{Who: level.Players}) }

// wired has three rooms with floors at -1, 0 and 2 and ceilings at 4, and a trigger that repeats for
// each action, which works on the middle room.
func wired(actions ...level.Action) *host {
	plan := leveltest.Corridor(-1, 0, 2)
	for _, a := range actions {
		a.Spaces = []*level.Space{plan.Shapes[1].Space}
		plan.Triggers = append(plan.Triggers, level.Trigger{When: level.Signalled, Tag: "x", Repeats: true, Actions: []level.Action{a}})
	}
	return &host{World: leveltest.World(plan)}
}

func move(t level.Travel) level.Action { return level.Action{Do: level.Move, Travel: t} }

func TestTargets(t *testing.T) {
	for target, want := range map[level.Target]float64{
		{Offset: 1.5}:                                          1.5,
		{From: level.Absolute, Offset: -3}:                     -3,
		{From: level.Lowest}:                                   -1,
		{From: level.Highest, Offset: 0.25}:                    2.25,
		{From: level.NextUp}:                                   2,
		{From: level.NextDown}:                                 -1,
		{From: level.Absolute, Offset: 1000}:                   4, // no further than its ceiling
		{From: level.Own, Of: level.CeilingHeight, Offset: -1}: 3,
	} {
		h := wired(move(level.Travel{To: target}))
		h.fire(0)
		if got, extent := h.wait(0.1).Floor, h.Extent(1).Floor; got != want || want < extent.Low || want > extent.High {
			t.Errorf("%+v: the floor is at %g, want %g, within %v", target, got, want, extent)
		}
		if h.Sectors[1].Floor != 0 || h.AtRest().Floor(1) != 0 {
			t.Fatal("the level itself has changed")
		}
	}
}

func TestSequelsAndRestarts(t *testing.T) {
	lift := level.Travel{To: level.Target{Offset: -1}, Speed: 1, Wait: 2}
	with := func(then level.Sequel, again level.Restart) level.Travel {
		travel := lift
		travel.Then, travel.Again = then, again
		return travel
	}
	// Heights at each half second. Each is fired at 0 s, and again at 2 s.
	for name, c := range map[string]struct {
		travel level.Travel
		want   []float64
	}{
		"stay":    {with(level.Stay, level.Ignore), []float64{-.5, -1, -1, -1, -1.5, -2, -2, -2}},
		"return":  {with(level.Return, level.Ignore), []float64{-.5, -1, -1, -1, -1, -1, -.5, 0, 0}},
		"renew":   {with(level.Return, level.Renew), []float64{-.5, -1, -1, -1, -1, -1, -1, -1, -.5, 0}},
		"toggle":  {with(level.Return, level.Toggle), []float64{-.5, -1, -1, -1, -.5, 0, 0}},
		"forever": {with(level.Forever, level.Ignore), []float64{-.5, -1, -1, -1, -1, -1, -.5, 0, 0, 0, 0, 0, -.5}},
	} {
		h := wired(move(c.travel))
		for i, want := range c.want {
			if i == 0 || i == 4 {
				h.fire(0)
			}
			if got := h.wait(0.5).Floor; math.Abs(got-want) > 0.001 {
				t.Errorf("%s: at %g s the floor is at %.3f, want %g", name, float64(i+1)/2, got, want)
			}
		}
	}
}

func TestWhatACeilingDoesToABodyInItsWay(t *testing.T) {
	for response, want := range map[level.Response]float64{level.Hold: 2, level.Reverse: 3, level.Crush: 1, level.Grind: 1.875} {
		h := wired(move(level.Travel{
			Part: level.CeilingHeight, To: level.Target{From: level.Own}, Speed: 1, Then: level.Forever, Blocked: response, Damage: 10,
		}))
		h.needs = 2
		h.fire(0)
		if got := h.wait(3).Ceiling; math.Abs(got-want) > 0.05 || response != level.Reverse && math.Abs(h.damage-10) > 0.5 {
			t.Errorf("response %d: the ceiling is at %.2f, want %g; %.1f damage", response, got, want, h.damage)
		}
	}
}

func TestStopPausesAndMoveResumes(t *testing.T) {
	h := wired(move(level.Travel{To: level.Target{Offset: 2}, Speed: 1, Then: level.Forever}), level.Action{Do: level.Stop})
	h.fire(0)
	h.wait(1)
	h.fire(1)
	paused := h.wait(5).Floor
	h.fire(0)
	if resumed := h.wait(1.5).Floor; math.Abs(paused-1) > 0.01 || math.Abs(resumed-1.5) > 0.01 {
		t.Errorf("paused at %g and came to %g, want 1 and 1.5", paused, resumed)
	}
}

func TestDelaysSignalsAndSwitches(t *testing.T) {
	plan := leveltest.Corridor(0, 0)
	say := func(text string, delay float64) level.Action {
		return level.Action{Do: level.Say, Text: text, Delay: delay}
	}
	signal := func(tag string) level.Action { return level.Action{Do: level.Signal, Tag: tag} }
	plan.Triggers = []level.Trigger{
		{When: level.Used, Repeats: true, Switch: 1, Actions: []level.Action{say("late", 2), signal("loop")}},
		{When: level.Signalled, Tag: "loop", Repeats: true, Actions: []level.Action{say("each", 0), signal("loop")}},
		{When: level.Signalled, Tag: "loop", Actions: []level.Action{say("once", 0)}},
	}
	h := &host{World: leveltest.World(plan)}
	h.fire(0)
	h.fire(0)
	thrown := h.Thrown[0]
	h.wait(2.1)
	if got := strings.Join(h.said, " "); got != "each once each late" || !thrown || h.Thrown[0] {
		t.Errorf("said %q; the switch was thrown: %t, and still is: %t", got, thrown, h.Thrown[0])
	}
}

func TestLinesAreUsedFromTheFrontAndNotThroughWhatIsShut(t *testing.T) {
	plan := leveltest.Corridor(0, 4, 0) // the middle room is shut
	line := func(x float64) level.Trigger {
		return level.Trigger{When: level.Used, FrontOnly: true, Line: geom.Segment{A: geom.Vec2{X: x, Y: 4}, B: geom.Vec2{X: x}}}
	}
	plan.Triggers = []level.Trigger{line(4), line(8), line(10)}
	w, east := leveltest.World(plan), geom.Vec2{X: 1}
	for _, c := range []struct {
		x     float64
		ahead geom.Vec2
		want  []int32
	}{{3, east, []int32{0}}, {9, east, []int32{2}}, {11, east.Scale(-1), nil}} {
		if got := w.Facing(nil, level.Players, geom.Vec2{X: c.x, Y: 2}, c.ahead, 9); !slices.Equal(got, c.want) {
			t.Errorf("from %g: %v, want %v", c.x, got, c.want)
		}
	}
	w.Spent[0] = true
	if got := w.Facing(nil, level.Players, geom.Vec2{X: 3, Y: 2}, east, 9); len(got) > 0 {
		t.Errorf("%v can be used through the shut room", got)
	}
}

func TestTracingAndCollisionSeeAMovedCeiling(t *testing.T) {
	h := wired(move(level.Travel{Part: level.CeilingHeight, To: level.Target{From: level.Absolute, Offset: 1}}))
	open := func() (seen, walked bool) {
		body := level.Player(geom.Vec3{X: 10, Y: 2, Z: 2})
		return h.Sees(geom.Vec3{X: 2, Y: 2, Z: 3}, geom.Vec3{X: 10, Y: 2, Z: 3}), h.Slide(body, geom.Vec2{X: -4}).At.X < 7
	}
	if seen, walked := open(); !seen || !walked {
		t.Errorf("before: seen %t, walked %t", seen, walked)
	}
	h.fire(0)
	h.wait(0.1)
	if seen, walked := open(); seen || walked {
		t.Errorf("after: seen %t, walked %t", seen, walked)
	}
}

func TestAStoredWorldGoesOnAsTheOriginalDoes(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		var actions []level.Action
		for range 5 {
			actions = append(actions, level.Action{
				Do: level.Verb(random.IntN(5) / 2), Delay: float64(random.IntN(2)),
				Copies: level.Aspects(random.IntN(16)), Model: &level.Space{FloorMaterial: leveltest.Paint(1), Hazard: random.Float64()},
				Travel: level.Travel{
					Part: level.Part(random.IntN(3)), To: level.Target{From: level.Reference(random.IntN(7)), Offset: random.NormFloat64()},
					Speed: float64(random.IntN(3)), Wait: 0.5, Then: level.Sequel(random.IntN(4)), Again: level.Restart(random.IntN(4)),
				},
			})
		}
		original := wired(actions...)
		for range 10 {
			data, _ := json.Marshal(original.Store())
			var stored level.StoredMotion
			if err := json.Unmarshal(data, &stored); err != nil {
				t.Fatal(err)
			}
			w, err := original.Restore(stored)
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			restored, trigger := &host{World: w}, random.Int32N(5)
			for _, h := range []*host{original, restored} {
				h.fire(trigger)
				h.wait(0.7)
			}
			if !reflect.DeepEqual(original.Store(), restored.Store()) || *original.Space(1) != *restored.Space(1) {
				t.Fatalf("seed %d: they differ:\n%+v\n%+v", seed, original.Store(), restored.Store())
			}
		}
	}
}

func TestRestoreRefusesWhatIsNotTheLevels(t *testing.T) {
	h := wired(move(level.Travel{To: level.Target{Offset: 1}, Speed: 1}))
	h.fire(0)
	for name, spoil := range map[string]func(*level.StoredMotion){
		"spaces": func(s *level.StoredMotion) { s.Spaces = nil },
		"height": func(s *level.StoredMotion) { s.Spaces[0][0] = 1e300 },
		"time":   func(s *level.StoredMotion) { s.Time = -1 },
		"spent":  func(s *level.StoredMotion) { s.Spent = []int{7} },
		"action": func(s *level.StoredMotion) { s.Movers[0].Action = 1 },
		"part":   func(s *level.StoredMotion) { s.Movers[0].Index = -1 },
		"twice":  func(s *level.StoredMotion) { s.Movers = append(s.Movers, s.Movers[0]) },
	} {
		stored := h.Store()
		spoil(&stored)
		if _, err := h.Restore(stored); err == nil {
			t.Errorf("%s: it was accepted", name)
		}
	}
}
