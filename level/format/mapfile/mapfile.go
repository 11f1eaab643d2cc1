// Package mapfile is what the readers of map files have in common: what they return, and the
// words of their summaries. It knows no format.
package mapfile

import (
	"fmt"

	"cellblock/level"
	"cellblock/level/geom"
)

// A Map is a level with what was learnt while reading it.
type Map struct {
	Level    *level.Level
	Format   string   // such as "cub3D"
	Summary  string   // counts, in the format's own terms: "33x14 cells, 2 doors"
	Warnings []error  // each said once; every one is a *source.Error
	Remarks  []error  // of what has no effect: for the author, not the player
	Files    []string // the map's own path, then every other file that was read for it

	// Fault is an error at the line and column of a place in the level. Only our own format has it.
	Fault func(at geom.Vec2, cause string) error
}

// StandInsUsed ends the warning about missing files.
const StandInsUsed = "built-in stand-ins are used"

// Count is "1 door" or "2 doors".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
