package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/profile"
	"cellblock/internal/server"
	"cellblock/internal/share"
	"cellblock/internal/ui"
	"cellblock/level/source"
	"cellblock/term"
)

// An address may bring so many new keys to the store at once, and then one every so often.
const newKeysAtOnce, newKeyWait = 32, 10 * time.Minute

var errTooManyKeys = errors.New("too many new keys have come from your address; saving will work again in some minutes")

// A host is what all the players of a server share.
type host struct {
	hostFlags
	store   *profile.Store
	lobby   *match.Lobby
	log     *server.Log
	roster  roster
	newKeys *share.Allowance

	catalog   atomic.Pointer[catalog]
	message   atomic.Pointer[string]
	announced atomic.Pointer[announcement]
}

type announcement struct {
	text string
	at   time.Time
}

// newHost returns a host that has yet to read its files.
func newHost(flags hostFlags, store *profile.Store, rooms match.Config, log *server.Log) *host {
	rooms.Failed = func(room string, err error) { log.Error("room failed", "room", room, "error", err) }
	h := &host{hostFlags: flags, store: store, lobby: match.NewLobby(rooms), log: log, newKeys: share.NewAllowance(newKeysAtOnce, newKeyWait)}
	h.catalog.Store(&catalog{builtIn: episode.BuiltIn()})
	h.message.Store(new(string))
	h.announced.Store(new(announcement))
	h.logStoreFault()
	if notice := store.Notice(); notice != "" {
		log.Warn(notice)
	}
	return h
}

func (h *host) serverConfig(limits server.Limits) server.Config {
	config := server.Config{Limits: limits, Handler: h.welcome, Answer: h.answer, Log: h.log.Logger}
	if h.keys != "" {
		config.Admits = func(identity string) bool { return h.listed(h.keys, identity) || h.isAdmin(identity) }
	}
	return config
}

func (h *host) logStoreFault() {
	if err := h.store.Err(); err != nil {
		h.log.Error("not saving", "error", err)
	}
}

// welcome is the server's handler.
func (h *host) welcome(ctx context.Context, player server.Player) error {
	offered := h.catalog.Load()
	start, err := offered.start(player.Command)
	if err != nil {
		return err
	}
	ctx, putOut := context.WithCancelCause(ctx)
	defer putOut(nil)
	seen := h.roster.enter(player.Visitor, putOut, h.store.Owner)
	defer h.roster.leave(seen)
	if err := h.banned(player.Visitor); err != nil { // after entering, so that no ban can slip between
		return err
	}
	if start.Mode == "" && !start.Watch || start.CarryOn { // saves are at stake, so the last of them must be in first
		player.Supersede(ctx)
	}
	me := h.store.Visit(profile.Visitor{Identity: player.Identity, Name: seen.claims, Admit: h.admitting(player.Visitor)})
	h.logStoreFault()
	defer h.logStoreFault()
	err = ui.Run(ctx, term.NewScreen(player.Terminal, player.Options), ui.Config{
		Profile: me, Lobby: h.lobby, Name: seen.name, Online: true, Start: start,
		Episodes: offered.episodes(), Arenas: offered.arenas(),
		Host: ui.Host{Name: h.name, Message: *h.message.Load(), NoChat: h.noChat, Said: h.hearing(seen), Announced: h.announcement},
	})
	if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
		return cmp.Or(cause, err)
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// admitting is a profile.Visitor's Admit.
func (h *host) admitting(v server.Visitor) func(full bool) error {
	return func(full bool) error {
		switch {
		case full:
			h.log.Error("the store is full, and takes no new keys; see the command prune", "key", v.Identity)
		case !v.Loopback && !h.newKeys.Allow(v.Address):
			h.log.Warn("new key not stored: too many from its address", "address", v.Address, "key", v.Identity)
			return errTooManyKeys
		}
		return nil
	}
}

// hearing is a match.Request's Said.
func (h *host) hearing(speaker *presence) func(room, text string) error {
	return func(room, text string) error {
		if h.roster.isMuted(speaker.Visitor) {
			return errors.New("the host has muted you")
		}
		h.log.Log(context.Background(), server.LevelChat, "chat", "name", speaker.name, "key", speaker.Identity, "room", room, "text", text)
		return nil
	}
}

func (h *host) announcement() (string, time.Time) {
	latest := h.announced.Load()
	return latest.text, latest.at
}

// commandWords splits a remote command.
func commandWords(command string) []string { return strings.Fields(command[:min(len(command), 512)]) }

// anyRoom stands for a public room, where a room must be named so that more words can follow.
const anyRoom = "-"

// start reads a remote command that needs a terminal.
func (c *catalog) start(command string) (start ui.Start, err error) {
	start.Difficulty = game.Normal
	words := commandWords(strings.ToLower(command))
	if len(words) == 0 {
		return start, nil
	}
	verb, rest, seed := words[0], words[1:], uint64(rand.Uint32())
	if verb != "play" && len(rest) > 0 {
		if rest[0] != anyRoom {
			start.Room = rest[0]
		}
		rest = rest[1:]
	}
	switch verb {
	case "play":
		if len(rest) == 0 {
			start.At = c.builtIn[0].First(seed)
		} else {
			start.At, err = c.findStart(rest, seed)
		}
		return start, err
	case "deathmatch":
		start.Mode = game.Deathmatch
		if len(rest) > 0 {
			start.Arenas, err = c.findArenas(rest)
		}
	case "coop", "co-op":
		start.Mode, start.CarryOn = game.Coop, slices.Equal(rest, []string{"continue"})
		if len(rest) > 0 && !start.CarryOn {
			start.At, err = c.findStart(rest, seed)
		}
	case "watch":
		start.Watch = true
		if len(rest) > 0 {
			err = errors.New("watch takes nothing more")
		}
	default:
		return start, fmt.Errorf("no command %s; there are: play, deathmatch, coop, watch, who, scores and help", source.Quote(verb))
	}
	if err != nil {
		err = fmt.Errorf("a room's name is one word, and then: %w", err)
	}
	return start, err
}
