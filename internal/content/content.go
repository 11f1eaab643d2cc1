// Package content joins the sides of a cast: its rules, its looks, its words and its sounds. Each cast is
// a package below this one.
package content

import (
	"cellblock/internal/art"
	"cellblock/internal/game"
	"cellblock/internal/sound"
)

// A Cast is all that there is to know of one set of enemies, weapons and things.
type Cast struct {
	Rules  game.Cast
	Looks  art.Looks
	Words  *Words
	Sounds sound.Bank
}

// Build makes the one value that games and screens are given. It panics if the tables are at fault,
// since they are part of the program.
func (c Cast) Build() *game.Cast {
	c.Rules.Looks, c.Rules.Words, c.Rules.Clips = c.Looks, c.Words, c.Sounds
	cast, err := game.NewCast(c.Rules)
	if err != nil {
		panic(err)
	}
	return cast
}

// WordsOf is the words of a cast that Build made.
func WordsOf(cast *game.Cast) *Words { return cast.Words.(*Words) }
