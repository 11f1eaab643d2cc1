//go:build !darwin && !windows

package speaker

import (
	"github.com/jfreymuth/pulse"

	"cellblock/internal/sound"
)

// play speaks PulseAudio's protocol, which PipeWire serves too, so the binary links no library.
func play(mixer *sound.Mixer) {
	client, err := pulse.NewClient(pulse.ClientApplicationName("Cellblock"))
	if err != nil {
		return
	}
	stream, err := client.NewPlayback(pulse.Float32Reader(mixer.Read),
		pulse.PlaybackStereo, pulse.PlaybackSampleRate(sound.Rate), pulse.PlaybackLatency(latency.Seconds()))
	if err != nil {
		client.Close()
		return
	}
	stream.Start()
}
