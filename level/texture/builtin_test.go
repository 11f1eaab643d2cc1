package texture

import (
	"slices"
	"testing"
)

func TestBuiltinsAreSharedAndNamed(t *testing.T) {
	for _, name := range BuiltinNames() {
		m := Builtin(name)
		if m == nil || m.Name != name || m != Builtin(name) {
			t.Fatalf("Builtin(%q) = %v, want one shared material of that name", name, m)
		}
		if want := !slices.ContainsFunc(m.Level(0, 0).texels, func(c Color) bool { return c>>24 != 0xff }); m.Opaque != want {
			t.Errorf("%s: opaque is %v, want %v", name, m.Opaque, want)
		}
	}
	if m := Builtin("velvet"); m != nil {
		t.Errorf("an unknown name gave %v", m)
	}
}

func TestBuiltinsArePaintedAlikeEveryTime(t *testing.T) {
	for name, r := range recipes {
		if !slices.Equal(r.material(name).Level(0, 0).texels, Builtin(name).Level(0, 0).texels) {
			t.Errorf("%s came out differently", name)
		}
	}
}

// Light multiplies a material, so one that is too dark or too pale cannot be lit well.
func TestBuiltinsAreMidToned(t *testing.T) {
	for _, name := range BuiltinNames() {
		m := Builtin(name)
		r, g, b, _ := m.Average().Channels()
		if luma := (2*r + 5*g + b) / 8; m.Opaque && m.Glow == 0 && (luma < 70 || luma > 185) {
			t.Errorf("%s has a mean brightness of %d, want 70 to 185", name, luma)
		}
	}
}

func BenchmarkPaintEveryBuiltin(b *testing.B) {
	for b.Loop() {
		for name, r := range recipes {
			r.material(name).Prepare()
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(recipes)), "ms/material")
}
