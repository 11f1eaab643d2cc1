package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/plaintext"
	"cellblock/internal/share"
)

// The rules of a deathmatch, where a Config leaves them 0.
const (
	DefaultFragLimit = 20
	DefaultTimeLimit = 5 * time.Minute
	DefaultBots      = 5
)

// ErrUnprepared is TryJoin's answer when a room has to be opened, and so a level loaded.
var ErrUnprepared = errors.New("the room's level is not loaded")

// A Config is what holds for all the rooms of a lobby.
type Config struct {
	Arenas     []episode.Position // played in turn, unless a Request chooses
	Campaign   *episode.Episode   // what co-op plays, unless a Request chooses
	Difficulty game.Difficulty    // of co-op's enemies, and of bots
	FragLimit  int                // kills that win a round
	TimeLimit  time.Duration      // of a round
	Interval   time.Duration      // between rounds or levels
	Bots       int                // against one person; each who joins replaces one
	NoBots     bool
	// Local is for one player with no server: a room has no ticker, and can be paused.
	Local bool

	// Failed may be nil. It is called during a tick, so it must not block, nor call this package.
	Failed func(room string, err error)
}

// A Result is one person's part in a round of deathmatch.
type Result struct {
	Frags, Deaths int
	Stayed        bool // to the end of the round
	Won           bool
}

// A Request asks for a place in a room.
type Request struct {
	Mode game.Mode // Deathmatch or Coop
	// Room is empty for any public room with space, a Listing's name for that one, and anything
	// else for an unlisted room, which opens if need be.
	Room string
	// Whoever comes back with the same Identity and Name has their place, gear and score again. Each is any text.
	Identity, Name string
	Pilot          Pilot
	Account        *share.Account // may be nil; the room's own work is charged to one of its people

	// Arenas or Start choose what is played, in place of the Config's. Such a request is never given
	// a room that plays something else. Whoever comes in at the level of their Start brings Gear.
	Arenas []episode.Position
	Start  episode.Progress
	Gear   game.Loadout

	// Scored and Said may be nil. They must not block, nor call this package. If Said fails, the
	// line is not said.
	Scored func(Result)
	Said   func(room, text string) error

	prepared *preparedLevel
}

// A Listing describes a room.
type Listing struct {
	Mode     game.Mode
	Name     string
	Level    string
	People   []string // not bots
	Away     []string // those of them whose links have stalled
	Capacity int
	Watchers int
	Unlisted bool
}

// A public room's name is publicMark and a number.
const publicMark = "#"

func isPublic(name string) bool {
	number, marked := strings.CutPrefix(name, publicMark)
	return marked && number != "" && strings.Trim(number, "0123456789") == ""
}

func roomName(typed string) (string, error) {
	name := strings.ToLower(plaintext.Line(typed, maxRoom))
	if name == "" && strings.TrimSpace(typed) != "" {
		return "", errors.New("a room's name must be printable text")
	}
	return name, nil
}

// A Lobby is the rooms of a server. It is safe for concurrent use, and loads no level under a lock. A
// room lasts as long as there is a person in it, so nothing is left running once every Seat has left.
type Lobby struct {
	config   Config
	timing   timing
	rotation atomic.Pointer[[]episode.Position]

	mu    sync.Mutex // taken before a match's
	rooms []*room
}

// NewLobby returns a lobby with no rooms.
func NewLobby(config Config) *Lobby {
	config.FragLimit = cmp.Or(config.FragLimit, DefaultFragLimit)
	config.TimeLimit = cmp.Or(config.TimeLimit, DefaultTimeLimit)
	config.Interval = cmp.Or(config.Interval, defaultInterval)
	config.Bots = min(cmp.Or(config.Bots, DefaultBots), game.Deathmatch.Capacity()-1)
	l := &Lobby{config: config}
	l.SetArenas(config.Arenas)
	return l
}

// SetArenas replaces the Config's arenas, from each room's next round.
func (l *Lobby) SetArenas(arenas []episode.Position) { l.rotation.Store(&arenas) }

// Join seats a player, and if that opens a room waits for its level as a share.Do. The error is in
// words for the player.
func (l *Lobby) Join(ctx context.Context, request Request) (*Seat, error) {
	seat, err := l.TryJoin(request)
	if !errors.Is(err, ErrUnprepared) {
		return seat, err
	}
	request, err = share.Do(ctx, func() (Request, error) { return l.Prepare(ctx, request) })
	if err != nil {
		return nil, err
	}
	return l.TryJoin(request)
}

// Prepare is the slow half of Join: it returns the request with a level for a new room. It changes
// nothing, so its result may be dropped.
func (l *Lobby) Prepare(ctx context.Context, request Request) (_ Request, err error) {
	start := request.Start
	switch arenas := l.arenasOr(request.Arenas); {
	case request.Mode == game.Deathmatch && len(arenas) > 0:
		start = episode.Progress{Position: arenas[0]}
	case request.Mode == game.Coop && start.Episode != nil:
	case request.Mode == game.Coop && l.config.Campaign != nil:
		start.Position = l.config.Campaign.First(newSeed())
	default:
		return request, fmt.Errorf("there are no levels for %s here", request.Mode)
	}
	request.prepared, err = l.prepare(ctx, request.Mode, start)
	return request, err
}

func (l *Lobby) arenasOr(chosen []episode.Position) []episode.Position {
	if len(chosen) > 0 {
		return chosen
	}
	return *l.rotation.Load()
}

// TryJoin is the quick half of Join. If it fails with ErrUnprepared, it takes what Prepare returns.
func (l *Lobby) TryJoin(request Request) (*Seat, error) {
	name, err := roomName(request.Room)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.rooms = slices.DeleteFunc(l.rooms, (*room).broken)

	r := l.named(request.Mode, name)
	if r == nil && (name == "" || isPublic(name)) {
		r, name = l.public(&request)
	}
	switch {
	case r != nil:
		return r.admit(request)
	case request.prepared == nil:
		return nil, ErrUnprepared
	}
	r = newRoom(l, name, request)
	seat, err := r.admit(request)
	if err != nil {
		r.close()
		return nil, err
	}
	l.rooms = append(l.rooms, r)
	if !l.config.Local {
		go r.runTicker()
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

// public returns a public room that suits a request: one that the player was in, or else the fullest.
// Without any it returns a name for a new one.
func (l *Lobby) public(request *Request) (best *room, unused string) {
	for _, r := range l.rooms {
		switch {
		case r.mode != request.Mode || !isPublic(r.name) || !r.suits(request):
		case r.expects(request.person()):
			return r, ""
		case r.people < r.mode.Capacity() && (best == nil || r.people > best.people):
			best = r
		}
	}
	for number := 1; ; number++ {
		if name := fmt.Sprint(publicMark, number); l.named(request.Mode, name) == nil {
			return best, name
		}
	}
}

func (l *Lobby) leave(r *room, s *Seat) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r.dismiss(s) && r.people == 0 {
		r.close()
		l.rooms = slices.DeleteFunc(l.rooms, func(other *room) bool { return other == r })
	}
}

// Rooms lists the public rooms, oldest first.
func (l *Lobby) Rooms() []Listing {
	return slices.DeleteFunc(l.AllRooms(), func(listing Listing) bool { return listing.Unlisted })
}

// AllRooms is Rooms with the unlisted ones, for the host.
func (l *Lobby) AllRooms() (listings []Listing) {
	for _, r := range l.openRooms() {
		listings = append(listings, r.listing())
	}
	return listings
}

func (l *Lobby) openRooms() []*room {
	l.mu.Lock()
	rooms := slices.Clone(l.rooms)
	l.mu.Unlock()
	return slices.DeleteFunc(rooms, (*room).broken)
}

// ChangeArena ends the round in the deathmatch room of a name, or without one in every public room,
// and has an arena played next. It returns how many rooms that was.
func (l *Lobby) ChangeArena(name string, arena episode.Position) (changed int) {
	for _, r := range l.openRooms() {
		if r.mode == game.Deathmatch && (strings.EqualFold(r.name, name) || name == "" && isPublic(r.name)) {
			r.changeArena(arena)
			changed++
		}
	}
	return changed
}
