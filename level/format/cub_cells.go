package format

import (
	"fmt"
	"strings"
	"unicode"

	"cellblock/level"
	"cellblock/level/source"
)

const (
	cubStarts = "ENWS" // in the order of the directions
	cubDoors  = "Dd-|"
)

func besideVoid(chars charGrid, s spot) bool {
	return chars.at(s.step(east)) == ' ' || chars.at(s.step(north)) == ' ' || chars.at(s.step(west)) == ' ' || chars.at(s.step(south)) == ' '
}

// mayBeWall reports whether a cell that is not 1 may be an extension's kind of wall.
func (c *cubFile) mayBeWall(char rune) bool {
	return c.extended && char != '0' && !strings.ContainsRune(cubStarts, char)
}

// leak is the first open cell that touches the outside, or nowhere.
func (c *cubFile) leak(chars charGrid) spot {
	for row, cells := range chars {
		for col, char := range cells {
			if char != '1' && char != ' ' && !c.mayBeWall(char) && besideVoid(chars, spot{col, row}) {
				return spot{col, row}
			}
		}
	}
	return nowhere
}

func (c *cubFile) checkCells(g *grid, chars charGrid) error {
	players := 0
	for s := range g.spots() {
		switch char := chars.at(s); {
		case strings.ContainsRune(cubStarts, char):
			if players++; players > 1 {
				return g.fault(s, fmt.Sprintf("2 players: there is already a start on line %d", c.rows[g.start.row].line))
			}
			g.startAt(s, direction(strings.IndexRune(cubStarts, char)).angle())
		case !strings.ContainsRune("012 "+cubDoors, char) && (!c.extended || !unicode.IsLetter(char) && !unicode.IsDigit(char)):
			return g.fault(s, "unknown cell "+source.Quote(string(char)))
		}
	}
	if players == 0 {
		return g.fault(nowhere, "no player: the grid needs one N, S, E or W")
	}
	if s := c.leak(chars); s != nowhere {
		return g.fault(s, "the map is open: "+source.Quote(string(chars.at(s)))+" touches a space or the edge, with no wall between")
	}
	return nil
}

func (c *cubFile) fill(g *grid) error {
	chars := charsOf(c.rows)
	if err := c.checkCells(g, chars); err != nil {
		return err
	}
	wall := &faces{}
	for d, key := range cubSides() {
		wall[d] = c.wall(key, [...]string{"wood", "stone", "brick", "slate"}[d])
	}
	inside := g.shared(room{
		Space: level.Space{Ceiling: cubHeight, FloorMaterial: c.flat("F", "flagstone"), CeilingMaterial: c.flat("C", "concrete"), Ambient: grey(1.15)},
		walls: wall[north],
	})
	doorway, sprites := &feature{shape: door, material: c.image("D", "DO", "DOOR")}, map[rune]level.Thing{}
	for s := range g.spots() {
		switch char := chars.at(s); {
		case char == '1' || char == ' ' || besideVoid(chars, s):
			g.set(s, cell{faces: wall})
		case strings.ContainsRune(cubDoors, char):
			g.set(s, cell{room: inside, feature: doorway})
		case char == '0' || s == g.start:
			g.set(s, cell{room: inside})
		case len(g.things) == maxThings:
			return g.fault(s, tooManyThings())
		default:
			g.set(s, cell{room: inside})
			sprite, ok := sprites[char]
			if !ok {
				sprite = c.sprite(char)
				sprites[char] = sprite
			}
			sprite.At = s.centre()
			g.things = append(g.things, sprite)
		}
	}
	return c.refusal
}
