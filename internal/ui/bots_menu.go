package ui

import (
	"slices"
	"strconv"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/term/paint"
)

// botChoices are those of a deathmatch on this machine. They last for the visit.
type botChoices struct {
	match.Config
	from  *episode.Episode
	arena int // among its arenas, from 1; 0 is each in turn
}

func hasArenas(e *episode.Episode) bool { return len(e.Arenas()) > 0 }

func (s *Session) openBots() {
	sets := slices.DeleteFunc(slices.Clone(s.episodes()), func(e *episode.Episode) bool { return !hasArenas(e) })
	c := &s.bots
	if c.from == nil {
		c.from, c.Config = sets[0], match.Config{
			Local: true, Bots: match.DefaultBots, Difficulty: game.Normal,
			FragLimit: match.DefaultFragLimit, TimeLimit: match.DefaultTimeLimit,
		}
	}
	items := []item{{label: "Play", enter: s.playBots}, {}}
	if len(sets) > 1 {
		set := pick("Game", &c.from, sets, s.episodeName)
		items = append(items, set.then(func() { c.arena = 0 }))
	}
	s.open(&menu{title: "Deathmatch against bots", items: append(items,
		item{label: "Arena", value: c.arenaTitle, adjust: func(step int) { c.arena = cycle(c.arena, step, len(c.from.Arenas())+1) }},
		pick("Bots", &c.Bots, []int{1, 2, 3, 5, 7, 11, 15}, strconv.Itoa),
		pick("Their skill", &c.Difficulty, []game.Difficulty{game.Easy, game.Normal, game.Hard}, game.Difficulty.String),
		pick("Kills to win", &c.FragLimit, []int{5, 10, 20, 30, 50}, strconv.Itoa),
		pick("Time limit", &c.TimeLimit, []time.Duration{2 * time.Minute, 5 * time.Minute, 10 * time.Minute, 20 * time.Minute}, clock),
		item{}, s.backItem(),
	)})
}

func (c *botChoices) arenaTitle() string {
	if c.arena == 0 {
		return "each in turn"
	}
	return paint.Printable(fullTitle(c.from.Arenas()[c.arena-1]), longestName)
}

func (s *Session) playBots() {
	c := &s.bots
	c.Arenas = c.from.Arenas()
	if c.arena > 0 {
		c.Arenas = c.Arenas[c.arena-1 : c.arena]
	}
	s.config.Lobby = match.NewLobby(c.Config)
	s.join(match.Request{Mode: game.Deathmatch})
}
