package term

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const milli = time.Millisecond

// A simulation runs a pacer on a made-up clock, against a link with an endless queue.
type simulation struct {
	speed  Bandwidth
	trip   time.Duration
	jitter time.Duration // the most by which an answer is late
	mute   bool
	lose   int // how many of the next answers vanish
	need   int // bytes that make a frame exact

	pacer   pacer
	random  *rand.Rand
	now     time.Time
	busy    time.Time // when the link has sent all that it was given
	answers []answer
}

func simulate(cols, rows int, speed Bandwidth, trip time.Duration) *simulation {
	s := &simulation{speed: speed, trip: trip, need: 14 * cols * rows, random: rand.New(rand.NewPCG(1, 2)), now: time.Unix(1e9, 0)}
	s.pacer = newPacer(s.now)
	s.pacer.cells, s.pacer.shortest = cols*rows, time.Second/60
	s.carry(150)
	s.ask(askAttributes)
	return s
}

// carry returns how long the bytes spend queued and in transmission.
func (s *simulation) carry(bytes int) time.Duration {
	if s.busy.Before(s.now) {
		s.busy = s.now
	}
	s.busy = s.busy.Add(seconds(float64(bytes) / s.speed.BytesPerSecond()))
	return s.busy.Sub(s.now)
}

func (s *simulation) ask(q question) {
	s.carry(3)
	if s.lose > 0 {
		s.lose--
		return
	}
	at := s.busy.Add(s.trip + time.Duration(s.random.Float64()*float64(s.jitter)))
	if n := len(s.answers); n > 0 && at.Before(s.answers[n-1].at) {
		at = s.answers[n-1].at
	}
	s.answers = append(s.answers, answer{q, at})
}

// An outcome describes a stretch of a simulation.
type outcome struct {
	fps      float64
	used     Bandwidth
	lag, gap time.Duration // 95th percentiles
}

func (o outcome) String() string {
	return fmt.Sprintf("%.1f fps, %.2f Mbit/s, lag %v, gap %v", o.fps, o.used/Mbit, o.lag.Round(milli), o.gap.Round(milli))
}

func (s *simulation) run(length time.Duration) outcome {
	lags, gaps, total, last := []time.Duration{0}, []time.Duration{0}, 0, s.now
	for end := s.now.Add(length); s.now.Before(end); s.now = s.now.Add(milli / 2) {
		for ; !s.mute && len(s.answers) > 0 && !s.answers[0].at.After(s.now); s.answers = s.answers[1:] {
			s.pacer.link.answered(s.answers[0])
		}
		due, held := s.pacer.next(s.now)
		if held && s.pacer.pingWhileHeld(s.now) {
			s.ask(askStatus)
		}
		if held || due.After(s.now) {
			continue
		}
		if s.pacer.ping(s.now) {
			s.ask(askStatus)
			continue
		}
		bytes := min(int(float64(s.pacer.begin(s.now))*(0.85+0.25*s.random.Float64())), s.need)
		lags, gaps = append(lags, s.carry(bytes)), append(gaps, s.now.Sub(last))
		total, last = total+bytes, s.now
		if n := len(s.answers); n > 0 && s.now.Sub(s.pacer.pinged) < milli {
			s.answers[n-1].at = s.answers[n-1].at.Add(lags[len(lags)-1]) // they share a packet
		}
		if s.pacer.sent(s.now, bytes) {
			s.ask(askAttributes)
		}
	}
	slices.Sort(lags)
	slices.Sort(gaps)
	frames := len(lags) - 1
	return outcome{float64(frames) / length.Seconds(), Bandwidth(8 * float64(total) / length.Seconds()), lags[frames*95/100], gaps[frames*95/100]}
}

func (o outcome) expect(t *testing.T, fps float64, used Bandwidth, lag time.Duration) {
	t.Helper()
	t.Log(o)
	if o.fps < fps || o.used < used || o.lag > lag {
		t.Errorf("got %v; want at least %v fps and %v, and a lag of %v at most", o, fps, used, lag)
	}
}

func TestPacerFillsALinkWithoutQueueing(t *testing.T) {
	for _, c := range []struct {
		cols, rows int
		speed      Bandwidth
		trip       time.Duration
		fps        float64
		lag        time.Duration
	}{
		{160, 50, 6 * Mbit, 80 * milli, 29, 50 * milli},
		{80, 24, 1 * Mbit, 100 * milli, 29, 50 * milli},
		{160, 50, 1 * Mbit, 100 * milli, 17, 75 * milli},
		{160, 50, 1 * Mbit, 0, 17, 75 * milli},
		{160, 50, 20 * Mbit, 20 * milli, 58, 35 * milli},
		{80, 24, 200 * Kbit, 300 * milli, 13, 100 * milli},
		{80, 24, 2 * Mbit, 600 * milli, 29, 50 * milli},
		{400, 120, 1 * Mbit, 50 * milli, 7.5, 150 * milli},
	} {
		for _, jitter := range []time.Duration{0, 20 * milli, 50 * milli} {
			t.Run(fmt.Sprint(c.cols, "x", c.rows, " ", c.speed, " ", c.trip, " jitter ", jitter), func(t *testing.T) {
				s := simulate(c.cols, c.rows, c.speed, c.trip)
				s.jitter = jitter
				s.run(time.Second + 2*c.trip)
				if jitter <= 20*milli {
					s.run(20*time.Second).expect(t, c.fps, 0.6*c.speed, c.lag)
				} else {
					s.run(20*time.Second).expect(t, min(c.fps, 30)*0.8, 0.5*c.speed, c.lag+2*jitter)
				}
			})
		}
	}
}

func TestPacerFindsTheRateWithinASecond(t *testing.T) {
	for _, speed := range []Bandwidth{800 * Kbit, 6 * Mbit, 15 * Mbit} {
		s := simulate(160, 50, speed, 80*milli)
		s.run(time.Second)
		s.run(300*milli).expect(t, 8, 0.6*speed, 150*milli)
	}
}

func TestPacerSendsExactFramesEvenlyOnAFastLink(t *testing.T) {
	s := simulate(160, 50, Gbit, milli/5)
	s.run(200 * milli)
	got := s.run(5 * time.Second)
	got.expect(t, 59.5, Bandwidth(59.5*8*float64(s.need)), 5*milli)
	if got.fps > 60.5 || got.gap > 18*milli+pingLead {
		t.Errorf("got %v; want an even 60 fps", got)
	}
}

func TestPacerFollowsAChangingLink(t *testing.T) {
	for _, trip := range []time.Duration{0, 20 * milli, 40 * milli, 80 * milli, 150 * milli} {
		t.Run(trip.String(), func(t *testing.T) {
			s := simulate(160, 50, 50*Mbit, trip)
			s.jitter = 10 * milli
			s.run(3 * time.Second)
			s.speed = 2 * Mbit
			s.run(2 * time.Second)
			s.run(3*time.Second).expect(t, 26, 1.3*Mbit, 150*milli)
			s.speed = 8 * Mbit
			s.run(time.Second)
			s.run(time.Second).expect(t, 29, 5.5*Mbit, 50*milli)
			s.trip += 100 * milli
			s.run(4 * time.Second)
			s.run(time.Second).expect(t, 29, 4.5*Mbit, 50*milli)
		})
	}
}

func TestPacerRemembersTheRateThroughAQuietSpell(t *testing.T) {
	for _, quiet := range []int{0, 60, 2000} {
		s := simulate(160, 50, 6*Mbit, 80*milli)
		s.jitter = 20 * milli
		s.run(2 * time.Second)
		busy := s.need
		s.need = quiet
		s.run(10 * time.Second)
		s.need = busy
		s.pacer.wake(s.now)
		s.run(300*milli).expect(t, 26, 3.5*Mbit, 70*milli)
	}
}

func TestPacerIsNotHeldUpByOneHugeFrameOnAFastLink(t *testing.T) {
	s := simulate(160, 50, Gbit, 30*milli)
	s.pacer.begin(s.now)
	s.carry(300e3)
	if s.pacer.sent(s.now, 300e3) {
		s.ask(askAttributes)
	}
	s.run(300*milli).expect(t, 30, 5*Mbit, 5*milli)
}

func TestPacerRestsAndWakes(t *testing.T) {
	s := simulate(160, 50, 6*Mbit, 80*milli)
	s.run(time.Second)
	s.need = 0
	s.run(3 * time.Second)
	if got := s.run(5 * time.Second); got.fps < 3.8 || got.fps > 4.2 || len(s.answers) > 0 {
		t.Errorf("at rest got %v with %d questions on their way; want 4 looks a second and silence", got, len(s.answers))
	}
	s.now = s.pacer.beat.Add(100 * milli)
	s.pacer.wake(s.now)
	if due, held := s.pacer.next(s.now); held || due.After(s.now) {
		t.Errorf("after input the frame is due in %v, held %v; want it at once", due.Sub(s.now), held)
	}
}

func TestPacerStopsForAStallAndRecovers(t *testing.T) {
	s := simulate(160, 50, 6*Mbit, 80*milli)
	s.run(2 * time.Second)
	s.busy = s.now.Add(5 * time.Second)
	if got := s.run(5 * time.Second); got.fps*5 > 7 {
		t.Errorf("sent %.0f frames into a stalled link", got.fps*5)
	}
	s.run(1500 * milli)
	s.run(time.Second).expect(t, 29, 4*Mbit, 50*milli)
}

func TestPacerSurvivesLostAnswers(t *testing.T) {
	for _, lost := range []int{1, 2, 3, 5, 12} {
		s := simulate(160, 50, 6*Mbit, 80*milli)
		s.run(2 * time.Second)
		s.lose = lost
		s.run(15 * time.Second)
		s.run(time.Second).expect(t, 29, 4*Mbit, 50*milli)
	}
}

func TestPacerKeepsToALimit(t *testing.T) {
	for _, c := range []struct {
		name                  string
		limit, want           Bandwidth
		mute, hidden, general bool
	}{
		{name: "by hand", limit: 3.7 * Mbit, want: 3.7 * Mbit},
		{name: "mute", mute: true, want: 3 * Mbit},
		{name: "mute, by hand", mute: true, limit: 10 * Mbit, want: 10 * Mbit},
		{name: "mute, on a server", mute: true, general: true, limit: 8 * Mbit, want: 3 * Mbit},
		{name: "behind a multiplexer", hidden: true, want: 3 * Mbit},
		{name: "behind a multiplexer, by hand", hidden: true, limit: 10 * Mbit, want: 10 * Mbit},
	} {
		s := simulate(160, 50, Gbit, milli)
		s.mute, s.pacer.hidden, s.pacer.limit = c.mute, c.hidden, c.limit.BytesPerSecond()
		s.pacer.general = c.general
		s.run(2 * time.Second)
		if got := s.run(10 * time.Second); got.used > c.want || got.used < 0.9*c.want || got.fps < 29 {
			t.Errorf("%s: got %v; want 30 fps at just under %v", c.name, got, c.want)
		}
	}
}

func TestAServersFramesFallDueTogether(t *testing.T) {
	const interval = time.Second / 30
	start, moments := time.Unix(1e9, 0), map[time.Time]bool{}
	for player := range 100 {
		now := start.Add(time.Duration(player) * interval / 100)
		p := newPacer(now)
		p.cells, p.shortest, p.general = 80*24, interval, true
		p.begin(now)
		due, _ := p.next(now)
		moments[due] = true
	}
	if len(moments) > beatSlots+1 {
		t.Errorf("100 players' frames are due at %d different moments", len(moments))
	}
}
