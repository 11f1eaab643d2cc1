package prison_test

import (
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/level"
	"cellblock/level/format/native"
)

func TestLevelFilesNameExactlyWhatTheCastHas(t *testing.T) {
	cast, names := prison.Cast(), native.Things()
	for _, name := range names {
		if cast.Actors[level.Kind(name)] == nil && cast.Props[level.Kind(name)] == nil {
			t.Errorf("the cast has no %s", name)
		}
	}
	if len(names) != len(cast.Actors)+len(cast.Props) {
		t.Errorf("files can name %d things, but the cast has %d", len(names), len(cast.Actors)+len(cast.Props))
	}
}
