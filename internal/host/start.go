package host

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"cellblock/internal/game"
	"cellblock/internal/ui"
	"cellblock/level/source"
)

// commandWords splits a remote command.
func commandWords(command string) []string { return strings.Fields(command[:min(len(command), 512)]) }

// anyRoom stands for a public room, where a room must be named so that more words can follow.
const anyRoom = "-"

// start reads a remote command that needs a terminal.
func (c *catalog) start(command string) (start ui.Start, err error) {
	start.Difficulty = game.Normal
	words := commandWords(strings.ToLower(command))
	if len(words) == 0 {
		return start, nil
	}
	verb, rest, seed := words[0], words[1:], uint64(rand.Uint32())
	if verb != "play" && len(rest) > 0 {
		if rest[0] != anyRoom {
			start.Room = rest[0]
		}
		rest = rest[1:]
	}
	switch verb {
	case "play":
		if len(rest) == 0 {
			start.At = c.builtIn[0].First(seed)
		} else {
			start.At, err = c.findStart(rest, seed)
		}
		return start, err
	case "deathmatch":
		start.Mode = game.Deathmatch
		if len(rest) > 0 {
			start.Arenas, err = c.findArenas(rest)
		}
	case "coop", "co-op":
		start.Mode, start.CarryOn = game.Coop, slices.Equal(rest, []string{"continue"})
		if len(rest) > 0 && !start.CarryOn {
			start.At, err = c.findStart(rest, seed)
		}
	case "watch":
		start.Watch = true
		if len(rest) > 0 {
			err = errors.New("watch takes nothing more")
		}
	default:
		return start, fmt.Errorf("no command %s; there are: play, deathmatch, coop, watch, who, scores and help", source.Quote(verb))
	}
	if err != nil {
		err = fmt.Errorf("a room's name is one word, and then: %w", err)
	}
	return start, err
}
