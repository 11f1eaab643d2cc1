package sound_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"cellblock/internal/sound"
)

// tone is a sine of 440 Hz at full strength.
func tone(seconds float64, rate int) *sound.Clip {
	clip := &sound.Clip{Samples: make([]float32, int(seconds*float64(rate))), Rate: rate}
	for i := range clip.Samples {
		clip.Samples[i] = float32(math.Sin(2 * math.Pi * 440 * float64(i) / float64(rate)))
	}
	return clip
}

func mixer() *sound.Mixer {
	m := new(sound.Mixer)
	m.SetVolume(1)
	return m
}

// peaks reads on for a time, and gives the loudest sample on each side.
func peaks(m *sound.Mixer, seconds float64) (left, right float64) {
	out := make([]float32, 2*int(seconds*sound.Rate))
	_, _ = m.Read(out)
	for i := 0; i < len(out); i += 2 {
		left, right = max(left, math.Abs(float64(out[i]))), max(right, math.Abs(float64(out[i+1])))
	}
	return left, right
}

func TestAClipStartsAtOnceAndLastsItsTimeAtAnyRate(t *testing.T) {
	for _, rate := range []int{11025, 22050, 48000} {
		m := mixer()
		m.Play(tone(0.2, rate), 1, 0)
		first, _ := peaks(m, 0.001)
		peaks(m, 0.19)
		last, _ := peaks(m, 0.01)
		after, _ := peaks(m, 0.1)
		if first < 0.6 || last < 0.6 || after != 0 {
			t.Errorf("at %d Hz: %.2f in the first millisecond, %.2f at the end, %.2f after it", rate, first, last, after)
		}
	}
}

func TestPanAndVolume(t *testing.T) {
	m := mixer()
	m.SetVolume(0.5)
	m.Play(tone(0.1, 22050), 1, -1)
	if left, right := peaks(m, 0.1); math.Abs(left-0.25) > 0.01 || right > 1e-6 {
		t.Errorf("got %.3f on the left and %.3f on the right, want 0.25 and 0", left, right)
	}
}

func TestNoCrowdOfSoundsClips(t *testing.T) {
	random, m, clip := rand.New(rand.NewPCG(1, 2)), mixer(), tone(0.3, 22050)
	for range 50 {
		for range random.IntN(40) {
			m.Play(clip, 1, 2*random.Float64()-1)
		}
		if left, right := peaks(m, 0.01); max(left, right) > 0.9 {
			t.Fatalf("a sample of %.2f", max(left, right))
		}
	}
	peaks(m, 1.5)
	m.Play(clip, 1, 0)
	if left, _ := peaks(m, 0.1); left < 0.69 {
		t.Errorf("a lone sound after the din has only %.2f", left)
	}
}

func TestALoudSoundIsHeardWhenEveryVoiceIsTaken(t *testing.T) {
	m := mixer()
	for range 100 {
		m.Play(tone(0.1, 22050), 0.01, -1)
	}
	m.Play(tone(0.1, 22050), 0.8, 1)
	if _, right := peaks(m, 0.05); right < 0.7 {
		t.Errorf("got %.2f", right)
	}
}

func TestAFaultInTheMixIsAnErrorAndBlocksNobody(t *testing.T) {
	m := mixer()
	m.Play(&sound.Clip{Samples: make([]float32, 9), Rate: -sound.Rate}, 1, 0)
	if _, err := m.Read(make([]float32, 8)); err == nil {
		t.Error("a clip that runs off its start was mixed")
	}
	m.Play(tone(0.1, 22050), 1, 0)
}
