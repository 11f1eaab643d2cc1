package sounds_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"cellblock/internal/content/prison"
	"cellblock/internal/content/prison/sounds"
)

func TestEverySoundOfTheRulesHasARecipe(t *testing.T) {
	cast := prison.Cast()
	names := slices.Collect(maps.Values(cast.Sounds))
	for kind, def := range cast.Actors {
		names = slices.Concat(names, def.WakeSounds, def.DeathSounds)
		if def.Enemy {
			names = append(names, string(kind)+"-attack")
		}
		for _, steps := range def.States {
			for _, step := range steps {
				names = append(names, step.Sound)
			}
		}
	}
	for _, def := range cast.Props {
		if def.Pickup != nil {
			names = append(names, def.Pickup.Sound)
		}
	}
	for _, def := range cast.Effects {
		names = append(names, def.Sound)
	}
	for _, def := range cast.Weapons {
		names = append(names, def.Shot.Sound, def.Shot.HitSound)
	}
	for _, name := range names {
		if name != "" && !cast.Clips.Has(name) {
			t.Errorf("there is no sound %q", name)
		}
	}
}

func TestEachSoundIsHeardSoonAndEndsWithoutAClick(t *testing.T) {
	for name, recipe := range sounds.Recipes() {
		clip := recipe.Clip()
		peak, onset := 0.0, -1
		for i, sample := range clip.Samples {
			peak = max(peak, math.Abs(float64(sample)))
			if onset < 0 && peak > 0.02 {
				onset = i
			}
		}
		if !(peak > 0.25 && peak <= 1) || onset > clip.Rate/20 || clip.Samples[len(clip.Samples)-1] != 0 {
			t.Errorf("%s peaks at %.2f, is first heard after %d samples, and ends on %g", name, peak, onset, clip.Samples[len(clip.Samples)-1])
		}
	}
}
