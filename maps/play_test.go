package maps

import (
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/game"
	"cellblock/internal/game/bot"
	"cellblock/internal/game/bot/bottest"
	"cellblock/level/format"
)

// The bot sends only what a player can, so this also shows that the ammunition suffices.
func TestTheBotFinishesEveryLevelFromAPistolStart(t *testing.T) {
	eachLevel(t, storyNames(), func(t *testing.T, m *format.Map) {
		report := bottest.Playthrough(prison.Cast(), m.Level, game.Normal, prison.Cast().Player.Start, 1)
		if t.Log(report); report.Outcome != game.Escaped {
			t.Errorf("the bot did not escape: %s", report.Problem)
		}
	})
}

func TestEveryBotScoresOrFallsInEveryArena(t *testing.T) {
	eachLevel(t, Arenas(), func(t *testing.T, m *format.Map) {
		g := game.New(prison.Cast(), m.Level, game.Rules{Mode: game.Deathmatch, Difficulty: game.Normal}, 1)
		bots, commands := make([]*bot.Bot, 8), make([]game.Command, 8)
		for range bots {
			slot := g.Join("bot", game.Loadout{})
			bots[slot] = bot.New(slot, uint64(slot))
		}
		for range 60 * game.Rate {
			for slot, b := range bots {
				commands[slot] = b.Command(g)
			}
			g.Tick(commands)
		}
		for slot := range bots {
			if p := &g.Players[slot]; p.Frags == 0 && p.Deaths == 0 {
				t.Errorf("after a minute the bot at %v has met nobody", p.At)
			}
		}
	})
}

// Nobody is hurt before their first step, so this takes one, and then waits as a newcomer might.
func TestEveryStartGivesTimeToLookRound(t *testing.T) {
	eachLevel(t, storyNames(), func(t *testing.T, m *format.Map) {
		g := game.New(prison.Cast(), m.Level, game.Rules{Difficulty: game.Hard}, 1)
		p := &g.Players[g.Join("", prison.Cast().Player.Start)]
		g.Tick([]game.Command{{Forward: 0.1}})
		for range 3 * game.Rate {
			g.Tick(nil)
		}
		if !p.Stirred || p.Health != prison.Cast().Player.Health {
			t.Errorf("three seconds after a first step, health is %d (open to attack: %t)", p.Health, p.Stirred)
		}
	})
}
