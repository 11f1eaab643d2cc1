package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"cellblock/internal/profile"
)

// untilStopped returns a context that ends when the process is told to. Until release is called no
// such signal kills it, so that a second one cannot cut the last saves short.
func untilStopped(parent context.Context) (ctx context.Context, release func()) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(parent, signals...)
}

// lastSaves waits for a store before the process ends. Saves matter more than leaving on time, but
// only a disk in trouble takes long.
func lastSaves(store *profile.Store) error {
	const patience = 10 * time.Second
	ctx, cancel := context.WithTimeoutCause(context.Background(), patience, errors.New("cannot save: the disk does not answer"))
	defer cancel()
	return store.Close(ctx)
}
