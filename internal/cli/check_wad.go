package cli

import (
	"fmt"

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
	for i, listed := range w.Episode.Levels {
		found := finding{path: listed.Name}
		if loaded, err := w.Load(i); err != nil {
			found.faults = []error{err}
		} else {
			found.summary = fmt.Sprintf("%d lines, %d sectors, %d things", loaded.Lines, loaded.Sectors, loaded.Things)
			if listed.Title != listed.Name {
				found.summary += ", " + source.Quote(listed.Title)
			}
			if len(loaded.Missing) > 0 {
				found.warnings = []error{&source.Error{File: path, Cause: listed.Name + " has stand-ins for textures that no file has: " + source.Few(loaded.Missing, 6)}}
			}
		}
		findings = append(findings, found)
	}
	if last := &findings[len(findings)-1]; w.Warning != nil {
		last.warnings = append(last.warnings, w.Warning)
	}
	return findings
}
