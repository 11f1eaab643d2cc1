// Package host is the game's side of a server: what can be played there, who is playing, and the
// commands that need no terminal. It knows nothing of SSH or of flags, but for their names in its
// errors, and is tested through the serve command.
package host

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/match"
	"cellblock/internal/plaintext"
	"cellblock/internal/profile"
	"cellblock/internal/server"
	"cellblock/internal/share"
	"cellblock/internal/ui"
	"cellblock/term"
)

// NewKeysAtOnce is how many new keys an address may bring to the store, and then one every newKeyWait.
const NewKeysAtOnce, newKeyWait = 32, 10 * time.Minute

var errTooManyKeys = errors.New("too many new keys have come from your address; saving will work again in some minutes")

// A Config describes a host. Any of its names and paths may be empty.
type Config struct {
	Name         string
	MessageFile  string
	Keys, Admins string // files of public keys; with Keys, nobody else is admitted
	NoChat       bool

	Episodes []*episode.Episode // built in; the first is what play and coop start by default
	Maps     string             // a folder of more
	Arenas   []string           // the rotation of deathmatch, by name
	Rooms    match.Config       // its levels are set from those above
}

// A Host is what all the players of a server share. It is safe for concurrent use.
type Host struct {
	config  Config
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

// New reads the maps and the message. The store is the caller's to close.
func New(ctx context.Context, config Config, store *profile.Store, log *server.Log) (*Host, error) {
	const longestName = 40 // cells
	config.Name = plaintext.Line(config.Name, longestName)
	config.Rooms.Campaign = config.Episodes[0]
	config.Rooms.Failed = func(room string, err error) { log.Error("room failed", "room", room, "error", err) }
	h := &Host{config: config, store: store, lobby: match.NewLobby(config.Rooms), log: log, newKeys: share.NewAllowance(NewKeysAtOnce, newKeyWait)}
	h.announced.Store(new(announcement))
	h.logStoreFault()
	if notice := store.Notice(); notice != "" {
		log.Warn(notice)
	}
	if err := h.readFiles(ctx); err != nil {
		return nil, err
	}
	return h, nil
}

// ServerConfig is that of a server for this host, but for its key and its proxies.
func (h *Host) ServerConfig(limits server.Limits) server.Config {
	config := server.Config{Limits: limits, Handler: h.play, Answer: h.answer, Log: h.log.Logger}
	if h.config.Keys != "" {
		config.Admits = func(identity string) bool { return h.listed(h.config.Keys, identity) || h.isAdmin(identity) }
	}
	return config
}

// Lobby holds the host's rooms.
func (h *Host) Lobby() *match.Lobby { return h.lobby }

// Players is how many are connected with a terminal, watchers too.
func (h *Host) Players() int { return len(h.roster.all()) }

func (h *Host) logStoreFault() {
	if err := h.store.Err(); err != nil {
		h.log.Error("not saving", "error", err)
	}
}

// play is the server's handler.
func (h *Host) play(ctx context.Context, client server.Player) error {
	offered := h.catalog.Load()
	start, err := offered.start(client.Command)
	if err != nil {
		return err
	}
	ctx, disconnect := context.WithCancelCause(ctx)
	defer disconnect(nil)
	var seated, away []string
	for _, room := range h.lobby.AllRooms() {
		seated, away = append(seated, room.People...), append(away, room.Away...)
	}
	seen := h.roster.enter(client.Visitor, disconnect, h.store.Owner, away)
	defer h.roster.leave(seen)
	if err := h.banned(client.Visitor); err != nil { // after entering, so that no ban can slip between
		return err
	}
	// A dead link may still hold their last save. One in a room keeps that open until they are back in it.
	if !slices.Contains(seated, seen.name) {
		client.Supersede(ctx)
	}
	me := h.store.Visit(profile.Visitor{Identity: client.Identity, Name: seen.claims, Admit: h.onNewKey(client.Visitor)})
	h.logStoreFault()
	defer h.logStoreFault()
	err = ui.Run(ctx, term.NewScreen(client.Terminal, client.Options), ui.Config{
		Profile: me, Lobby: h.lobby, Name: seen.name, Online: true, Start: start,
		Episodes: offered.episodes(),
		Host: ui.Host{
			Name: h.config.Name, Message: *h.message.Load(), NoChat: h.config.NoChat, Announced: h.announcement,
			Identity: cmp.Or(client.Identity, client.Address), Said: h.onChat(seen),
		},
	})
	if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
		return cmp.Or(cause, err)
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// onNewKey is a profile.Visitor's Admit.
func (h *Host) onNewKey(v server.Visitor) func(full bool) error {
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

// onChat is a match.Request's Said.
func (h *Host) onChat(speaker *player) func(room, text string) error {
	return func(room, text string) error {
		if h.roster.isMuted(speaker.Visitor) {
			return errors.New("the host has muted you")
		}
		h.log.Log(context.Background(), server.LevelChat, "chat", "name", speaker.name, "key", speaker.Identity, "room", room, "text", text)
		return nil
	}
}

func (h *Host) announcement() (string, time.Time) {
	latest := h.announced.Load()
	return latest.text, latest.at
}
