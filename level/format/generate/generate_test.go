package generate_test

import (
	"fmt"
	"runtime/debug"
	"slices"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/game/bot/bottest"
	"cellblock/internal/game/check"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/format/generate"
	"cellblock/level/source"
)

func load(t *testing.T, seed uint64, depth int) *format.Map {
	t.Helper()
	m, err := format.Parse(source.File{Path: fmt.Sprintf("seed %d, depth %d", seed, depth), Text: generate.Level(seed, depth)})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTheBotFinishesAHundredLevels(t *testing.T) {
	levels := uint64(100)
	// The race detector makes a game over ten times slower, and these games have one goroutine each.
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		levels = 11
	}
	for seed := range levels {
		depth := [...]int{0, 0, 0, 1, 1, 2, 2, 3, 4, 6, 9}[seed%11]
		t.Run(fmt.Sprintf("seed %d depth %d", seed, depth), func(t *testing.T) {
			t.Parallel()
			// From a pistol start the deep levels can kill, so it has three lives. Being stuck is never excused.
			l, report := load(t, seed, depth).Level, bottest.Report{Outcome: game.Died}
			for life := uint64(0); life < 3 && report.Outcome == game.Died; life++ {
				report = bottest.Playthrough(prison.Cast(), l, game.Normal, prison.Cast().Player.Start, seed+life)
			}
			if report.Outcome != game.Escaped {
				t.Error(report)
			}
		})
	}
}

func TestEveryLevelHasWhatMakesItWorthPlaying(t *testing.T) {
	for seed := range uint64(25) {
		m := load(t, 1000+seed, int(seed))
		l := m.Level
		sector := func(is func(level.Sector) bool) bool { return slices.ContainsFunc(l.Sectors, is) }
		for what, has := range map[string]bool{
			"a use for every key": m.Remarks == nil,
			"a locked door":       slices.ContainsFunc(l.Panels, func(p level.Panel) bool { return p.Key == level.Red }),
			"a hidden door":       slices.ContainsFunc(l.Panels, func(p level.Panel) bool { return p.Hidden }),
			"a secret":            sector(func(s level.Sector) bool { return s.Secret == 1 }),
			"open sky":            sector(func(s level.Sector) bool { return s.Outdoors }),
			"another storey":      sector(func(s level.Sector) bool { return s.Floor >= 2 || s.Floor <= -2 }),
			"coloured light":      slices.ContainsFunc(l.Lights, func(l level.Light) bool { return l.Color.R > 2*l.Color.B }),
			"a lift":              len(l.Lifts) > 0,
			"a shotgun":           count(l, "shotgun") == 1,
			"enemies":             count(l, "guard", "hound", "drone", "enforcer", "sentry") >= 7,
			"a warden when due":   count(l, "warden") == int(seed%5/4),
			"one exit":            count(l, "exit") == 1,
		} {
			if !has {
				t.Errorf("%s lacks %s", m.Files[0], what)
			}
		}
	}
}

func count(l *level.Level, kinds ...level.Kind) (n int) {
	for _, thing := range l.Things {
		if slices.Contains(kinds, thing.Kind) {
			n++
		}
	}
	return n
}

func TestTheKeyIsNeeded(t *testing.T) {
	for seed := range uint64(6) {
		m := load(t, seed, 0)
		m.Level.Things = slices.DeleteFunc(m.Level.Things, func(thing level.Thing) bool { return thing.Kind == "red-key" })
		if lost := check.Level(prison.Cast(), m.Level).Lost; len(lost) == 0 {
			t.Errorf("seed %d: the exit can be reached without the key", seed)
		}
	}
}

func TestASwitchIsOftenNeeded(t *testing.T) {
	needed := 0
	for seed := range uint64(6) {
		l := load(t, seed, 1).Level
		l.Things = slices.DeleteFunc(l.Things, func(thing level.Thing) bool { return thing.Kind == "switch" })
		if lost := check.Level(prison.Cast(), l).Lost; len(lost) == 1 && lost[0].Kind == "exit" {
			needed++
		}
	}
	if needed == 0 || needed == 6 {
		t.Errorf("%d of 6 exits need a switch", needed)
	}
}

func TestASeedRepeats(t *testing.T) {
	first, again, other := generate.Level(7, 3), generate.Level(7, 3), generate.Level(8, 3)
	if first != again || first == other {
		t.Error("the text must depend on the seed, and on nothing else")
	}
}

func TestDepthAddsEnemies(t *testing.T) {
	enemies := func(depth int) int {
		return count(load(t, 1, depth).Level, "guard", "hound", "drone", "enforcer", "sentry")
	}
	if shallow, deep := enemies(0), enemies(10); deep < 2*shallow {
		t.Errorf("%d enemies at depth 0 and %d at depth 10", shallow, deep)
	}
}

func TestEachOfTheFirstDepthsBringsSomethingNew(t *testing.T) {
	for depth, kinds := range [][]level.Kind{{"adrenaline"}, {"charger", "chaingun"}, {"sniper"}, {"mender", "railgun", "cells"}} {
		for seed := range uint64(10) {
			things := load(t, seed, depth).Level.Things
			for _, kind := range kinds {
				if !slices.ContainsFunc(things, func(thing level.Thing) bool { return thing.Kind == kind }) {
					t.Errorf("seed %d at depth %d has no %s", seed, depth, kind)
				}
			}
		}
	}
}
