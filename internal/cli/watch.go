package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"cellblock/internal/ui"
	"cellblock/level/format"
	"cellblock/level/source"
)

// watchInterval is how often files are looked at. Asking by name, unlike a notification, follows
// editors that save by renaming, on any file system.
const watchInterval = 100 * time.Millisecond

// watch loads a map again whenever it, the first of the files, or any of the others has changed.
func watch(ctx context.Context, files []string) <-chan ui.Reload {
	reloads, loaded := make(chan ui.Reload, 1), stat(files)
	go func() {
		ticker := time.NewTicker(watchInterval)
		defer ticker.Stop()
		for previous := loaded; ctx.Err() == nil; <-ticker.C {
			// Waiting until two looks agree keeps clear of a save that is half done.
			current := stat(files)
			settled := slices.EqualFunc(current, previous, unchanged)
			previous = current
			if !settled || slices.EqualFunc(current, loaded, unchanged) {
				continue
			}
			m, err := format.Load(files[0])
			reload := ui.Reload{}
			loaded = current
			if err != nil {
				reload.Err = errors.New(firstWarning(source.Split(err)))
			} else {
				warnings, faults := checkPlay(m)
				reload.Episode, reload.Warning, files = singleEpisode(m), firstWarning(append(faults, warnings...)), m.Files
				loaded = append(current[:1:1], stat(files[1:])...)
			}
			select {
			case reloads <- reload:
			case <-ctx.Done():
			}
		}
	}()
	return reloads
}

// stat gives nil for a file that is not there.
func stat(files []string) []os.FileInfo {
	infos := make([]os.FileInfo, len(files))
	for i, file := range files {
		infos[i], _ = os.Stat(file)
	}
	return infos
}

func unchanged(a, b os.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
