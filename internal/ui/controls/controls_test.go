package controls

import (
	"math"
	"slices"
	"testing"
	"time"

	"cellblock/internal/game"
	"cellblock/term"
)

// A stroke is a key held from one millisecond to another.
type stroke struct {
	action   Action
	down, up int
}

// A keyboard is how a terminal reports strokes.
type keyboard struct {
	delay, interval  int // of its repeats, in milliseconds
	claims, releases bool
	watch            func(*Controls, game.Command) // if set, it is told of each command
	instant          bool                          // each press and repeat is released at once
}

var (
	legacy = keyboard{delay: 500, interval: 33}
	modern = keyboard{delay: 500, interval: 33, claims: true, releases: true}
	hasty  = keyboard{delay: 500, interval: 33, claims: true, instant: true}
)

// commands gives the command of each 60th of three seconds. Only the newest key repeats.
func (k keyboard) commands(strokes ...stroke) (all []game.Command) {
	c, start := New(), time.Unix(1000, 0)
	if k.watch != nil {
		k.watch(c, game.Command{})
	}
	for ms := range 3000 {
		now := start.Add(time.Duration(ms) * time.Millisecond)
		for i, s := range strokes {
			event := term.Event{Key: actions[s.action].keys[0], At: now}
			newest := !slices.ContainsFunc(strokes[i+1:], func(later stroke) bool { return later.down <= ms })
			switch held := ms - s.down; {
			case ms == s.up && k.releases:
				c.Release(event)
			case held == 0, newest && ms < s.up && held >= k.delay && (held-k.delay)%k.interval == 0:
				c.Press(s.action, event, k.claims)
				if k.instant {
					c.Release(event)
				}
			}
		}
		if ms*game.Rate/1000 == len(all) {
			all = append(all, c.Command(now))
			if k.watch != nil {
				k.watch(c, all[len(all)-1])
			}
		}
	}
	return all
}

func between(all []game.Command, from, to int) []game.Command {
	return all[from*game.Rate/1000 : to*game.Rate/1000]
}

func always(commands []game.Command, holds func(game.Command) bool) bool {
	return !slices.ContainsFunc(commands, func(c game.Command) bool { return !holds(c) })
}

func walking(c game.Command) bool { return c.Forward > 0 }
func still(c game.Command) bool   { return c == game.Command{Guessed: c.Guessed} }

func degrees(commands []game.Command) (turned float64) {
	for _, c := range commands {
		turned += c.Turn * 180 / math.Pi
	}
	return turned
}

func TestAHeldKeyWalksWithoutAStallAndStopsSoon(t *testing.T) {
	for _, k := range []keyboard{legacy, {delay: 250, interval: 30}, {delay: 500, interval: 84}, {delay: 660, interval: 40}, modern, hasty} {
		all := k.commands(stroke{Forward, 0, 1500})
		if !always(between(all, 0, 1500), walking) || !always(between(all, 1700, 3000), still) {
			t.Errorf("%+v: walking stalled or ran on", k)
		}
	}
}

func TestReleasesCombineKeysAndStopThemAtOnce(t *testing.T) {
	all := modern.commands(stroke{Forward, 0, 2000}, stroke{StrafeRight, 50, 2000}, stroke{TurnLeft, 100, 2000})
	if !always(between(all, 400, 2000), func(c game.Command) bool { return c == game.Command{Forward: 1, Strafe: 1, Turn: game.TurnSpeed} }) {
		t.Error("three keys held did not walk, step and turn at full speed")
	}
	if !always(between(all, 2020, 3000), still) {
		t.Error("motion went on after the releases")
	}
}

func TestATapTurnsAFewDegrees(t *testing.T) {
	for _, k := range []keyboard{legacy, modern, hasty} {
		if turned := degrees(k.commands(stroke{TurnLeft, 0, 50})); turned < 2 || turned > 6 {
			t.Errorf("%+v: a tap turned %.1f degrees", k, turned)
		}
	}
}

func TestWalkingGoesOnWhileATurnKeyRepeats(t *testing.T) {
	all := legacy.commands(stroke{Forward, 0, 2500}, stroke{TurnRight, 800, 2500})
	if !always(between(all, 0, 2500), walking) || degrees(all) > -150 {
		t.Errorf("walking stalled, or the turn of %.0f degrees fell short", degrees(all))
	}
	if !always(between(all, 2700, 3000), still) {
		t.Error("motion went on after the last repeat")
	}
}

func TestTheOppositeKeyBrakesACarriedWalk(t *testing.T) {
	all := legacy.commands(stroke{Forward, 0, 900}, stroke{TurnRight, 800, 850}, stroke{Back, 1000, 1050})
	if slices.ContainsFunc(between(all, 1020, 3000), walking) || !always(between(all, 1200, 3000), still) {
		t.Error("a tap of the back key did not bring the player to a stop")
	}
}

func TestTappingTheTriggerDoesNotWalkForEver(t *testing.T) {
	strokes := []stroke{{Forward, 0, 800}}
	for at := 780; at < 2900; at += 300 {
		strokes = append(strokes, stroke{Fire, at, at + 40})
	}
	if slices.ContainsFunc(between(legacy.commands(strokes...), 1600, 3000), walking) {
		t.Error("the player was still walking long after letting go")
	}
}

func TestStoppingToShootStops(t *testing.T) {
	all := legacy.commands(stroke{Forward, 0, 800}, stroke{Fire, 830, 2900})
	if slices.ContainsFunc(between(all, 1200, 3000), walking) || !always(between(all, 1400, 2900), func(c game.Command) bool { return c.Fire }) {
		t.Error("the player charged, or held their fire")
	}
}

func TestAimingDoesNotProlongASidestep(t *testing.T) {
	strokes := []stroke{{StrafeRight, 0, 40}}
	for at := 150; at < 2500; at += 150 {
		strokes = append(strokes, stroke{TurnRight, at, at + 40})
	}
	if !always(between(legacy.commands(strokes...), 900, 3000), func(c game.Command) bool { return c.Strafe == 0 }) {
		t.Error("one tap sideways went on for as long as the player aimed")
	}
}

func TestTurningRound(t *testing.T) {
	if turned := degrees(legacy.commands(stroke{TurnRound, 0, 50})); math.Abs(turned-180) > 0.01 {
		t.Errorf("turned %.1f degrees", turned)
	}
}

func TestAStrayReleaseDoesNotMakePlainKeysStick(t *testing.T) {
	c, now := New(), time.Unix(1000, 0)
	c.Release(term.Event{Key: term.KeyEnter})
	c.Press(Forward, term.Event{Key: 'w', At: now}, false)
	if walking(c.Command(now.Add(time.Second))) {
		t.Error("one tap is still walking a second later")
	}
}

func TestATerminalThatPromisesReleasesAndSendsNone(t *testing.T) {
	liar := keyboard{delay: 500, interval: 33, claims: true}
	all := liar.commands(stroke{Forward, 0, 50}, stroke{TurnLeft, 1500, 1550})
	if !always(between(all, 1000, 1500), still) || degrees(all) > 6 {
		t.Errorf("a key stuck down; the tap after it turned %.0f degrees", degrees(all))
	}
}

func TestRebindingLeavesEveryActionAKeyOfItsOwn(t *testing.T) {
	for layout := range layouts {
		b := LayoutBindings(layout)
		for _, key := range []term.Key{'d', term.KeySpace, 'x', '2', term.KeyUp} {
			b.Bind(Use, key)
			restored := StoredBindings(b.Stored())
			for a := range ActionCount {
				if len(restored[a]) == 0 || restored.ActionOf(term.Event{Key: restored[a][0]}) != a {
					t.Fatalf("%s, after binding %v: %s has keys %v", layouts[layout].name, key, actions[a].name, restored[a])
				}
			}
		}
	}
}

func TestAStoredKeyIsTakenFromAnActionThatCameLater(t *testing.T) {
	b := StoredBindings(map[string][]string{"forward": {"5", "up"}})
	if forward, weapon := b.Labels(Forward), b.Labels(Weapon5); forward != "5 or ↑" || weapon != "(no key)" {
		t.Errorf("forward is %s, and the fifth weapon %s", forward, weapon)
	}
}

func TestABareCharacterIsNotHeldForEver(t *testing.T) {
	c, now := New(), time.Unix(1000, 0)
	c.Release(term.Event{Key: term.KeyEnter})
	c.Press(Forward, term.Event{Key: 'w', Bare: true, At: now}, true)
	if walking(c.Command(now.Add(time.Second))) {
		t.Error("a character that will never be released is still walking a second later")
	}
}

func TestReportedPositionsCountUnlessALayoutIsChosen(t *testing.T) {
	usual, azerty, rebound := LayoutBindings(0), LayoutBindings(1), LayoutBindings(0)
	rebound.Bind(Fire, 'z')
	for _, c := range []struct {
		keys            Bindings
		typed, position rune
		want            Action
	}{
		{usual, 'z', 'w', Forward}, {usual, 'q', 'a', StrafeLeft}, {usual, 'a', 'q', TurnLeft}, {usual, 'é', '2', Weapon2}, // AZERTY
		{usual, 'm', ';', CycleMap}, {usual, '?', 'm', ShowHelp},
		{usual, ',', 'w', Forward}, {usual, 'o', 's', Back}, {usual, 'e', 'd', StrafeRight}, {usual, 't', 'k', Chat}, // Dvorak
		{usual, 'q', 0, TurnLeft},
		{azerty, 'e', 'd', TurnRight}, {azerty, 'w', 'w', NoAction},
		{rebound, 'z', 'w', Fire},
		{StoredBindings(map[string][]string{"chat": {"5"}}), '5', '5', Chat},
	} {
		if got := c.keys.ActionOf(term.Event{Key: term.Key(c.typed), Text: c.typed, Position: term.Key(c.position)}); got != c.want {
			t.Errorf("%c in the place of %q is action %d, want %d", c.typed, c.position, got, c.want)
		}
	}
}
