package ui

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cellblock/internal/content"
	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/term/paint"
)

// titleGames is how many episodes the title lists after the campaign, so that all fits in 24 rows.
const titleGames = 5

func (s *Session) showTitle() {
	campaign, scene := s.config.Episodes[0], &backdropScene{Session: s}
	if first, err := campaign.First(0).Load(s.ctx); err == nil { // the menu works without it
		scene.world, scene.place = game.New(campaign.Cast, first, game.Rules{Difficulty: game.Normal}, 1), first.Start
	}
	s.enter(scene)
	title := &menu{items: s.titleItems()}
	title.back = func() { title.chosen = len(title.items) - 1 }
	s.open(title)
	if installed := s.config.Installed; installed != nil {
		scene.search = s.begin(func(context.Context) (func(), error) {
			installed()
			return func() {
				s.episodes()
				title.replace(s.titleItems())
			}, nil
		})
	}
}

// titleItems has only the episodes that have been found so far.
func (s *Session) titleItems() (items []item) {
	saves, campaign := s.saves(), s.config.Episodes[0]
	if save, found := toContinue(saves); found {
		items = append(items, s.continueItem(save))
	}
	items = append(items, item{label: "New game", value: fixed(s.episodeName(campaign)), enter: func() { s.openEpisode(campaign) }})
	var games []item
	for _, e := range s.config.Episodes[1:] {
		if !e.Unlisted {
			games = append(games, s.episodeItem(e))
		}
	}
	if kept := titleGames - 1; len(games) > titleGames {
		more := slices.Concat(games[kept:], []item{{}, s.backItem()})
		games = append(games[:kept], item{
			label: "More games", value: fixed(strconv.Itoa(len(games) - kept)),
			enter: func() { s.open(&menu{title: "More games", items: more}) },
		})
	}
	items = append(items, games...)
	if s.config.Online {
		items = append(items, s.roomsItem("Deathmatch", game.Deathmatch), s.roomsItem("Co-op", game.Coop))
	} else if slices.ContainsFunc(s.config.Episodes, hasArenas) {
		items = append(items, item{label: "Deathmatch against bots", enter: s.openBots})
	}
	if len(saves) > 0 {
		items = append(items, item{label: "Load", enter: s.openLoad})
	}
	return append(items,
		item{label: "Settings", enter: func() { s.openSettings(func() {}) }},
		item{label: "Help", enter: s.openHelp},
		item{label: "Quit", enter: s.quit},
	)
}

// longestName keeps the name in a file from stretching a menu, in cells.
const longestName = 30

func (s *Session) continueItem(save profile.Save) item {
	return item{label: "Continue", value: fixed(paint.Printable(s.levelTitle(save), longestName)), enter: func() { s.resume(save) }}
}

func (s *Session) episodeItem(e *episode.Episode) item {
	it := item{label: s.episodeName(e), enter: func() { s.openEpisode(e) }}
	if len(e.Levels) > 1 {
		it.value = fixed(fmt.Sprint(len(e.Levels), " levels"))
	}
	return it
}

// episodeName is an episode's name for a menu. If another has the same, it adds its file's.
func (s *Session) episodeName(e *episode.Episode) string {
	namesake := func(other *episode.Episode) bool { return other.ID != e.ID && !other.Unlisted && other.Name == e.Name }
	if _, path, hasFile := strings.Cut(e.ID, ":"); hasFile && slices.ContainsFunc(s.config.Episodes, namesake) {
		return paint.Printable(e.Name, longestName/2) + " (" + paint.Printable(filepath.Base(path), longestName/2) + ")"
	}
	return paint.Printable(e.Name, longestName)
}

// openEpisode offers a new game of an episode, and its newest save.
func (s *Session) openEpisode(e *episode.Episode) {
	m := &menu{title: s.episodeName(e), text: e.Story}
	if e.Author != "" {
		m.title += ", by " + paint.Printable(e.Author, longestName)
	}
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
	m.items = append(m.items, item{}, s.backItem())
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
