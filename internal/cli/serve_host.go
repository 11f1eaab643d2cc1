package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/profile"
	"cellblock/internal/server"
	"cellblock/internal/ui"
	"cellblock/term"
)

// A host is what all the players of a server share.
type host struct {
	store    *profile.Store
	lobby    *match.Lobby
	episodes []*episode.Episode
	own      folder
	log      *slog.Logger
}

func newHost(store *profile.Store, rooms match.Config, own folder, log *slog.Logger) *host {
	rooms.Failed = func(room string, err error) { log.Error("room failed", "room", room, "error", err) }
	rooms.Scored = func(result match.Result) {
		standing := profile.Standing{Identity: result.Identity, Name: result.Name, Kills: result.Frags, Deaths: result.Deaths}
		if result.Stayed {
			standing.Rounds = 1
		}
		if result.Won {
			standing.Wins = 1
		}
		store.Profile(result.Identity).Score(standing)
	}
	h := &host{store, match.NewLobby(rooms), append(episode.BuiltIn(), own.episodes()...), own, log}
	h.logStoreFault()
	return h
}

func (h *host) logStoreFault() {
	if err := h.store.Err(); err != nil {
		h.log.Error("not saving", "error", err)
	}
}

// welcome is the server's handler.
func (h *host) welcome(ctx context.Context, player server.Player) error {
	start, err := h.start(player.Command)
	if err != nil {
		return err
	}
	if start.Mode == "" { // saves are at stake, so the last of them must be in first
		player.Supersede(ctx)
	}
	defer h.logStoreFault()
	me := h.store.Profile(player.Identity)
	screen := term.NewScreen(player.Terminal, player.Options)
	return ui.Run(ctx, screen, ui.Config{Profile: me, Lobby: h.lobby, Name: player.Name, Online: true, Episodes: h.episodes, Start: start})
}

// start reads a remote command. A name is only ever looked up, never opened.
func (h *host) start(command string) (ui.Start, error) {
	start := ui.Start{Difficulty: game.Normal}
	words := strings.Fields(strings.ToLower(command[:min(len(command), 512)]))
	if len(words) == 0 {
		return start, nil
	}
	name := strings.Join(words[1:], " ")
	switch words[0] {
	case "deathmatch":
		start.Mode, start.Room = game.Deathmatch, name
	case "coop", "co-op":
		start.Mode, start.Room = game.Coop, name
	case "play":
		if at, found := episode.BuiltInLevel(cmp.Or(name, levelArgument(nil))); found {
			start.At = at
		} else if e := h.own.find(name); e != nil {
			start.At = e.First(0)
		} else {
			return start, fmt.Errorf("no such level; there are: %s", strings.Join(append(builtInNames(), h.own.names()...), ", "))
		}
	default:
		return start, errors.New("the commands are: play [LEVEL], deathmatch [ROOM], coop [ROOM], or none for the title screen")
	}
	return start, nil
}
