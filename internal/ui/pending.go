package ui

import (
	"errors"

	"cellblock/internal/game"
	"cellblock/level"
)

// These stand in until the rules can save and levels can be generated.

type changedError struct{ Loadout game.Loadout }

func (*changedError) Error() string { return "changed" }

func saveGame(*game.Game) []byte { return nil }

func loadGame(*level.Level, []byte) (*game.Game, error) {
	return nil, &changedError{game.StartingLoadout()}
}

func generated(uint64, int) (*level.Level, error) { return nil, errors.New("no generator yet") }
