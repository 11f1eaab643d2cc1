package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"cellblock/internal/ui"
	"cellblock/level/source"
)

// watchInterval is how often files are looked at. Asking by name, unlike a notification, follows
// editors that save by renaming, on any file system.
const watchInterval = 100 * time.Millisecond

// watch opens an episode again whenever any of its files has changed.
func watch(ctx context.Context, path, iwad string, files []string) <-chan ui.Reload {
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
			reload := ui.Reload{}
			again, err := open(path, iwad)
			loaded = current
			if err != nil {
				reload.Err = errors.New(firstWarning(source.Split(err)))
			} else {
				if again.mapFile != nil {
					warnings, faults := checkPlay(again.mapFile)
					again.warnings = append(faults, warnings...)
				}
				reload.Episode, reload.Warning = again.Episode, firstWarning(again.warnings)
				if !slices.Equal(files, again.sources) {
					files, loaded = again.sources, stat(again.sources)
				}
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
