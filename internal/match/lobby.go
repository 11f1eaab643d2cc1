package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/plaintext"
)

// The limits of a round of deathmatch, where a Config leaves them 0.
const (
	DefaultBots      = 5
	DefaultFragLimit = 20
	DefaultTimeLimit = 5 * time.Minute
)

// A Config is what holds for all the rooms of a lobby.
type Config struct {
	Arenas     []episode.Position // played in turn
	Campaign   *episode.Episode   // what co-op plays unless a Request chooses
	Difficulty game.Difficulty    // of co-op
	FragLimit  int                // kills that win a round
	TimeLimit  time.Duration      // of a round
	Bots       int                // for a lone player in a deathmatch; 0 is the usual number
	NoBots     bool
	// Local is for one player with no server: a room has no ticker, and can be paused.
	Local bool

	// Scored and Failed may be nil. They are called during a tick, so they must not block, nor call
	// this package.
	Scored func(Result)
	Failed func(room string, err error)
}

// A Result is one person's part in a round of deathmatch.
type Result struct {
	Identity, Name string
	Frags, Deaths  int
	Stayed         bool // to the end of the round
	Won            bool
}

// A Request asks for a place in a room.
type Request struct {
	Mode game.Mode // Deathmatch or Coop
	// Room is empty for any public room with space, a Listing's name for that one, and anything
	// else for an unlisted room, which opens if need be.
	Room     string
	Name     string // any text
	Identity string // passed on in Results
	Pilot    Pilot

	// Start and Gear are where a new co-op room begins, and with what. Zero is the Config's campaign.
	Start episode.Progress
	Gear  game.Loadout
}

// A Listing describes a public room.
type Listing struct {
	Mode     game.Mode
	Name     string
	Level    string
	People   []string // not bots
	Capacity int
}

// A public room's name is publicMark and a number.
const publicMark = "#"

func isPublic(name string) bool {
	number, marked := strings.CutPrefix(name, publicMark)
	return marked && number != "" && strings.Trim(number, "0123456789") == ""
}

// A Lobby is the rooms of a server. It is safe for concurrent use. A room lasts as long as there is
// a person in it, so nothing is left running once every Seat has left.
type Lobby struct {
	config Config
	timing timing

	mu    sync.Mutex // taken before a match's
	rooms []*room
}

// NewLobby returns a lobby with no rooms.
func NewLobby(config Config) *Lobby {
	config.FragLimit = cmp.Or(config.FragLimit, DefaultFragLimit)
	config.TimeLimit = cmp.Or(config.TimeLimit, DefaultTimeLimit)
	config.Bots = cmp.Or(config.Bots, DefaultBots)
	return &Lobby{config: config}
}

// Join seats a player. The error is in words for them.
func (l *Lobby) Join(request Request) (*Seat, error) {
	name := strings.ToLower(plaintext.Line(request.Room, maxRoom))
	if name == "" && strings.TrimSpace(request.Room) != "" {
		return nil, errors.New("a room's name must be printable text")
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.rooms = slices.DeleteFunc(l.rooms, (*room).broken)

	r := l.named(request.Mode, name)
	if r == nil && (name == "" || isPublic(name)) {
		r, name = l.public(request.Mode)
	}
	if r != nil {
		return r.admit(request)
	}
	r, err := openRoom(l, request, name)
	if err != nil {
		return nil, err
	}
	seat, err := r.admit(request)
	if err != nil {
		return nil, err
	}
	l.rooms = append(l.rooms, r)
	if !l.config.Local {
		go r.keepTime()
	}
	return seat, nil
}

func (l *Lobby) named(mode game.Mode, name string) *room {
	for _, r := range l.rooms {
		if r.mode == mode && r.name == name {
			return r
		}
	}
	return nil
}

// public returns the fullest public room with space, or else a name for a new one.
func (l *Lobby) public(mode game.Mode) (best *room, unused string) {
	for _, r := range l.rooms {
		if r.mode == mode && isPublic(r.name) && r.people < mode.Capacity() && (best == nil || r.people > best.people) {
			best = r
		}
	}
	for number := 1; ; number++ {
		if name := fmt.Sprint(publicMark, number); l.named(mode, name) == nil {
			return best, name
		}
	}
}

func (l *Lobby) leave(r *room, s *Seat) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r.dismiss(s) && r.people == 0 {
		close(r.emptied)
		l.rooms = slices.DeleteFunc(l.rooms, func(other *room) bool { return other == r })
	}
}

// Rooms lists the public rooms, oldest first.
func (l *Lobby) Rooms() []Listing {
	l.mu.Lock()
	defer l.mu.Unlock()
	var listings []Listing
	for _, r := range l.rooms {
		if isPublic(r.name) && !r.broken() {
			listings = append(listings, r.listing())
		}
	}
	return listings
}
