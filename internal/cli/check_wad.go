package cli

import (
	"fmt"
	"runtime"
	"sync"

	"cellblock/internal/episode/wads"
	"cellblock/level/source"
)

// checkWAD loads every level of a WAD, and gives a finding for each.
func checkWAD(path string, search wads.Search) (findings []finding) {
	w, err := wads.Open(source.Root{}, path, search)
	if err == nil {
		err = w.Verify()
	}
	if err != nil {
		return []finding{{path: path, faults: []error{err}}}
	}
	findings = make([]finding, len(w.Episode.Levels))
	workers := min(runtime.GOMAXPROCS(0), 4) // each holds a whole level
	var all sync.WaitGroup
	for first := range workers {
		all.Go(func() {
			for i := first; i < len(findings); i += workers {
				findings[i] = checkWADLevel(w, path, i)
			}
		})
	}
	all.Wait()
	if last := &findings[len(findings)-1]; w.Warning != nil {
		last.warnings = append(last.warnings, w.Warning)
	}
	return findings
}

func checkWADLevel(w *wads.WAD, path string, index int) finding {
	listed := w.Episode.Levels[index]
	found := finding{path: listed.Name}
	loaded, err := w.Load(index)
	if err != nil {
		found.faults = []error{err}
		return found
	}
	found.summary = fmt.Sprintf("%d lines, %d sectors, %d things", loaded.Lines, loaded.Sectors, loaded.Things)
	if listed.Title != listed.Name {
		found.summary += ", " + source.Quote(listed.Title)
	}
	if len(loaded.Missing) > 0 {
		found.warnings = []error{&source.Error{File: path, Cause: listed.Name + " has stand-ins for textures that no file has: " + source.Few(loaded.Missing, 6)}}
	}
	return found
}
