// Package speaker plays a mixer on the machine's own sound device.
package speaker

import (
	"os"
	"slices"
	"time"

	"cellblock/internal/sound"
)

// latency is how far ahead of the device the mixer is read.
const latency = 30 * time.Millisecond

// Start plays a mixer until the process ends. It returns at once, and without a device nothing
// happens. Under an SSH login it reports false and opens nothing, since the player is elsewhere.
func Start(mixer *sound.Mixer) bool {
	if slices.ContainsFunc([]string{"SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"}, func(name string) bool { return os.Getenv(name) != "" }) {
		return false
	}
	go func() {
		defer func() { _ = recover() }() // a driver's fault costs the sound, and not the terminal
		play(mixer)
	}()
	return true
}
