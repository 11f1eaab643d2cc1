// Package sound turns a game's events into samples. It knows no device and no cast: events name
// their sounds, and a cast's Bank has them.
package sound

import (
	"fmt"
	"math"
	"slices"
	"sync"
)

// Rate is the number of stereo frames in a second of a Mixer's output.
const Rate = 44100

const (
	maxVoices = 24
	// ceiling is the most that comes out. It leaves room for the overshoot of a device's resampler.
	ceiling = 0.85
	// recovery is how much of the gain that the limiter took is given back in a frame: half in 80 ms.
	recovery = 0.0002
)

// A Mixer adds up the sounds that are playing. The zero value is silent until SetVolume is called.
// One goroutine may play sounds while another reads.
type Mixer struct {
	mu        sync.Mutex
	voices    []voice
	volume    float32
	reduction float32 // share of the signal that the limiter is taking away
}

type voice struct {
	clip        *Clip
	at          float64 // in the clip's samples
	left, right float32
}

// remaining is how much of the voice is still to be heard; the least gives way to a new sound.
func (v *voice) remaining() float64 {
	return float64(v.left+v.right) * (1 - v.at/float64(len(v.clip.Samples)))
}

// SetVolume sets the loudness, 0..1, on a scale whose equal steps sound about equal.
func (m *Mixer) SetVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volume = float32(volume * volume)
}

// Play starts a clip at a gain of 0..1, placed from -1 on the left to 1 on the right.
func (m *Mixer) Play(clip *Clip, gain, pan float64) {
	right, left := math.Sincos((pan + 1) * math.Pi / 4) // the same power wherever it is
	next := voice{clip: clip, left: float32(gain * left), right: float32(gain * right)}
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.voices) < maxVoices {
		m.voices = append(m.voices, next)
		return
	}
	least := &m.voices[0]
	for i := range m.voices {
		if m.voices[i].remaining() < least.remaining() {
			least = &m.voices[i]
		}
	}
	if least.remaining() < next.remaining() {
		*least = next
	}
}

// Read fills out with the next frames, left then right. A device calls it from a goroutine that would not
// restore the terminal, so it returns a panic as an error, which ends the sound.
func (m *Mixer) Read(out []float32) (n int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("mixing failed: %v", cause)
		}
	}()
	clear(out)
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range m.voices {
		m.voices[i].addTo(out, m.volume)
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return int(v.at)+1 >= len(v.clip.Samples) })
	m.limit(out)
	return len(out), nil
}

func (v *voice) addTo(out []float32, volume float32) {
	samples, step := v.clip.Samples, float64(v.clip.Rate)/Rate
	for i := 0; i+1 < len(out) && int(v.at)+1 < len(samples); i += 2 {
		whole := int(v.at)
		sample := volume * (samples[whole] + float32(v.at-float64(whole))*(samples[whole+1]-samples[whole]))
		out[i] += sample * v.left
		out[i+1] += sample * v.right
		v.at += step
	}
}

// limit turns the whole mix down at once when it would pass the ceiling, and slowly up again.
func (m *Mixer) limit(out []float32) {
	for i := 0; i+1 < len(out); i += 2 {
		m.reduction -= m.reduction * recovery
		if peak := max(out[i], -out[i], out[i+1], -out[i+1]); peak > ceiling {
			m.reduction = max(m.reduction, 1-ceiling/peak)
		}
		out[i] *= 1 - m.reduction
		out[i+1] *= 1 - m.reduction
	}
}
