//go:build unix

package term

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

const canSuspend = true

// stopJob stops the process's job, as Ctrl-Z does in a shell, and returns when it is continued.
func stopJob() {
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
