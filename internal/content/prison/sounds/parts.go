package sounds

import (
	"slices"

	"cellblock/internal/sound/synth"
)

// The parts that recipes are made of. Frequencies are hertz and lengths are seconds.

func clean(peak float64, layers ...synth.Layer) synth.Recipe {
	return synth.Recipe{Peak: peak, Layers: layers}
}

func roomy(peak float64, layers ...synth.Layer) synth.Recipe {
	return synth.Recipe{Peak: peak, Echo: 0.55, Layers: layers}
}

func harsh(peak float64, layers ...synth.Layer) synth.Recipe {
	return synth.Recipe{Peak: peak, Drive: 2.5, Echo: 0.4, Layers: layers}
}

func with(r synth.Recipe, more ...synth.Layer) synth.Recipe {
	r.Layers = slices.Concat(r.Layers, more)
	return r
}

func after(seconds float64, l synth.Layer) synth.Layer {
	l.Start += seconds
	return l
}

func quieter(gain float64, l synth.Layer) synth.Layer {
	l.Gain *= gain
	return l
}

// gun is a crack, a body and a kick. A lower pitch is a larger bore.
func gun(peak, pitch, length float64) synth.Recipe {
	return harsh(peak, burst(9000, 3000, 0.025), burst(4200*pitch, 350*pitch, length), thump(190*pitch, length/2))
}

func blast(peak, length float64) synth.Recipe {
	return harsh(peak, burst(6000, 800, 0.1), quieter(2, burst(1500, 70, length)), thump(85, length/2))
}

func burst(from, to, length float64) synth.Layer {
	return synth.Layer{Wave: synth.Noise, Filter: synth.Glide{from, to}, Length: length, Gain: 1.4}
}

func thump(pitch, length float64) synth.Layer {
	return synth.Layer{Wave: synth.Sine, Pitch: synth.Glide{pitch, pitch / 3}, Length: length, Gain: 1}
}

func click(pitch float64) synth.Layer {
	return synth.Layer{Wave: synth.Noise, Filter: synth.Glide{pitch, pitch}, Resonance: 5, Length: 0.04, Gain: 1}
}

func clank(pitch float64) synth.Layer {
	return synth.Layer{Wave: synth.Noise, Filter: synth.Glide{pitch, 0.95 * pitch}, Resonance: 25, Length: 0.22, Gain: 0.8}
}

func ring(pitch, length float64) synth.Layer {
	return synth.Layer{Wave: synth.Sine, Pitch: synth.Glide{pitch, pitch}, Length: length, Gain: 0.6}
}

func swish(length float64) synth.Layer {
	return synth.Layer{Wave: synth.Noise, Filter: synth.Glide{500, 1600}, Resonance: 1.5, Attack: length / 2, Length: length, Gain: 1}
}

func rush(from, to, length float64) synth.Layer {
	return synth.Layer{Wave: synth.Noise, Filter: synth.Glide{from, to}, Resonance: 1, Attack: 0.04, Length: length, Held: true, Gain: 0.5}
}

func sparks(length float64) synth.Layer {
	return synth.Layer{Wave: synth.Noise, Filter: synth.Glide{6000, 3500}, Resonance: 1, Wobble: 37, Depth: 1, Length: length, Gain: 0.6}
}

func zap(from, to, length float64) synth.Layer {
	return synth.Layer{Wave: synth.Saw, Pitch: synth.Glide{from, to}, Filter: synth.Glide{6000, 1500}, Length: length, Gain: 0.7}
}

func whine(from, to, length float64) synth.Layer {
	return synth.Layer{Wave: synth.Sine, Pitch: synth.Glide{from, to}, Wobble: 30, Depth: 0.1, Attack: length / 3, Length: length, Held: true, Gain: 0.5}
}

func shimmer(from, to, length float64) synth.Layer {
	return synth.Layer{
		Wave: synth.Saw, Pitch: synth.Glide{from, to}, Filter: synth.Glide{3 * from, 3 * to},
		Wobble: 11, Depth: 0.3, Attack: 0.08, Length: length, Held: true, Gain: 0.5,
	}
}

func siren(pitch, length float64) synth.Layer {
	return synth.Layer{
		Wave: synth.Square, Pitch: synth.Glide{pitch, pitch}, Filter: synth.Glide{1800, 1800},
		Wobble: 2.5, Depth: 0.8, Attack: 0.1, Length: length, Held: true, Gain: 0.25,
	}
}

func motor(from, to, length float64) synth.Layer {
	return synth.Layer{
		Wave: synth.Saw, Pitch: synth.Glide{from, to}, Filter: synth.Glide{7 * from, 7 * to},
		Wobble: 19, Depth: 0.15, Attack: 0.06, Length: length, Held: true, Gain: 0.6,
	}
}

func growl(from, to, length float64) synth.Layer {
	return synth.Layer{
		Wave: synth.Saw, Pitch: synth.Glide{from, to}, Filter: synth.Glide{900, 550}, Resonance: 1.5,
		Wobble: 31, Depth: 0.8, Attack: 0.02, Length: length, Held: true, Gain: 0.8,
	}
}

func beep(pitch, length float64) synth.Layer {
	return synth.Layer{Wave: synth.Square, Pitch: synth.Glide{pitch, pitch}, Filter: synth.Glide{1600, 1600}, Attack: 0.005, Length: length, Held: true, Gain: 0.5}
}

// notes plays pitches one after another, each ringing on into the next.
func notes(wave synth.Wave, apart float64, pitches ...float64) (layers []synth.Layer) {
	for i, pitch := range pitches {
		layers = append(layers, synth.Layer{
			Wave: wave, Pitch: synth.Glide{pitch, pitch}, Filter: synth.Glide{3000, 3000},
			Start: float64(i) * apart, Attack: 0.004, Length: 3.5 * apart, Gain: 0.5,
		})
	}
	return layers
}

// A vowel is the first two resonances of a mouth.
type vowel [2]float64

var ah, eh, oh, uh = vowel{750, 1150}, vowel{550, 1800}, vowel{450, 800}, vowel{620, 1200}

// voice is a cry: a rough buzz through a mouth that closes a little as it ends.
func voice(from, to, length float64, v vowel) (layers []synth.Layer) {
	for i, formant := range v {
		layers = append(layers, synth.Layer{
			Wave: synth.Saw, Pitch: synth.Glide{from, to}, Filter: synth.Glide{formant, 0.85 * formant}, Resonance: 6,
			Wobble: 43, Depth: 0.2, Attack: 0.02, Length: length, Held: true, Gain: 0.5 / float64(i+1),
		})
	}
	return layers
}
