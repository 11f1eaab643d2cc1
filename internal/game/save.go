package game

import (
	"bytes"
	"compress/zlib"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"cellblock/level"
)

const (
	// saveVersion changes only when an old release could no longer make sense of a save. Version 1 is
	// JSON; later ones are JSON compressed with zlib.
	saveVersion = 2
	// maxSaveBytes bounds a save once it is unpacked. A level of 20,000 enemies takes about half.
	maxSaveBytes = 32 << 20
)

// ErrNewer is returned by Load for a save from a later release.
var ErrNewer = errors.New("the game was saved by a newer release")

// A ChangedError is returned by Load when the level is not as it was when the game was saved.
// It holds what is needed to begin that level again.
type ChangedError struct {
	Loadout Loadout // of the first player
}

func (*ChangedError) Error() string { return "the level has changed since the game was saved" }

// Save returns the whole game but for its events and effects. Loading it and playing on is the same
// as playing on.
func (g *Game) Save() []byte {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(packer).Encode(g.saved()), packer.Close()); err != nil {
		panic(err) // only a number that is not finite can fail, and neither levels nor commands let one in
	}
	return packed.Bytes()
}

// Load resumes a game in the level that it was saved in, with its players in their slots. A save has
// its own actors and pickups, so only the level's shape must be as it was. The error is ErrNewer, a
// *ChangedError, or else says how the save is damaged.
func Load(cast *Cast, l *level.Level, data []byte) (*Game, error) {
	s, err := decodeSave(data)
	if err != nil {
		return nil, err
	}
	if s.Version < 1 || !s.Rules.valid() {
		return nil, damaged(errors.New("it has no version or no rules"))
	}
	g := New(cast, l, Rules(s.Rules), 0)
	if s.Version == 1 {
		g.upgradeFrom1(s)
	}
	if s.Cast != cast.Name {
		return nil, &ChangedError{}
	}
	if s.Level != shapeDigest(l) {
		return nil, &ChangedError{cast.withinLimits(cast.loadout(s.Loadout))}
	}
	if err := g.restore(s); err != nil {
		return nil, damaged(err)
	}
	return g, nil
}

func decodeSave(data []byte) (*savedGame, error) {
	if !bytes.HasPrefix(data, []byte("{")) {
		unpacker, err := zlib.NewReader(bytes.NewReader(data))
		if err == nil {
			data, err = io.ReadAll(io.LimitReader(unpacker, maxSaveBytes))
		}
		if err != nil {
			return nil, damaged(err)
		}
	}
	// A field of the wrong type does not stop the rest being read, so the version is known whatever the shape.
	var s savedGame
	err := json.Unmarshal(data, &s)
	if s.Version > saveVersion {
		return nil, ErrNewer
	} else if err != nil {
		return nil, damaged(err)
	}
	return &s, nil
}

func damaged(cause error) error { return fmt.Errorf("the saved game is damaged: %w", cause) }

// SaveLoadout is a loadout in a form to store, which names its weapons and ammunition.
func (c *Cast) SaveLoadout(l Loadout) []byte {
	data, err := json.Marshal(c.savedLoadout(c.withinLimits(l)))
	if err != nil {
		panic(err) // a lawful loadout has only finite numbers
	}
	return data
}

// LoadLoadout reads what SaveLoadout wrote. No data is the zero Loadout.
func (c *Cast) LoadLoadout(data []byte) (Loadout, error) {
	if len(data) == 0 {
		return Loadout{}, nil
	}
	var s savedLoadout
	if err := json.Unmarshal(data, &s); err != nil {
		return Loadout{}, damaged(err)
	}
	return c.withinLimits(c.loadout(s)), nil
}
