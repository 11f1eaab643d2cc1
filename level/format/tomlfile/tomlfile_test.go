package tomlfile

import (
	"errors"
	"fmt"
	"strings"
	"testing"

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
		_, err := Parse(source.File{Text: text})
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
