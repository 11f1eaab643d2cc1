package term

import (
	"cmp"
	"time"
)

// Bytes a cell in each frame of a moving picture.
const (
	fineBytes   = 3.0  // with this much to spend, more frames do more good than more detail
	fairBytes   = 2.2  // and with less than this they no longer do
	coarseBytes = 0.65 // with less than this, the frame rate has to give way
)

const (
	steadyInterval  = time.Second / 30
	longestInterval = time.Second / 8
	restInterval    = time.Second / 4 // between looks at a picture that has long been still

	beatSlots = 8 // places for a beat within the shortest interval

	linkShare = 0.88  // of the measured rate is used; the rest lets any queue drain
	blindRate = 375e3 // bytes a second, on a link that cannot be measured
	// maxInFlight bounds the bytes on their way, which all have to arrive before anything newer
	// can if the link suddenly slows.
	maxInFlight = 200e3

	greetingWait = 20 * time.Millisecond // for the first answer, before the first frame
	muteWait     = time.Second           // for the first answer, before the terminal counts as mute
	pingInterval = 250 * time.Millisecond
	// pingLead keeps a ping out of its frame's packet, where it would take as long as the frame.
	pingLead    = 2 * time.Millisecond
	overdueWait = 40 * time.Millisecond // for an answer, beyond the time that it should take
	lostWait    = time.Second           // for an overdue answer, before asking if it was lost
)

// A pacer decides when the next frame is sent and how large it may be. It has no clock and does no
// I/O: it is told what was sent and what was answered, and when.
type pacer struct {
	link   gauge
	ration ration

	cells    int           // in a frame
	shortest time.Duration // between frames
	limit    float64       // bytes a second, if set by hand
	general  bool          // the limit is a server's, and says nothing of this player's link
	hidden   bool          // answers come from this side of the link

	interval time.Duration // between frames, at present
	greeted  time.Time
	beat     time.Time // when the last frame was due
	backlog  float64   // bytes that the link had yet to carry at that beat
	changed  time.Time // when the picture last changed, or had reason to
	moving   bool      // the last frame was not empty
	pinged   time.Time
}

// newPacer starts at the moment when the first question is sent.
func newPacer(now time.Time) pacer {
	p := pacer{link: newGauge(), interval: steadyInterval, greeted: now, changed: now}
	p.asked(now, askAttributes)
	return p
}

func (p *pacer) mute(now time.Time) bool { return !p.link.heard && now.Sub(p.greeted) > muteWait }

// rate is the bytes a second to send.
func (p *pacer) rate(now time.Time) float64 {
	rate := min(linkShare*p.link.rate, maxInFlight/max(p.link.trip, time.Millisecond).Seconds())
	switch {
	case p.mute(now) && p.general:
		return min(cmp.Or(p.limit, blindRate), blindRate)
	case p.mute(now):
		return cmp.Or(p.limit, blindRate)
	case p.limit > 0:
		return min(rate, p.limit)
	case p.hidden:
		return min(rate, blindRate)
	}
	return rate
}

// next returns when the next frame is due. While held is true it must wait for an answer instead.
func (p *pacer) next(now time.Time) (due time.Time, held bool) {
	if !p.link.heard && p.beat.IsZero() {
		return p.greeted.Add(greetingWait), false
	}
	still := p.beat.Sub(p.changed)
	due = p.beat.Add(max(p.interval, min(still/10, restInterval), seconds(p.backlog/p.rate(now))-p.interval/2))
	if p.ration.short {
		due = due.Add(restInterval - p.interval)
	}
	if apart := p.pinged.Add(pingLead); apart.After(due) {
		due = apart
	}
	oldest := p.link.oldest(askAttributes)
	if !p.link.heard || oldest < 0 {
		return due, false
	}
	patience := p.link.trip + p.interval + overdueWait + 2*p.link.spare
	return due, now.Sub(p.link.flights[oldest].sent) > patience || len(p.link.flights) >= maxFlights-3
}

// wake says that the picture may be about to change, which ends a rest.
func (p *pacer) wake(now time.Time) { p.changed, p.ration.lively, p.ration.short = now, now, false }

// begin starts a frame that is due, and returns its budget in bytes.
func (p *pacer) begin(now time.Time) int {
	p.keepBeat(now)
	rate := p.rate(now)
	p.interval = p.chooseInterval(rate / float64(p.cells))
	share := rate * p.interval.Seconds()
	return max(int(share-min(p.backlog, share/2)), 1)
}

// rationed is what is left of a frame's budget if only scenery moves in it.
func (p *pacer) rationed(now time.Time, quiet bool, budget int) int {
	return p.ration.allow(now, quiet, budget, min(p.rate(now), fineBytes*float64(p.cells)/p.shortest.Seconds()))
}

// keepBeat keeps frames evenly spaced although each starts a little late. A server's beats fall on
// one grid, so that it wakes once for several players' frames.
func (p *pacer) keepBeat(now time.Time) {
	last := p.beat
	p.beat = last.Add(p.interval)
	if now.Sub(p.beat) > p.interval/2 {
		p.beat = now
		if p.general {
			p.beat = now.Add(-time.Duration(now.UnixNano()) % (p.shortest / beatSlots))
		}
	}
	p.backlog = max(p.backlog-p.rate(now)*p.beat.Sub(last).Seconds(), 0)
}

// chooseInterval takes the bytes a second that there are for each cell.
func (p *pacer) chooseInterval(perCell float64) time.Duration {
	enough := fineBytes
	if p.interval < steadyInterval {
		enough = fairBytes
	}
	if perCell*p.shortest.Seconds() >= enough {
		return p.shortest
	}
	return max(min(seconds(coarseBytes/perCell), longestInterval), steadyInterval, p.shortest)
}

// sent ends a frame, which is empty if nothing had changed. It says whether a question must follow.
func (p *pacer) sent(now time.Time, bytes int) (ask bool) {
	p.moving = bytes > 0
	if !p.moving {
		return false
	}
	p.changed = now
	p.backlog += float64(bytes)
	if p.mute(now) || len(p.link.flights) >= maxFlights {
		return false
	}
	p.link.flights = append(p.link.flights, flight{askAttributes, now, bytes, p.interval})
	return true
}

// ping says whether to send askStatus now, and put off for a moment the frame that is due.
// The link is at its emptiest then, so the answer gives the round trip.
func (p *pacer) ping(now time.Time) bool {
	wait := pingInterval
	if now.Sub(p.greeted) < time.Second {
		wait /= 4 // the link is still far from full, and the round trip is still in doubt
	}
	return p.link.heard && p.moving && p.pingAfter(now, wait)
}

// pingWhileHeld says whether to send askStatus now, while frames are held. If the answer that they wait for
// was lost, this one's will show it.
func (p *pacer) pingWhileHeld(now time.Time) bool { return p.pingAfter(now, p.link.trip+lostWait) }

func (p *pacer) pingAfter(now time.Time, wait time.Duration) bool {
	if now.Sub(p.pinged) < wait || len(p.link.flights) >= maxFlights-1 {
		return false
	}
	p.pinged = now
	p.asked(now, askStatus)
	return true
}

// asked notes a question that was sent by itself.
func (p *pacer) asked(now time.Time, q question) {
	p.link.flights = append(p.link.flights, flight{question: q, sent: now})
}

// owed says whether answers are still to come.
func (p *pacer) owed(now time.Time) bool {
	return p.link.oldest(askAttributes) >= 0 && !p.mute(now)
}
