package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAPanicInAReloadIsReportedAndWatchingGoesOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.toml")
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		reloads := watch(ctx, []string{path}, func() (opened, error) { panic("in a reader") })
		for _, text := range []string{"one", "another"} {
			if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			if got := <-reloads; got.Err == nil || !strings.Contains(got.Err.Error(), "in a reader") {
				t.Errorf("got %+v", got)
			}
		}
		stop()
		time.Sleep(2 * watchInterval)
	})
}
