package cli

import (
	"cmp"
	"context"
	"path/filepath"

	"cellblock/internal/episode"
	"cellblock/level/format"
)

// openEpisode opens what a save or a command line names: the first file, laid over any others.
func openEpisode(_ context.Context, files []string) (*episode.Episode, error) {
	m, err := format.Load(files[0])
	if err != nil {
		return nil, err
	}
	return singleEpisode(m), nil
}

// singleEpisode is the episode of one map file. Its saves go by the file's place.
func singleEpisode(m *format.Map) *episode.Episode {
	path := absolute(m.Files[0])
	e := episode.Single("file:"+path, m.Level)
	e.Files = []string{path}
	return e
}

// absolute leaves a path as it is if the working folder has gone.
func absolute(path string) string {
	full, _ := filepath.Abs(path)
	return cmp.Or(full, path)
}
