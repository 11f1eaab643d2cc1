package cli

import (
	"fmt"
	"strings"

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
			found.warnings = missingPictures(path, listed.Name, loaded.Missing)
		}
		findings = append(findings, found)
	}
	if last := &findings[len(findings)-1]; w.Warning != nil {
		last.warnings = append(last.warnings, w.Warning)
	}
	return findings
}

func missingPictures(path, level string, names []string) []error {
	const most = 6
	if len(names) == 0 {
		return nil
	}
	list := strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return []error{&source.Error{File: path, Cause: level + " has stand-ins for textures that no file has: " + list}}
}
