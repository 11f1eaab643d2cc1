package cli

import (
	"fmt"
	"slices"

	"cellblock/internal/content/prison"
	"cellblock/internal/episode"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/format/mapfile"
	"cellblock/level/source"
)

// checkEpisode reads and checks every level of an episode, and gives a finding for each after its own.
func checkEpisode(path string) []finding {
	e, files, err := episode.OpenFiles(source.Root{}, path)
	if err != nil {
		return []finding{{path: path, faults: source.Split(err)}}
	}
	findings := []finding{{path: path, summary: fmt.Sprintf("episode %q, %s", e.Name, mapfile.Count(len(files), "level"))}}
	for i, file := range files {
		m, err := format.LoadIn(file.Root, file.Path)
		found := checkMap(file.Path, m, err)
		if err == nil {
			found.checkExits(m.Level, e.Levels[i])
		}
		findings = append(findings, found)
	}
	return findings
}

// checkExits compares the ways out of a level with those that its episode gives it.
func (f *finding) checkExits(l *level.Level, listed episode.Level) {
	note := func(cause string) error { return &source.Error{File: f.path, Cause: cause} }
	secret := slices.ContainsFunc(l.Triggers, func(t level.Trigger) bool {
		return slices.ContainsFunc(t.Actions, func(a level.Action) bool { return a.Do == level.EndLevelSecretly })
	})
	switch {
	case !prison.Cast().HasExit(l):
		f.faults = append(f.faults, note("it has no exit, so the episode cannot go on from it"))
	case secret && listed.Secret == "":
		f.warnings = append(f.warnings, note("it has a secret exit, but [secret] in episode.toml does not say where to"))
	case !secret && listed.Secret != "":
		f.warnings = append(f.warnings, note("it has no secret exit to lead to "+source.Quote(listed.Secret)))
	}
}
