package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"cellblock/internal/ui"
	"cellblock/level/source"
)

// watchInterval is how often files are looked at. Asking by name, unlike a notification, follows
// editors that save by renaming, on any file system.
const watchInterval = 100 * time.Millisecond

// watch sends what load makes of some files whenever any of them has changed.
func watch(ctx context.Context, files []string, load func() (opened, error)) <-chan ui.Reload {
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
			result, sources := reload(load)
			loaded = current
			if result.Err == nil && !slices.Equal(files, sources) {
				files, loaded = sources, stat(sources)
			}
			select {
			case reloads <- result:
			case <-ctx.Done():
			}
		}
	}()
	return reloads
}

// reload loads and checks an episode, and also returns the files that it now depends on.
func reload(load func() (opened, error)) (result ui.Reload, sources []string) {
	defer func() {
		if cause := recover(); cause != nil { // nothing above this goroutine would restore the terminal
			result.Err = fmt.Errorf("loading failed: %v", cause)
		}
	}()
	o, err := load()
	if err != nil {
		return ui.Reload{Err: errors.New(firstWarning(source.Split(err)))}, nil
	}
	if o.mapFile != nil {
		warnings, faults := checkPlay(o.mapFile)
		o.warnings = append(faults, warnings...)
	}
	return ui.Reload{Episode: o.Episode, Warning: firstWarning(o.warnings)}, o.sources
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
