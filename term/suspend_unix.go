//go:build unix

package term

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const canSuspend = true

// stopJob stops the process's job, as Ctrl-Z does in a shell. It returns when the job is back in the
// foreground, or ctx has ended.
func stopJob(ctx context.Context) {
	stopOnce()
	for inBackground() {
		// A shell continues a job so that it can be killed, and that signal may be still on its way.
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
		if inBackground() {
			stopOnce()
		}
	}
}

func stopOnce() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	if syscall.Kill(0, syscall.SIGTSTP) != nil {
		return
	}
	select {
	case <-continued:
	case <-time.After(200 * time.Millisecond): // with no shell to continue it, a job is not stopped
	}
}

func inBackground() bool {
	owner, err := unix.IoctlGetInt(int(os.Stdout.Fd()), unix.TIOCGPGRP)
	return err == nil && owner != syscall.Getpgrp()
}
