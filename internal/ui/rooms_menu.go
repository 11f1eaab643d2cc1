package ui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/term/paint"
)

func (s *Session) rooms(mode game.Mode) []match.Listing {
	return slices.DeleteFunc(s.config.Lobby.Rooms(), func(room match.Listing) bool { return room.Mode != mode })
}

// roomsItem counts the players afresh once a second, since that takes every room's lock.
func (s *Session) roomsItem(label string, mode game.Mode) item {
	counted, playing := int64(-1), ""
	return item{label: label, enter: func() { s.openRooms(label, mode) }, value: func() string {
		if second := s.now.Unix(); second != counted {
			people := 0
			for _, room := range s.rooms(mode) {
				people += len(room.People)
			}
			counted, playing = second, ""
			if people > 0 {
				playing = fmt.Sprint(people, " playing")
			}
		}
		return playing
	}}
}

func roomItem(room match.Listing, enter func()) item {
	people := strings.Join(room.People, ", ")
	return item{
		label: paint.Printable(room.Level, longestName) + ": " + paint.Printable(people, 30), note: people, enter: enter,
		value: fixed(fmt.Sprintf("%d/%d", len(room.People), room.Capacity)),
	}
}

func (s *Session) joining(request match.Request) func() { return func() { s.join(request) } }

func (s *Session) openRooms(title string, mode game.Mode) {
	items := []item{{label: "Play", note: "Join a room, or open one. For a private one: ssh -t HOST " + string(mode) + " NAME", enter: s.joining(match.Request{Mode: mode})}}
	choose := item{label: "Choose an arena", note: "Open a public room on one arena.", enter: s.openArenas}
	if mode == game.Coop {
		items = append(s.carryOnItems(), items...)
		choose = item{label: "Choose what to play", note: "Open a public room for any episode here.", enter: s.openCoopEpisodes}
	}
	rooms := s.rooms(mode)
	for _, room := range rooms {
		items = append(items, roomItem(room, s.joining(match.Request{Mode: mode, Room: room.Name})))
	}
	items = append(items, choose)
	if len(rooms) > 0 {
		items = append(items, item{label: "Watch", note: "Follow a player, without taking a place.", enter: func() { s.openWatch(mode) }})
	}
	if mode == game.Deathmatch {
		items = append(items, item{label: "Leaderboard", enter: s.openLeaderboard})
	}
	s.open(&menu{title: title, items: append(items, s.backItem())})
}

func (s *Session) openArenas() {
	var items []item
	for _, e := range s.episodes() {
		for _, arena := range e.Arenas() {
			it := item{label: paint.Printable(arena.Title(), longestName), enter: s.joining(match.Request{Mode: game.Deathmatch, Arenas: []episode.Position{arena}})}
			if len(e.Levels) > 1 && !e.Unlisted {
				it.value = fixed(s.episodeName(e))
			}
			items = append(items, it)
		}
	}
	s.open(&menu{title: "Choose an arena", items: append(items, s.backItem())})
}

func (s *Session) openCoopEpisodes() {
	var items []item
	for _, e := range s.episodes() {
		if e.Unlisted {
			continue
		}
		starts := e.Starts(0, uint64(rand.Uint32()))
		for _, start := range starts {
			it := item{label: s.episodeName(e), enter: s.joining(match.Request{Mode: game.Coop, Start: episode.Progress{Position: start}})}
			if len(starts) > 1 {
				it.value = fixed(paint.Printable(start.Title(), longestName))
			}
			items = append(items, it)
		}
	}
	s.open(&menu{title: "Choose what to play", items: append(items, s.backItem())})
}

// openWatch asks which room, if there are several.
func (s *Session) openWatch(mode game.Mode) {
	rooms := s.rooms(mode)
	if len(rooms) <= 1 {
		s.report(s.watch(mode, ""))
		return
	}
	var items []item
	for _, room := range rooms {
		items = append(items, roomItem(room, func() { s.report(s.watch(mode, room.Name)) }))
	}
	s.open(&menu{title: "Watch", items: append(items, s.backItem())})
}
