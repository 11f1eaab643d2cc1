package paint

import (
	"slices"
	"testing"
	"time"
)

// follow runs a Detail for some seconds, and lists the scales that it goes through.
func follow(d *Detail, seconds int, adjust func(m *Means, frame, scale int)) (scales []int) {
	scale := 0
	for frame := range 30 * seconds {
		m := Means{Mode: fine, Cells: 8000, Budget: 25000, Interval: time.Second / 30}
		adjust(&m, frame, scale)
		scale = d.Scale(m)
		scales = append(scales, scale)
	}
	return slices.Compact(scales)
}

func TestDetailFollowsTheMeans(t *testing.T) {
	ample := func(*Means, int, int) {}
	for name, c := range map[string]struct {
		adjust func(m *Means, frame, scale int)
		want   []int
	}{
		"ample":            {ample, []int{4}},
		"half blocks":      {func(m *Means, _, _ int) { m.Mode = fullColor }, []int{1}},
		"sixteen colours":  {func(m *Means, _, _ int) { m.Mode.Color = Color16 }, []int{1}},
		"large window":     {func(m *Means, _, _ int) { m.Cells, m.Budget = 400*120, 0 }, []int{2}},
		"largest window":   {func(m *Means, _, _ int) { m.Cells, m.Budget = 640*200, 0 }, []int{1}},
		"busy server":      {func(m *Means, _, _ int) { m.Effort = LowEffort }, []int{1}},
		"slow link":        {func(m *Means, _, _ int) { m.Budget = 4000 }, []int{4, 2}},
		"slowest link":     {func(m *Means, _, _ int) { m.Budget = 1000 }, []int{4, 2, 1}},
		"slow, then rest":  {func(m *Means, i, _ int) { m.Budget, m.Calm = 1000, i > 200 }, []int{4, 2, 1, 4}},
		"jittery link":     {func(m *Means, i, _ int) { m.Budget = 4000 + i/5%2*8000 }, []int{4}},
		"link on the edge": {func(m *Means, i, _ int) { m.Budget = 6000 + i/90%2*1000 }, []int{4, 2}},
		"slow machine":     {func(m *Means, _, scale int) { m.Work = time.Duration(scale*scale) * 2500 * time.Microsecond }, []int{4, 2}},
		"a level loads":    {func(m *Means, i, _ int) { m.Work = time.Duration(i%100/99) * 2 * time.Second }, []int{4}},
	} {
		var d Detail
		if got := follow(&d, 20, c.adjust); !slices.Equal(got, c.want) {
			t.Errorf("%s: scales %v, want %v", name, got, c.want)
		}
		if got := follow(&d, 30, ample); got[len(got)-1] != 4 {
			t.Errorf("%s: afterwards, scales %v", name, got)
		}
	}
}

// A server that is busy only while it draws fine glyphs must not go on trying them.
func TestDetailTriesLessAndLessOften(t *testing.T) {
	scales := follow(new(Detail), 300, func(m *Means, _, scale int) {
		if scale > 1 {
			m.Effort = LowEffort
		}
	})
	if len(scales) > 14 {
		t.Errorf("%d changes in five minutes", len(scales))
	}
}

func TestAChangeOfScaleLeavesMostOfThePictureAlone(t *testing.T) {
	e, f, truth := NewEncoder(fine), NewFrame(80, 24), NewFrame(80, 24)
	truth.SetScale(4)
	pan(truth, truth.Bounds(), 1, 0, 0)
	f.SetScale(4)
	Blit(f, f.Bounds(), truth.Plane)
	e.Encode(nil, f, 0)
	for _, scale := range []int{2, 1, 4} {
		f.SetScale(scale)
		Blit(f, f.Bounds(), truth.Plane)
		if e.Encode(nil, f, 500); e.MeanSquaredError() > 200 {
			t.Errorf("at scale %d the screen is off by %.0f", scale, e.MeanSquaredError())
		}
	}
}
