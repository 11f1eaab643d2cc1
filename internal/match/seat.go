package match

import (
	"time"

	"golang.org/x/time/rate"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/share"
	"cellblock/level/geom"
)

// A Seat is one player's handle on a match. It is safe for concurrent use.
type Seat struct {
	person
	match     *match
	pilot     Pilot
	bot       bool
	account   *share.Account
	ticks     *share.Worker // for the room's ticker alone
	scored    func(Result)
	said      func(room, text string) error
	chatLimit *rate.Limiter

	// These are under the match's lock.
	slot     int // game.Nobody after leaving, and for a watcher
	watching bool
	followed *Seat // by a watcher
	before   viewpoint
	viewed   int // the tick of the last View
	viewedAt time.Time
	delay    time.Duration
	reported Result // before they left this round and came back
}

// awayAfter is how long a player may draw no frame before their link counts as lost.
const awayAfter = 3 * time.Second

func (s *Seat) away() bool {
	return s.match.room != nil && !s.viewedAt.IsZero() && s.match.clock.Sub(s.viewedAt) > awayAfter
}

// A Snapshot is one consistent moment of a match. View reuses its memory.
type Snapshot struct {
	game.State     // with the level
	Self       int // the viewer's slot, or that of whom they follow
	// Eye and Angle are the viewer's, smoothed between the last two ticks.
	Eye   geom.Vec3
	Angle float64

	Phase    Phase
	Round    int              // changes whenever a new game begins
	Wait     time.Duration    // what is left of Between or Finished
	Room     string           // empty when playing alone
	Progress episode.Progress // of a room; at Finished, its totals include the last level
	Members  []Member         // by slot
	Chat     []Line           // the last few, oldest first
}

// Player is the viewer.
func (s *Snapshot) Player() *game.Player { return &s.Players[s.Self] }

// A Member is what the match knows of a slot, beyond what the game does.
type Member struct {
	Bot   bool
	Away  bool // their link has stalled
	Delay time.Duration
}

// View advances the match to now and copies it into dst. Once dst has grown, it does not allocate.
// Once the phase is Closed it sets nothing else.
func (s *Seat) View(now time.Time, dst *Snapshot) {
	m := s.match
	m.mu.Lock()
	defer m.mu.Unlock()
	viewer := s.viewer()
	if viewer == nil || m.phase == Closed {
		dst.Phase = Closed
		return
	}
	m.advance(now)
	m.game.CopyTo(&dst.State)
	s.viewed, s.viewedAt = m.game.Now, now

	share := 1.0
	if !m.clock.IsZero() {
		share = min(max(float64(now.Sub(m.clock))/float64(tickLength), 0), 1)
	}
	dst.Self = viewer.slot
	dst.Eye, dst.Angle = viewer.before.towards(viewpointOf(dst.Player()), share)
	dst.Phase, dst.Round, dst.Wait, dst.Room = m.phase, m.round, max(m.nextAt.Sub(now), 0), ""
	if m.room != nil {
		dst.Room, dst.Progress = m.room.name, m.progress
	}
	dst.Members = dst.Members[:0]
	for _, other := range m.seats {
		var member Member
		if other != nil {
			member = Member{other.bot, other.away(), other.delay}
		}
		dst.Members = append(dst.Members, member)
	}
	dst.Chat = append(dst.Chat[:0], m.chat...)
}

// SetDelay gives the round trip of the player's link, so that their shots are judged against what
// they were seeing.
func (s *Seat) SetDelay(roundTrip time.Duration) {
	s.match.mu.Lock()
	defer s.match.mu.Unlock()
	s.delay = max(roundTrip, 0)
}

// Pause stops or restarts the clock of a solo match or of a local room. A room on a server goes on.
func (s *Seat) Pause(paused bool) {
	m := s.match
	m.mu.Lock()
	defer m.mu.Unlock()
	if paused == m.paused || m.room != nil && !m.room.lobby.config.Local {
		return
	}
	m.paused, m.clock = paused, time.Time{}
	if s.slot != game.Nobody {
		s.before = viewpointOf(&m.game.Players[s.slot])
	}
}

// Game lends out the game between two ticks, as for saving it.
func (s *Seat) Game(use func(*game.Game)) {
	s.match.mu.Lock()
	defer s.match.mu.Unlock()
	use(s.match.game)
}

// Leave gives up a place in a room. It may be called again, and for a solo match does nothing.
func (s *Seat) Leave() {
	if room := s.match.room; room != nil {
		room.lobby.leave(room, s)
	}
}

func (s *Seat) command() game.Command {
	command := s.pilot.Command(s.match.clock)
	if s.away() {
		return game.Command{} // or keys that were down would spend all their ammunition
	}
	if s.viewed != 0 {
		// What is on the player's screen was drawn one round trip before their key arrives.
		command.Seen = max(s.viewed-int((s.delay+tickLength/2)/tickLength), s.match.game.Now-game.MaxLag, 1)
	}
	return command
}

type viewpoint struct {
	eye   geom.Vec3
	angle float64
	alive bool
}

func viewpointOf(p *game.Player) viewpoint { return viewpoint{p.EyeAt(), p.Facing, p.Alive()} }

func (from viewpoint) towards(to viewpoint, share float64) (eye geom.Vec3, angle float64) {
	if to.alive && !from.alive { // a respawn is a cut, not a flight
		return to.eye, to.angle
	}
	turned := geom.Turn(from.angle, to.angle)
	return from.eye.Lerp(to.eye, share), to.angle - turned*(1-share)
}
