package ui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"cellblock/internal/content"
	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/level"
	"cellblock/term/paint"
)

// episodesOnTitle is how many fit on the title screen at 80x24, beside the campaign.
const episodesOnTitle = 6

func (s *Session) showTitle() {
	campaign := s.config.Episodes[0]
	var start level.Place
	first, err := campaign.First(0).Load(s.ctx) // the menu works without it
	if err == nil {
		start = first.Start
	}
	s.showScene(campaign, first, start)

	var items []item
	saves := s.saves()
	if save, found := toContinue(saves); found {
		items = append(items, s.continueItem(save))
	}
	items = append(items, item{label: "New game", enter: func() { s.openEpisode(campaign) }})
	if len(saves) > 0 {
		items = append(items, item{label: "Load", enter: s.openLoad})
	}
	items = append(items, s.episodeItems(s.episodes()[1:])...)
	if s.config.Online {
		items = append(items, s.roomsItem("Deathmatch", game.Deathmatch), s.roomsItem("Co-op", game.Coop))
	} else if slices.ContainsFunc(s.episodes(), hasArenas) {
		items = append(items, item{label: "Deathmatch against bots", enter: s.openBots})
	}
	items = append(items,
		item{label: "Settings", enter: func() { s.openSettings(func() {}) }},
		item{label: "Help", enter: s.openHelp},
		item{label: "Quit", enter: s.quit},
	)
	title := &menu{items: items}
	title.back = func() { title.chosen = len(items) - 1 }
	s.open(title)
}

// longestName keeps the name in a file from stretching a menu, in cells.
const longestName = 30

func (s *Session) continueItem(save profile.Save) item {
	return item{label: "Continue", value: fixed(paint.Printable(s.levelTitle(save), longestName)), enter: func() { s.resume(save) }}
}

// episodeItems puts those that do not fit in a menu of their own.
func (s *Session) episodeItems(episodes []*episode.Episode) (items []item) {
	for _, e := range episodes {
		if !e.Unlisted {
			items = append(items, item{label: paint.Printable(e.Name, longestName), enter: func() { s.openEpisode(e) }})
		}
	}
	if len(items) <= episodesOnTitle {
		return items
	}
	rest := slices.Concat(items[episodesOnTitle-1:], []item{s.backItem()})
	return append(items[:episodesOnTitle-1], item{
		label: "More to play", value: fixed(fmt.Sprint(len(rest) - 1)),
		enter: func() { s.open(&menu{title: "More to play", items: rest}) },
	})
}

// openEpisode offers a new game of an episode, and its newest save.
func (s *Session) openEpisode(e *episode.Episode) {
	m := &menu{title: e.Name, text: e.Story}
	if best := s.config.Profile.BestDepth(); e.Generate != nil && best > 0 {
		m.text += fmt.Sprintf("\nYour deepest so far is %d.", best)
	}
	// The title's own Continue is that of "New game".
	own := slices.DeleteFunc(s.saves(), func(save profile.Save) bool { return save.Episode != e.ID || e == s.config.Episodes[0] })
	save, saved := toContinue(own)
	if saved {
		m.items = []item{s.continueItem(save), {}}
	}
	starts, from := e.Starts(s.config.Profile.Furthest(e.ID).Number, uint64(rand.Uint32())), 0
	for _, d := range e.Cast.Offered() {
		if d == game.Normal && !saved {
			m.chosen = len(m.items)
		}
		words := content.WordsOf(e.Cast).Difficulties[d]
		m.items = append(m.items, item{label: words.Name, note: words.Note, enter: func() { s.startGame(e, newGame(starts[from], d)) }})
	}
	if len(starts) > 1 {
		m.items = append(m.items, item{}, item{
			label: "Start at", note: "Any level that you have reached.",
			value:  func() string { return fullTitle(starts[from]) },
			adjust: func(step int) { from = (from + step + len(starts)) % len(starts) },
		})
	}
	s.open(m)
}

// fullTitle begins with the level's name where that is a code, such as E2M1.
func fullTitle(at episode.Position) string {
	if at.Level == strings.ToUpper(at.Level) && at.Level != at.Title() {
		return at.Level + " " + at.Title()
	}
	return at.Title()
}

func capital(s string) string {
	runes := []rune(s)
	return strings.ToUpper(string(runes[:1])) + string(runes[1:])
}
