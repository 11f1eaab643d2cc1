package maps

import (
	"testing"

	"cellblock/internal/game"
	"cellblock/level/format"
)

// The bot sends only what a player can, so this also shows that the ammunition suffices.
func TestTheBotFinishesEveryLevelFromAPistolStart(t *testing.T) {
	eachLevel(t, Campaign(), func(t *testing.T, m *format.Map) {
		report := game.Playthrough(m.Level, game.Normal, game.StartingLoadout(), 1)
		if t.Log(report); report.Outcome != game.Escaped {
			t.Errorf("the bot did not escape: %s", report.Problem)
		}
	})
}

func TestEveryStartIsSafeUntilThePlayerStirs(t *testing.T) {
	eachLevel(t, Campaign(), func(t *testing.T, m *format.Map) {
		g := game.New(m.Level, game.Rules{Difficulty: game.Hard}, 1)
		slot := g.Join("", game.StartingLoadout())
		for range 10 * game.Rate {
			g.Tick(nil)
		}
		if health := g.Players[slot].Health; health != game.MaxHealth {
			t.Errorf("health is %d after ten seconds of standing still", health)
		}
	})
}

func TestEveryBotScoresOrFallsInEveryArena(t *testing.T) {
	eachLevel(t, Arenas(), func(t *testing.T, m *format.Map) {
		g := game.New(m.Level, game.Rules{Mode: game.Deathmatch, Difficulty: game.Normal}, 1)
		bots, commands := make([]*game.Bot, 8), make([]game.Command, 8)
		for range bots {
			slot := g.Join("bot", game.Loadout{})
			bots[slot] = game.NewBot(slot, uint64(slot))
		}
		for range 60 * game.Rate {
			for slot, bot := range bots {
				commands[slot] = bot.Command(g)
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
