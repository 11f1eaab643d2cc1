//go:build darwin || windows

package speaker

import (
	"encoding/binary"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"

	"cellblock/internal/reuse"
	"cellblock/internal/sound"
)

const frameSize = 8 // bytes: two float32s

func play(mixer *sound.Mixer) {
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sound.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: latency, ApplicationName: "Cellblock",
	})
	if err != nil {
		return
	}
	<-ready
	player := device.NewPlayer(&byteReader{mixer: mixer})
	player.SetBufferSize(int(sound.Rate*latency/time.Second) * frameSize)
	player.Play()
	// A player that nothing refers to is stopped.
	for player.Err() == nil && device.Err() == nil {
		time.Sleep(time.Minute)
	}
	runtime.KeepAlive(player)
}

type byteReader struct {
	mixer   *sound.Mixer
	samples []float32
}

func (r *byteReader) Read(p []byte) (int, error) {
	count := len(p) / frameSize * 2
	r.samples = reuse.Sized(r.samples, count)
	if _, err := r.mixer.Read(r.samples); err != nil {
		return 0, err
	}
	return binary.Encode(p, binary.LittleEndian, r.samples)
}
