package grid

import (
	"fmt"

	"cellblock/level"
	"cellblock/level/geom"
)

// Size is like "33x14 cells".
func (g *Grid) Size() string { return fmt.Sprintf("%dx%d cells", g.Cols, g.Rows) }

// StartText says where the player starts. It counts columns and rows from 0.
func (g *Grid) StartText(indent int) string {
	facing := [...]string{"east", "north", "west", "south"}[directionOf(geom.Heading(g.Start.Angle))]
	return fmt.Sprintf("start at col %d row %d facing %s", indent+g.StartCell.Col, g.StartCell.Row, facing)
}

// CountDoors counts the leaves of doors.
func CountDoors(l *level.Level) (n int) {
	for _, panel := range l.Panels {
		if panel.Door {
			n++
		}
	}
	return n
}
