package media

import (
	"cellblock/internal/sound"
	"cellblock/level/format/wad"
)

// Sounds has a stack's sounds, by their lumps' names without the leading DS.
func Sounds(stack *wad.Stack) sound.Bank {
	return sound.Cached(func(name string) *sound.Clip {
		// A sound that cannot be read is no reason to stop the game.
		samples, rate, _ := stack.Sound("DS" + name)
		if len(samples) == 0 {
			return nil
		}
		clip := &sound.Clip{Samples: make([]float32, len(samples)), Rate: rate}
		for i, sample := range samples {
			clip.Samples[i] = (float32(sample) - 128) / 160 // as loud as our own
		}
		return clip
	})
}
