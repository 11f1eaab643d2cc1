package maps

import (
	"embed"
	"io/fs"

	"cellblock/level/source"
)

//go:embed episodes/*.toml
var episodeFiles embed.FS

// Episodes is the text of each built-in episode, in the order of their files' names. The campaign
// comes first. Saves store those names, so they never change.
func Episodes() (all []source.File) {
	paths, _ := fs.Glob(episodeFiles, "episodes/*.toml") // embedded files cannot fail
	for _, path := range paths {
		data, _ := episodeFiles.ReadFile(path)
		all = append(all, source.Decode(path, data))
	}
	return all
}
