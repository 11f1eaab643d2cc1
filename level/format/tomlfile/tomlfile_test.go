package tomlfile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"cellblock/level/source"
)

const sample = `A title
a = [1,
  [2], { b = "x" }]
[[t]]
[t.u]
c = true
[[t]]
d.e = 1979-05-27
`

func describe(v *Value) string {
	text := fmt.Sprintf("%s@%d", v.Key, v.Line)
	for _, item := range v.Items {
		text += "(" + describe(item) + ")"
	}
	return text
}

func TestValuesKnowTheirLines(t *testing.T) {
	d, err := Parse(source.File{Text: sample})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := describe(d.Root), "@1(a@2(a@2)(a@2(a@3))(a@3(b@3)))(t@4(t@4(u@5(c@6)))(t@7(d@8(e@8))))"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyNearNamesAreOffered(t *testing.T) {
	choices := []string{"reach", "height", "floor-material", "sky", "key"}
	for name, want := range map[string]string{"health": "", "heigth": "height", "flor-materal": "floor-material", "ky": "", "keys": "key"} {
		if got := nearest(name, choices); got != want {
			t.Errorf("%s gets %q, want %q", name, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := parse(source.File{Text: text}, 2)
		if _, placed := errors.AsType[*source.Error](err); err != nil && !placed {
			t.Errorf("%v has no place", err)
		}
	})
}

func TestAsManyValuesAsVersion1AllowedAreRead(t *testing.T) {
	list := func(count int) source.File { return source.File{Text: "a = [" + strings.Repeat("0,", count) + "]"} }
	if _, err := Parse(list(199_000)); err != nil {
		t.Error(err)
	}
	if _, err := Parse(list(201_000)); err == nil || !strings.Contains(err.Error(), "limit of 200000 values") {
		t.Errorf("got %v", err)
	}
}

func TestPiecesDecodeAsTheWholeDoes(t *testing.T) {
	lines := strings.Fields(`[a] [b] [a.b] [a.b.c] [a.c] [[a]] [[a.b]] a=1 b=2 c=3 d=4 a.b=5 a.c=6 b.c=7 b.c.d=8 a={} b={c=1} c=[{a=1}] e=1x`)
	random, valid := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		text := "z=0\n"
		for range 1 + random.IntN(6) {
			text += lines[random.IntN(len(lines))] + "\n"
		}
		var want map[string]untyped
		wantErr := toml.Unmarshal([]byte(text), &want)
		got, err := parse(source.File{Text: text}, 1+random.IntN(3))
		if (err == nil) != (wantErr == nil) {
			t.Fatalf("%sgives %v, but as a whole %v", text, err, wantErr)
		}
		if err != nil {
			continue
		}
		valid++
		if whole, _ := parse(source.File{Text: text}, maxValues); !reflect.DeepEqual(got.Root, whole.Root) {
			t.Fatalf("%sgives other values in pieces", text)
		}
	}
	if valid < 2000 {
		t.Errorf("only %d files were valid", valid)
	}
}

func TestAnErrorInALaterPieceHasItsLine(t *testing.T) {
	if _, err := parse(source.File{Path: "f", Text: "[t]\na = 1\nb = 2\nc = 3\nd = 1979-13-01\n"}, 2); err == nil || !strings.HasPrefix(err.Error(), "f:5: ") {
		t.Error(err)
	}
}

func TestAVastKeyIsRefusedBeforeItIsParsed(t *testing.T) {
	file := source.File{Path: "t.toml", Text: "version = 1\n" + strings.Repeat("a.", 3_000_000) + "a = 1\n"}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := newIndex(file, maxValues)
	runtime.ReadMemStats(&after)
	if err == nil || !strings.Contains(err.Error(), ":2: the file is beyond the limit") || after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("%v, after allocating %d bytes", err, after.TotalAlloc-before.TotalAlloc)
	}
}
