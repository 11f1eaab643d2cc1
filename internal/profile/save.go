package profile

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"
)

// Games that version 1 treated apart. Any other text may name a game too.
const (
	Campaign = "campaign"
	Side     = "side" // a level of the campaign that was asked for by name
)

// A Kind is why a game was saved. A save never pushes out one of another kind.
type Kind string

// The kinds of save.
const (
	Manual     Kind = "manual"
	Checkpoint Kind = "checkpoint"
	Leaving    Kind = "leaving"
)

const (
	savesOfAKind = 3
	// Of a player's saves older than so many, only the newest and the furthest of a kind are kept.
	recentSaves  = 60
	maxBodyBytes = 16 << 20
)

var (
	errTooLarge = fmt.Errorf("cannot save: the game is larger than %d MB", maxBodyBytes>>20)
	errGone     = errors.New("that save has been replaced by newer ones")
)

// A Save describes a saved game, without its Body.
type Save struct {
	Game string `json:"game"` // saves push out only others of the same game
	Kind Kind   `json:"kind"`

	Episode    string   `json:"episode,omitempty"` // the identity of what is played
	Files      []string `json:"files,omitempty"`   // that it is read from, unless it is built in
	Name       string   `json:"name,omitempty"`    // of the episode
	Level      string   `json:"level,omitempty"`
	Title      string   `json:"title,omitempty"`  // of the level
	Number     int      `json:"number,omitempty"` // how far into the episode the level is, from 1
	Difficulty int      `json:"difficulty"`
	Seed       uint64   `json:"seed,omitempty"`  // of a generated level
	Depth      int      `json:"depth,omitempty"` // of a generated level

	Health   int    `json:"health,omitempty"`
	Ticks    int    `json:"ticks,omitempty"` // played in this level
	Totals   Totals `json:"totals,omitzero"`
	Finished bool   `json:"finished,omitempty"` // the game has been won
	// PlayedAt is when the player last did anything in this game. It orders saves, so that closing
	// a forgotten window does not make its game the newest. Zero is now.
	PlayedAt time.Time `json:"played_at"`

	body *Body // nil if it is only on the disk
}

// Totals sum up the levels finished so far.
type Totals struct {
	Levels     int `json:"levels"`
	Ticks      int `json:"ticks"`
	Kills      int `json:"kills"`
	Enemies    int `json:"enemies"`
	Items      int `json:"items,omitempty"`
	AllItems   int `json:"all_items,omitempty"`
	Secrets    int `json:"secrets"`
	AllSecrets int `json:"all_secrets"`
}

// A Body is a game in the game's own versioned form. Any part may be nil. The bytes must not be
// changed once they have been saved.
type Body struct {
	Gear  []byte // what the player carried into the level
	Start []byte // the game as the level began
	Spot  []byte // the game as it stands
}

func (b *Body) parts() []*[]byte { return []*[]byte{&b.Gear, &b.Start, &b.Spot} }

// newestFirst also tells saves apart: it is 0 only for two copies of one.
func newestFirst(a, b Save) int {
	return cmp.Or(b.PlayedAt.Compare(a.PlayedAt), cmp.Compare(a.Game, b.Game), cmp.Compare(a.Kind, b.Kind))
}

// retained returns, newest first, the saves worth keeping. For each game and kind those are the
// newest few and the furthest, so that no amount of play on an early level costs a later one.
func retained(saves []Save) []Save {
	slices.SortStableFunc(saves, newestFirst)
	saves = slices.CompactFunc(saves, func(a, b Save) bool { return newestFirst(a, b) == 0 })

	type series struct {
		game string
		kind Kind
	}
	seen, furthest := map[series]int{}, map[series]int{}
	for i, save := range saves {
		of := series{save.Game, save.Kind}
		if best, found := furthest[of]; !found || save.Number > saves[best].Number {
			furthest[of] = i
		}
	}
	var kept []Save
	for i, save := range saves {
		of := series{save.Game, save.Kind}
		seen[of]++
		if seen[of] == 1 || seen[of] <= savesOfAKind && len(kept) < recentSaves || furthest[of] == i {
			kept = append(kept, save)
		}
	}
	return kept
}

// bodyKey is where a save's body is stored.
func (s Save) bodyKey(identity string) string {
	return fmt.Sprintf("%s %d %s %s", identity, s.PlayedAt.UnixNano(), s.Kind, s.Game)
}

// lengthSize is the bytes of a part's length.
const lengthSize = 4

// joined is each part after its length.
func (b *Body) joined() (data []byte) {
	for _, part := range b.parts() {
		data = append(binary.BigEndian.AppendUint32(data, uint32(len(*part))), *part...)
	}
	return data
}

func (b *Body) size() int { return 3*lengthSize + len(b.Gear) + len(b.Start) + len(b.Spot) }

// pack is the body as it is stored: joined, and deflated.
func (b *Body) pack() []byte {
	var packed bytes.Buffer
	// The level is valid and a buffer takes every write, so none of this can fail.
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression)
	_, _ = w.Write(b.joined())
	_ = w.Close()
	return packed.Bytes()
}

func unpack(packed []byte) (body Body, err error) {
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxBodyBytes))
	if err != nil {
		return Body{}, errDamaged
	}
	for _, part := range body.parts() {
		if len(data) < lengthSize || uint64(binary.BigEndian.Uint32(data)) > uint64(len(data)-lengthSize) {
			return Body{}, errDamaged
		}
		end := lengthSize + int(binary.BigEndian.Uint32(data))
		*part, data = append([]byte(nil), data[lengthSize:end]...), data[end:]
	}
	return body, nil
}
