package native

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"cellblock/level/texture"
)

func TestTheManualNamesEveryKeyThingAndMaterial(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/levels.md")
	if err != nil {
		t.Fatal(err)
	}
	keys := slices.Collect(maps.Keys(new(reader).entryKeys(new(entry))))
	for _, name := range slices.Concat(topKeys, keys, Things(), texture.BuiltinNames()) {
		if !slices.ContainsFunc([]string{"`%s`", "`[%s]`", "%s = "}, func(form string) bool { return bytes.Contains(manual, fmt.Appendf(nil, form, name)) }) {
			t.Errorf("docs/levels.md does not mention %s", name)
		}
	}
}
