package paint

import "time"

// Means are what there is to spend on a frame.
type Means struct {
	Mode     Mode
	Cells    int
	Budget   int // bytes; 0 is no limit
	Effort   Effort
	Interval time.Duration // between frames
	Work     time.Duration // that drawing and encoding the last frame took; 0 if it is not to count
	Calm     bool          // see Encoder.Calm
}

// A Detail chooses the Scale of each frame, so that no samples are drawn that the link cannot carry
// or the processor cannot afford. It is quick to give detail up and slow to try again, so that the
// picture does not flicker between two scales. The zero value is ready to use.
type Detail struct {
	mode    Mode
	link    limit
	machine limit
	load    float64       // the share of the time that frames have lately taken
	delay   time.Duration // before the machine is tried with more; it doubles at each failure
}

// A limit is a scale that moves one step when it has been too high or too low for long enough.
type limit struct {
	scale     int
	high, low time.Duration
}

const (
	finestScale = 4
	// The most cells for 4 by 8 and for 2 by 4 samples. Each is about half a million samples.
	mostCells4, mostCells2 = 18_000, 64_000
	// The bytes a cell below which they, and then 2 by 4, gain next to nothing in a moving picture.
	leastBytes4, leastBytes2 = 0.8, 0.2
	// Doubling the scale about trebles the load, so what passes for idle will not then be busy.
	busyLoad, idleLoad = 0.75, 0.22

	fallAfter, riseAfter, longestDelay = time.Second / 2, 2 * time.Second, 2 * time.Minute
)

// Scale is the scale for the next frame.
func (d *Detail) Scale(m Means) int {
	most := m.Mode.Scale()
	if d.link.scale == 0 || d.mode != m.Mode {
		*d = Detail{mode: m.Mode, link: limit{scale: most}, machine: limit{scale: most}, delay: riseAfter}
	}
	switch {
	case m.Cells > mostCells2:
		most = 1
	case m.Cells > mostCells4:
		most = min(most, 2)
	}
	d.machine.scale = min(d.machine.scale, most)
	d.followLink(m, most)
	d.followMachine(m, most)
	return min(d.link.scale, d.machine.scale)
}

func (d *Detail) followLink(m Means, most int) {
	if m.Calm || m.Budget == 0 {
		d.link = limit{scale: m.Mode.Scale()} // any link has time for a picture at rest
		return
	}
	const margin = 1.3
	worth := func(bytes float64) int {
		switch {
		case bytes >= leastBytes4*float64(m.Cells):
			return finestScale
		case bytes >= leastBytes2*float64(m.Cells):
			return 2
		}
		return 1
	}
	budget := float64(m.Budget)
	d.link.step(worth(budget) < d.link.scale, min(worth(budget/margin), most) > d.link.scale, m.Interval, riseAfter)
}

func (d *Detail) followMachine(m Means, most int) {
	before := d.machine.scale
	if m.Interval > 0 {
		// One long frame, as when a level loads, must not count for much.
		d.load += (min(m.Work.Seconds()/m.Interval.Seconds(), 1.5) - d.load) / 8
	}
	if m.Effort == LowEffort {
		d.machine = limit{scale: 1}
	} else {
		d.machine.step(d.load > busyLoad && before > 1, d.load < idleLoad && before < most, m.Interval, d.delay)
	}
	if d.machine.scale < before {
		d.delay = min(2*d.delay, longestDelay)
	}
}

func (l *limit) step(tooHigh, tooLow bool, elapsed, delay time.Duration) {
	switch {
	case tooHigh:
		l.high, l.low = l.high+elapsed, 0
	case tooLow:
		l.high, l.low = 0, l.low+elapsed
	default:
		l.high, l.low = 0, 0
	}
	if l.high >= fallAfter {
		*l = limit{scale: l.scale / 2}
	} else if l.low >= delay {
		*l = limit{scale: l.scale * 2}
	}
}

// Scale is the largest Frame.Scale that the mode has a use for.
func (m Mode) Scale() int {
	switch {
	case m.fine():
		return finestScale
	case m.Glyphs == ASCII:
		return 2
	}
	return 1
}
