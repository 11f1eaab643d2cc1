package raycaster

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"cellblock/internal/reuse"
	"cellblock/level/texture"
)

// group is how many columns go together: the first is always shaded, and the others may be blended
// from their neighbours. See blendBetween.
const group = 4

// leastShared is the fewest pixels in a picture for which a second goroutine repays its waking.
const leastShared = 60_000

// A strip is a range of columns, with all the memory that one goroutine needs to draw them.
type strip struct {
	*Renderer
	first, end int             // first is a multiple of group
	texels     []texture.Lanes // of the column in hand
	edges      []edge
	panes      []pane

	task  func(*strip)
	run   func() // is work; kept, so that starting a goroutine allocates nothing
	fault string // a panic in the task, with its stack
}

// strips are a picture's columns, shared out.
type strips struct {
	all  []*strip
	done sync.WaitGroup
}

// divide shares the picture's columns among the workers.
func (r *Renderer) divide() {
	count := 1
	if r.width*r.height >= leastShared {
		count = max(min(r.Workers, r.width/(4*group)), 1)
	}
	r.strips.all = reuse.Sized(r.strips.all, count)
	for i, s := range r.strips.all {
		if s == nil {
			s = new(strip)
			s.run = s.work
			r.strips.all[i] = s
		}
		s.Renderer, s.first, s.end = r, r.width*i/count/group*group, r.width*(i+1)/count/group*group
		if i == count-1 {
			s.end = r.width
		}
		s.texels = reuse.Sized(s.texels, r.height)
		s.edges, s.panes = slices.Grow(s.edges[:0], 8*(s.end-s.first)), slices.Grow(s.panes[:0], 4*(s.end-s.first))
	}
}

// each does a task for every strip, the first on this goroutine, and waits for them all.
func (s *strips) each(task func(*strip)) {
	for _, other := range s.all[1:] {
		other.task = task
		s.done.Add(1)
		go other.run()
	}
	task(s.all[0])
	s.done.Wait()
	for _, other := range s.all[1:] {
		if other.fault != "" {
			panic(other.fault)
		}
	}
}

// work does the task. A panic is left for each to raise, on a goroutine that can restore the terminal.
func (s *strip) work() {
	defer func() {
		s.fault = ""
		if cause := recover(); cause != nil {
			s.fault = fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
		}
		s.strips.done.Done()
	}()
	s.task(s)
}

// castRest casts all of the strip's columns but the first, each after the two that it lies between.
// The next strip's first column must have been cast.
func (s *strip) castRest() {
	for x := s.first; x < s.end; x += group {
		if x+group < s.end {
			s.cast(x+group, 0)
		}
		for gap := group / 2; gap > 0; gap /= 2 {
			for between := x + gap; between < min(x+group, s.end); between += 2 * gap {
				if s.Exact || between+gap >= s.width || s.tolerance(gap) < leastTolerance {
					s.cast(between, 0)
				} else {
					s.cast(between, gap)
				}
			}
		}
	}
}

// finish draws the panes that are left, and copies the columns into the picture's rows.
func (s *strip) finish() {
	width, height, pixels := s.width, s.height, s.picture.Pixels
	for x := s.first; x < s.end; x += group {
		end := min(x+group, s.end)
		for column := x; column < end; column++ {
			s.drawPanes(column, 0)
		}
		if end-x < group {
			for i, color := range s.colors[x*height : end*height] {
				pixels[i%height*width+x+i/height] = color
			}
			break
		}
		a := s.colors[x*height:][:height]
		b, c, d := s.colors[(x+1)*height:][:len(a)], s.colors[(x+2)*height:][:len(a)], s.colors[(x+3)*height:][:len(a)]
		for y := range a {
			row := pixels[y*width+x:][:group]
			row[0], row[1], row[2], row[3] = a[y], b[y], c[y], d[y]
		}
	}
}
