package cub

import (
	"fmt"
	"strings"
	"unicode"

	"cellblock/level"
	"cellblock/level/format/grid"
	"cellblock/level/format/gridtext"
	"cellblock/level/source"
)

const (
	startChars = "ENWS" // in the order of the directions
	doorChars  = "Dd-|"
)

func besideVoid(chars gridtext.Chars, s grid.Spot) bool {
	return chars.At(s.Step(grid.East)) == ' ' || chars.At(s.Step(grid.North)) == ' ' || chars.At(s.Step(grid.West)) == ' ' || chars.At(s.Step(grid.South)) == ' '
}

// leak is the first open cell that touches the outside, or nowhere.
func (c *scene) leak(chars gridtext.Chars) grid.Spot {
	for row, cells := range chars {
		for col, char := range cells {
			ownWall := c.extended && char != '0' && !strings.ContainsRune(startChars, char) // an extension's kind
			if char != '1' && char != ' ' && !ownWall && besideVoid(chars, grid.Spot{Col: col, Row: row}) {
				return grid.Spot{Col: col, Row: row}
			}
		}
	}
	return grid.Nowhere
}

func (c *scene) checkCells(g *grid.Grid, chars gridtext.Chars) error {
	players := 0
	for s := range g.Spots() {
		switch char := chars.At(s); {
		case strings.ContainsRune(startChars, char):
			players++
			if players > 1 {
				return g.Fault(s, fmt.Sprintf("2 players: there is already a start on line %d", c.rows[g.StartCell.Row].Line))
			}
			g.StartAt(s, grid.Direction(strings.IndexRune(startChars, char)).Angle())
		case !strings.ContainsRune("012 "+doorChars, char) && (!c.extended || !unicode.IsLetter(char) && !unicode.IsDigit(char)):
			return g.Fault(s, "unknown cell "+source.Quote(string(char)))
		}
	}
	if players == 0 {
		return g.Fault(grid.Nowhere, "no player: the grid needs one N, S, E or W")
	}
	if s := c.leak(chars); s != grid.Nowhere {
		return g.Fault(s, "the map is open: "+source.Quote(string(chars.At(s)))+" touches a space or the edge, with no wall between")
	}
	return nil
}

func (c *scene) fill(g *grid.Grid) error {
	chars := gridtext.CharsOf(c.rows)
	if err := c.checkCells(g, chars); err != nil {
		return err
	}
	wall := &grid.Faces{}
	for d, key := range sideKeys() {
		wall[d] = c.wall(key, [...]string{"wood", "stone", "brick", "slate"}[d])
	}
	inside := g.Intern(grid.Area{
		Space: level.Space{Ceiling: wallHeight, FloorMaterial: c.flat("F", "flagstone"), CeilingMaterial: c.flat("C", "concrete"), Ambient: level.Grey(1.15)},
		Walls: wall[grid.North],
	})
	doorway, sprites := &grid.Feature{Shape: grid.Door, Material: c.image("D", "DO", "DOOR")}, map[rune]level.Thing{}
	for s := range g.Spots() {
		switch char := chars.At(s); {
		case char == '1' || char == ' ' || besideVoid(chars, s):
			g.Set(s, grid.Cell{Faces: wall})
		case strings.ContainsRune(doorChars, char):
			g.Set(s, grid.Cell{Area: inside, Feature: doorway})
		case char == '0' || s == g.StartCell:
			g.Set(s, grid.Cell{Area: inside})
		default:
			g.Set(s, grid.Cell{Area: inside})
			if sprites[char].Kind == "" {
				sprites[char] = c.sprite(char)
			}
			g.Things = append(g.Things, sprites[char])
			g.Things[len(g.Things)-1].At = s.Centre()
		}
	}
	return nil
}
