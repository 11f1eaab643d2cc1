package ui_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cellblock/internal/game"
	"cellblock/internal/ui"
	"cellblock/maps"
	"cellblock/term"
	"cellblock/term/paint"
)

func TestEnterAloneStartsAGame(t *testing.T) {
	p := sit(t, newProfile(), ui.Start{})
	p.sees("> New game")
	p.press(term.KeyEnter, term.KeyEnter)
	p.sees("HEALTH 100", "PISTOL", maps.Title("cellblock"))
}

func TestDeathAndRetryTakeOneKey(t *testing.T) {
	p := sitIn(t, "h.h\n.>h\nh.h")
	p.hold('w', 200*time.Millisecond)
	p.awaits("You died")
	p.sees("Killed by the hound.", "Back away")
	p.press(term.KeyEnter)
	p.sees("HEALTH 100")
}

func TestAMenuPausesTheGame(t *testing.T) {
	p := sitIn(t, ">......h")
	p.hold('w', 200*time.Millisecond)
	p.press(term.KeyEsc)
	p.wait(8 * time.Second)
	p.sees("Paused", "HEALTH 100")
}

func TestAReloadKeepsThePlayerInPlaceAndABrokenOneKeepsTheLevel(t *testing.T) {
	const grid = ">....\n..O..\n....."
	reloads := make(chan ui.Reload, 1)
	p := sit(t, newProfile(), ui.Start{At: startIn(t, grid).At, Reloads: reloads})
	p.hold('w', 400*time.Millisecond)
	p.hold(term.KeyRight, 400*time.Millisecond)
	p.wait(2 * time.Second)
	want := p.picture()

	reloads <- ui.Reload{Err: errors.New("test.toml:3: \x1b[2Jbroken")}
	p.wait(time.Second)
	p.sees("test.toml:3: [2Jbroken")
	reloads <- ui.Reload{Episode: startIn(t, grid).At.Episode}
	p.wait(time.Second)
	if strings.Contains(p.text(), "broken") || !slices.Equal(p.picture(), want) {
		t.Errorf("the view changed:\n%s", p.text())
	}
}

func TestSettingsTakeEffectAndAreKept(t *testing.T) {
	me := newProfile()
	p := sit(t, me, ui.Start{})
	p.choose("Settings")
	p.press(term.KeyRight, term.KeyRight)
	p.choose("Keys")
	p.press(term.KeyRight)
	p.choose("Fire")
	p.press('x')
	if p.mode.Color != paint.Color256 || sit(t, me, ui.Start{}).mode.Color != paint.Color256 {
		t.Error("the colour mode was not taken up, or not kept")
	}
	if sitAt(t, "linux", ui.Config{Profile: me}).mode.Color == paint.Color256 {
		t.Error("the colour mode followed the player to another terminal")
	}

	again := sit(t, me, startIn(t, ">.E"))
	again.press('x')
	again.sees("PISTOL  39")
	again.hold('z', time.Second) // AZERTY's forward
	again.sees("escaped")
}

func TestTheMapCyclesAndFollowsTheHeading(t *testing.T) {
	p := sitIn(t, "...\n.>.\n...")
	p.mode.Glyphs = paint.ASCII
	p.frame.Resize(160, 50)
	p.press(term.KeySpace) // puts the story away
	for _, want := range []struct{ title, arrow, zoom bool }{{true, true, false}, {false, true, false}, {true, true, true}, {}} {
		text := p.text()
		if strings.Contains(text, "Test") != want.title || strings.Contains(text, ">") != want.arrow || strings.Contains(text, "zoom") != want.zoom {
			t.Fatalf("want %+v:\n%s", want, text)
		}
		p.press('m')
	}
	p.hold(term.KeyLeft, 650*time.Millisecond)
	p.sees("^")
}

func TestTheStartIsStillAndAFrameAllocatesNothing(t *testing.T) {
	p := sit(t, newProfile(), campaignStart())
	want := p.frame.Cells()
	if p.wait(3 * time.Second); !slices.Equal(p.frame.Cells(), want) {
		t.Error("the screen changed while the player did nothing")
	}
	p.press('i')
	p.hold(term.KeyLeft, 3*time.Second)
	p.session.Handle(term.Event{Key: term.KeyLeft, At: p.now})
	// The count is of the whole process, so it is 0 only once baking in the background has ended.
	for tries := 0; testing.AllocsPerRun(50, func() { p.wait(30 * time.Millisecond) }) != 0; tries++ {
		if tries == 100 {
			t.Fatal("frames allocate")
		}
	}
}

func TestDeathmatchAgainstBots(t *testing.T) { synctest.Test(t, playAgainstBots) }

func playAgainstBots(t *testing.T) {
	p := sit(t, newProfile(), ui.Start{})
	p.choose("Deathmatch against bots")
	for _, label := range []string{"Arena", "Arena", "Bots", "Their skill", "Kills to win", "Kills to win", "Kills to win", "Play"} {
		p.choose(label) // each Enter steps to the next value
	}
	p.sees("Kills 0/5", "/8")
	time.Sleep(time.Second)                         // chat is limited by the system's clock, from the moment of joining
	p.press('t', 'h', '\u202e', 'i', term.KeyEnter) // with a right-to-left override
	p.sees("ann: hi")
	p.press(term.KeyTab)
	p.sees("Smelter", "Kills Deaths", "ann", "bot")
	p.awaits("wins the round")
}

func TestAnyKeysAtAnySizeLeaveOnlyPrintableText(t *testing.T) {
	keys := []term.Key{term.KeyEnter, term.KeyEnter, term.KeyEsc, term.KeyDown, term.KeyDown, term.KeyUp, term.KeyLeft, term.KeyTab, ' ', 'w', 'm', 't', '?', '+', '-', '世'}
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 9))
		p := sit(t, newProfile(), []ui.Start{{}, {Mode: game.Deathmatch}, campaignStart()}[seed%3])
		for range 150 {
			switch random.IntN(10) {
			case 0:
				p.frame.Resize(40+random.IntN(50), 12+random.IntN(16))
			case 1:
				p.session.Handle(term.Event{Kind: term.MouseEvent, X: random.IntN(p.frame.Cols), Y: random.IntN(p.frame.Rows), Button: term.Button(random.IntN(6)), At: p.now})
			default:
				p.press(keys[random.IntN(len(keys))])
			}
			if slices.ContainsFunc(p.frame.Cells(), func(c paint.Cell) bool { return c.Glyph > 0 && paint.Width(string(c.Glyph)) == 0 }) {
				t.Fatalf("seed %d: an unprintable character is on the screen", seed)
			}
		}
	}
}

func TestKeysTypedAheadOfAFrame(t *testing.T) {
	p := sitIn(t, ">...")
	for _, key := range slices.Concat([]term.Key{'?'}, slices.Repeat([]term.Key{term.KeyDown}, 20), []term.Key{term.KeyLeft}) {
		p.session.Handle(term.Event{Key: key, At: p.now})
	}
	p.wait(time.Second)
	p.sees("Help", "Ctrl-C")
}

func TestThePointerCrossingAnUnfocusedWindowDoesNotUnpause(t *testing.T) {
	p := sit(t, newProfile(), campaignStart())
	p.session.Handle(term.Event{Kind: term.FocusEvent, At: p.now})
	p.session.Handle(term.Event{Kind: term.MouseEvent, Action: term.Move, X: 30, At: p.now})
	p.wait(time.Second)
	p.sees("Paused")
}

func TestWithoutColourEnemiesInSightAreNamed(t *testing.T) {
	p := sitIn(t, ">..g#d")
	p.mode = paint.Mode{Color: paint.NoColor, Glyphs: paint.ASCII}
	p.wait(time.Second)
	if p.sees("guard"); strings.Contains(p.text(), "drone") {
		t.Error("a drone behind a wall is named")
	}
}

func TestTheWardenHasAHealthBarOnceItWakes(t *testing.T) {
	p := sitIn(t, ".......\n>.....W\n.......")
	if strings.Contains(p.text(), "WARDEN") {
		t.Error("the bar shows before the fight")
	}
	p.press(term.KeySpace)
	p.awaits("WARDEN")
}
