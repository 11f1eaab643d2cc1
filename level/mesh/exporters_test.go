package mesh

import (
	"math"
	"slices"
	"strings"
	"testing"

	"cellblock/level/source"
)

func mustParse(t *testing.T, text string) *Model {
	t.Helper()
	m, err := parse(source.File{Path: "a.obj", Text: text})
	if err != nil || m.Warnings != nil {
		t.Fatal(m, err)
	}
	return m
}

func TestNormalsThatAreNoNumbersAndDecimalCommas(t *testing.T) {
	const points = "v 0 0 0\nv 1.5 0 0\nv 0 2.5 0\n"
	want := mustParse(t, points+"f 1 2 3")
	for _, text := range []string{
		strings.ReplaceAll(points, ".", ",") + "f 1 2 3",
		points + "vn -1.#IND00 -1.#IND00 1.#QNAN0\nf 1//1 2//1 3//1",
		points + "vn nan -nan(ind) inf\nvn 0 0 1\nf 1//2 2//1 3//1",
	} {
		if got := mustParse(t, text); !slices.Equal(got.Vertices, want.Vertices) {
			t.Errorf("%q has %v, want %v", text, got.Vertices, want.Vertices)
		}
	}
}

func TestTinkercadModelsStandUp(t *testing.T) {
	m := mustParse(t, "# Object Export From Tinkercad Server 2015\nv 0 0 0\nv 1 2 0\nv 0 0 30\nf 1 2 3")
	for zUp, want := range map[bool]float64{true: 30, false: 2} {
		if _, high := m.WithZUp(zUp).Bounds(); !m.ZUp || math.Abs(high.Z-want) > 1e-9 {
			t.Errorf("with z up %v, its top is at %g", zUp, high.Z)
		}
	}
}
