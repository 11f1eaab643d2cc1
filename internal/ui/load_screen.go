package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/term/paint"
)

// saves lists those that can be played here, newest first.
func (s *Session) saves() []profile.Save {
	return slices.DeleteFunc(s.config.Profile.Saves(), func(save profile.Save) bool { return isCoop(save) && !s.config.Online })
}

// toContinue is the newest save of a game alone that has not been won since.
func toContinue(saves []profile.Save) (newest profile.Save, found bool) {
	won := map[string]bool{}
	for _, save := range saves {
		won[save.Game] = won[save.Game] || save.Finished
		if !won[save.Game] && !isCoop(save) {
			return save, true
		}
	}
	return newest, false
}

// levelTitle also serves the oldest saves, which hold no titles.
func (s *Session) levelTitle(save profile.Save) string {
	if e := episode.Find(s.config.Episodes, save.Episode); e != nil && save.Title == "" {
		return progressOf(e, &save).Title()
	}
	return cmp.Or(save.Title, save.Level)
}

func (s *Session) gameTitle(save profile.Save) string {
	title := save.Name
	if e := s.known(save.Episode); e != nil {
		title = s.episodeName(e)
	}
	if _, first, named := strings.Cut(strings.TrimPrefix(save.Game, save.Episode), "@"); named {
		return title + ", from " + first
	}
	switch {
	case isCoop(save):
		return title + ", co-op"
	case save.Game == profile.Side:
		return title + ", side game"
	}
	return title
}

// openLoad lists the saves under their games, the most lately played first.
func (s *Session) openLoad() {
	saves, m := s.saves(), &menu{title: "Load"}
	listed := map[string]bool{}
	for _, newest := range saves {
		if listed[newest.Game] {
			continue
		}
		if len(listed) > 0 {
			m.items = append(m.items, item{})
		}
		listed[newest.Game] = true
		m.items = append(m.items, item{label: paint.Printable(s.gameTitle(newest), 36), value: fixed("Health     Time       Saved")})
		for _, save := range saves {
			if save.Game == newest.Game {
				m.items = append(m.items, s.saveItem(save))
			}
		}
	}
	if len(saves) == 0 {
		m.text = "There are no saves yet."
	}
	m.items = append(m.items, item{}, s.backItem())
	s.open(m)
}

var saveKinds = map[profile.Kind]string{profile.Manual: "Your save", profile.Checkpoint: "Checkpoint", profile.Leaving: "On leaving"}

func (s *Session) saveItem(save profile.Save) item {
	kind := saveKinds[save.Kind]
	if save.Finished {
		kind = "Won from"
	}
	note := capital(game.Difficulty(save.Difficulty).String()) + "."
	if len(save.Files) > 0 {
		note += " Needs " + strings.Join(save.Files, " and ")
	}
	return item{
		label: fmt.Sprintf("%-11s %s", kind, paint.Printable(s.levelTitle(save), 24)), note: note,
		value: fixed(fmt.Sprintf("%6d %8s %11s", save.Health, clock(durationOf(save.Totals.Ticks+save.Ticks)), ago(time.Since(save.PlayedAt)))),
		enter: func() { s.resume(save) },
	}
}

func ago(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return "just now"
	case d < 2*time.Hour:
		return fmt.Sprintf("%d min ago", d/time.Minute)
	case d < 2*day:
		return fmt.Sprintf("%d h ago", d/time.Hour)
	}
	return fmt.Sprintf("%d days ago", d/day)
}
