package ui

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"cellblock/internal/content"
	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/level"
	"cellblock/term/paint"
)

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
	items = append(items, item{label: "New game", enter: s.openGames})
	if len(saves) > 0 {
		items = append(items, item{label: "Load", enter: s.openLoad})
	}
	for _, e := range s.config.Episodes {
		if e.Generate != nil {
			items = append(items, s.episodeItem(e))
		}
	}
	if s.config.Online {
		items = append(items, s.roomsItem("Deathmatch", game.Deathmatch), s.roomsItem("Co-op", game.Coop))
	} else if slices.ContainsFunc(s.config.Episodes, hasArenas) {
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

func (s *Session) episodeItem(e *episode.Episode) item {
	return item{label: paint.Printable(e.Name, longestName), enter: func() { s.openEpisode(e) }}
}

// openGames lists all that has an end: the built-in episodes, then those that were found or are hosted.
func (s *Session) openGames() {
	m := &menu{title: "New game"}
	for _, e := range s.episodes() {
		if e.Unlisted || e.Generate != nil {
			continue
		}
		it := s.episodeItem(e)
		it.value, it.note = fixed(fmt.Sprint(len(e.Levels), " levels")), blurb(e)
		if len(e.Levels) == 1 {
			it.value = fixed("1 level ")
		}
		m.items = append(m.items, it)
	}
	m.items = append(m.items, item{}, s.backItem())
	s.open(m)
}

// blurb tells an episode from another of the same name, by its file if it has one.
func blurb(e *episode.Episode) string {
	const longest = 80 // cells
	switch {
	case len(e.Files) > 0:
		return "From " + paint.Printable(filepath.Base(e.Files[0]), longest)
	case e.Author != "":
		return "By " + paint.Printable(e.Author, longest)
	}
	opening, _, _ := strings.Cut(e.Story, "\n")
	return paint.Printable(opening, longest)
}

// openEpisode offers a new game of an episode, and its newest save.
func (s *Session) openEpisode(e *episode.Episode) {
	m := &menu{title: e.Name, text: e.Story}
	if best := s.config.Profile.BestDepth(); e.Generate != nil && best > 0 {
		m.text += fmt.Sprintf("\nYour deepest so far is %d.", best)
	}
	own := slices.DeleteFunc(s.saves(), func(save profile.Save) bool { return save.Episode != e.ID })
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
			adjust: func(step int) { from = cycle(from, step, len(starts)) },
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
