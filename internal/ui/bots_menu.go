package ui

import (
	"fmt"
	"slices"
	"time"

	"cellblock/internal/game"
	"cellblock/internal/match"
)

// pick is an item that steps through some values, round and round.
func pick[T comparable](label string, chosen *T, values []T, words func(T) string) item {
	return item{label: label, value: func() string { return words(*chosen) }, adjust: func(step int) {
		*chosen = values[(max(slices.Index(values, *chosen), 0)+step+len(values))%len(values)]
	}}
}

// openBots sets up a deathmatch on this machine. The choices last for the visit.
func (s *Session) openBots() {
	rules, arenas := &s.botMatch, s.config.Arenas
	if !rules.Local {
		*rules = match.Config{
			Local: true, Bots: match.DefaultBots, Difficulty: game.Normal,
			FragLimit: match.DefaultFragLimit, TimeLimit: match.DefaultTimeLimit,
		}
	}
	choices := []int{0} // 0 is all in turn; the rest count from 1
	for i := range arenas {
		choices = append(choices, i+1)
	}
	number := func(n int) string { return fmt.Sprint(n) }
	s.open(&menu{title: "Deathmatch against bots", items: []item{
		{label: "Play", enter: func() {
			rules.Arenas = arenas
			if s.botArena > 0 {
				rules.Arenas = arenas[s.botArena-1 : s.botArena]
			}
			s.config.Lobby = match.NewLobby(*rules)
			s.join(match.Request{Mode: game.Deathmatch})
		}},
		{},
		pick("Arena", &s.botArena, choices, func(choice int) string {
			if choice == 0 {
				return "each in turn"
			}
			return arenas[choice-1].Title()
		}),
		pick("Bots", &rules.Bots, []int{1, 2, 3, 5, 7, 11, 15}, number),
		pick("Their skill", &rules.Difficulty, []game.Difficulty{game.Easy, game.Normal, game.Hard}, game.Difficulty.String),
		pick("Kills to win", &rules.FragLimit, []int{5, 10, 20, 30, 50}, number),
		pick("Time limit", &rules.TimeLimit, []time.Duration{2 * time.Minute, 5 * time.Minute, 10 * time.Minute, 20 * time.Minute}, clock),
		{},
		s.backItem(),
	}})
}
