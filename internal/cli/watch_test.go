package cli

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cellblock/internal/testfile"
)

func TestAPanicInAReloadIsReportedAndWatchingGoesOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.toml")
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		reloads := watch(ctx, []string{path}, func() (opened, error) { panic("in a reader") })
		for _, text := range []string{"one", "another"} {
			testfile.Write(t, "", path, text)
			if got := <-reloads; got.Err == nil || !strings.Contains(got.Err.Error(), "in a reader") {
				t.Errorf("got %+v", got)
			}
		}
		stop()
		time.Sleep(2 * watchInterval)
	})
}
