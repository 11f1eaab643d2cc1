// Package synth makes sounds from recipes: a few layers of tone and noise, each with a filter and an envelope.
package synth

import (
	"math"
	"math/rand/v2"

	"cellblock/internal/sound"
)

const rate = 22050

// A Wave is the raw stuff of a layer.
type Wave uint8

// The waves.
const (
	Noise Wave = iota
	Sine
	Square
	Saw
)

// A Glide is a frequency in hertz that goes from one value to another over a layer's length.
type Glide [2]float64

func (g Glide) at(progress float64) float64 { return g[0] * math.Pow(g[1]/g[0], progress) }

// A Layer is one part of a sound. It swells over Attack and dies away by the end of Length. Times are seconds.
type Layer struct {
	Wave                  Wave
	Pitch                 Glide
	Start, Attack, Length float64
	Gain                  float64
	Held                  bool // it keeps its strength until near its end

	Filter    Glide   // cuts off what is above; zero for none
	Resonance float64 // above 0, the filter passes only a band instead, the narrower the higher
	Wobble    float64 // hertz at which pitch and strength shake: a growl, a motor, a siren
	Depth     float64 // of the wobble, 0..1
}

// A Recipe is a whole sound.
type Recipe struct {
	Peak   float64 // the loudest sample, 0..1
	Drive  float64 // distortion; 0 is clean, and 3 a gunshot
	Echo   float64 // strength of the reflections off walls, 0..1
	Layers []Layer
}

// Clip works out the samples. They are the same every time.
func (r Recipe) Clip() *sound.Clip {
	const echoTail = 0.35 // seconds
	seconds := 0.0
	for _, l := range r.Layers {
		seconds = max(seconds, l.Start+l.Length)
	}
	if r.Echo > 0 {
		seconds += echoTail
	}
	mix := make([]float64, int(seconds*rate)+2)
	random := rand.New(rand.NewPCG(1, 2))
	for _, l := range r.Layers {
		l.addTo(mix[int(l.Start*rate):][:int(l.Length*rate)], random)
	}
	if r.Drive > 0 {
		for i := range mix {
			mix[i] = math.Tanh(r.Drive * mix[i])
		}
	}
	reflect(mix, r.Echo)
	return &sound.Clip{Samples: finished(mix, r.Peak), Rate: rate}
}

func (l Layer) addTo(mix []float64, random *rand.Rand) {
	const block = 16 // samples for which pitch, filter and envelope hold
	var phase, low, band float64
	for first := 0; first < len(mix); first += block {
		seconds, progress := float64(first)/rate, float64(first)/float64(len(mix))
		shake := l.Depth * math.Sin(2*math.Pi*l.Wobble*seconds)
		strength := l.Gain * l.envelope(seconds, progress) * (1 + shake/2)
		var step, cutoff float64
		if l.Wave != Noise {
			step = l.Pitch.at(progress) * (1 + shake/4) / rate
		}
		if l.Filter != (Glide{}) {
			cutoff = math.Tan(math.Pi * min(l.Filter.at(progress)/rate, 0.45))
		}
		damping := 1 / (0.7 + l.Resonance)
		for i := first; i < min(first+block, len(mix)); i++ {
			phase += step - math.Floor(phase+step)
			sample := l.Wave.at(phase, random)
			if cutoff > 0 {
				// A state-variable filter, integrated by trapezoids so that it is stable at any cutoff.
				middle := (band + cutoff*(sample-low)) / (1 + cutoff*(cutoff+damping))
				below := low + cutoff*middle
				band, low, sample = 2*middle-band, 2*below-low, below
				if l.Resonance > 0 {
					sample = middle
				}
			}
			mix[i] += strength * sample
		}
	}
}

func (l Layer) envelope(seconds, progress float64) float64 {
	swell, left := min((seconds+1e-3)/(l.Attack+1e-3), 1), 1-progress
	if l.Held {
		return swell * min(5*left, 1)
	}
	return swell * left * left * left
}

func (w Wave) at(phase float64, random *rand.Rand) float64 {
	switch w {
	case Sine:
		return math.Sin(2 * math.Pi * phase)
	case Square:
		return math.Copysign(0.7, 0.5-phase)
	case Saw:
		return 2*phase - 1
	}
	return 2*random.Float64() - 1
}

// reflect feeds a sound back after a few delays, which share no factor so that they do not ring.
func reflect(mix []float64, strength float64) {
	for _, delay := range []int{811, 1237, 1901} {
		for i := delay; i < len(mix); i++ {
			mix[i] += 0.45 * strength * mix[i-delay]
		}
	}
}

// finished scales a mix to its peak and fades its end, where a step would click.
func finished(mix []float64, peak float64) []float32 {
	const fade = rate / 50
	loudest := 1e-9
	for _, sample := range mix {
		loudest = max(loudest, math.Abs(sample))
	}
	samples := make([]float32, len(mix))
	for i, sample := range mix {
		samples[i] = float32(sample * peak / loudest * min(float64(len(mix)-1-i)/fade, 1))
	}
	return samples
}
