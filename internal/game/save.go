package game

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"cellblock/level"
)

// saveVersion changes only when an old release could no longer make sense of a save.
const saveVersion = 1

// ErrNewer is returned by Load for a save from a later release.
var ErrNewer = errors.New("the game was saved by a newer release")

// A ChangedError is returned by Load when the level is not as it was when the game was saved.
// It holds what is needed to begin that level again.
type ChangedError struct {
	Rules   Rules
	Loadout Loadout // of the first player
}

func (*ChangedError) Error() string { return "the level has changed since the game was saved" }

// A save is JSON, and the names of the fields in it are the stored form: testdata holds a save of
// each version, which must always load. Kinds, weapons and activities are stored by name.
type save struct {
	label
	State  State
	Motion level.Motion
	Hidden workings
}

// A label is the part of a save that is of use even if the rest no longer fits.
type label struct {
	Version int
	Level   string // a digest
	Rules   Rules
	Loadout Loadout
}

// Save returns the whole game. Loading it and playing on is the same as playing on.
func (g *Game) Save() []byte {
	s := save{label{saveVersion, digest(g.Level), g.Rules, StartingLoadout()}, g.State, g.Motion, g.hidden}
	if i := slices.IndexFunc(g.Players, func(p Player) bool { return p.Present }); i >= 0 {
		s.Loadout = g.Players[i].Loadout()
	}
	data, err := json.Marshal(s)
	if err != nil {
		panic(err) // only a number that is not finite can fail, and neither levels nor commands let one in
	}
	return data
}

// Load resumes a game in the level that it was saved in, with its players in their slots.
// The error is ErrNewer, a *ChangedError, or else says how the save is damaged.
func Load(l *level.Level, data []byte) (*Game, error) {
	var version struct{ Version int }
	if err := json.Unmarshal(data, &version); err != nil {
		return nil, damaged(err)
	}
	if version.Version > saveVersion {
		return nil, ErrNewer
	}
	var s save
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, damaged(err)
	}
	if version.Version < 1 || !s.Rules.valid() {
		return nil, damaged(errors.New("it has no version or no rules"))
	}
	changed := &ChangedError{s.Rules, s.Loadout.lawful()}
	if s.Level != digest(l) {
		return nil, changed
	}
	g := New(l, s.Rules, 0)
	// The same level can still be peopled otherwise by the rules of another release.
	if !slices.EqualFunc(g.Actors, s.State.Actors, func(a, b Actor) bool { return a.Kind == b.Kind }) ||
		!slices.EqualFunc(g.Props, s.State.Props, func(a, b Prop) bool { return a.Kind == b.Kind }) {
		return nil, changed
	}
	if err := g.check(&s); err != nil {
		return nil, damaged(err)
	}
	g.restore(&s)
	return g, nil
}

func damaged(cause error) error { return fmt.Errorf("the saved game is damaged: %w", cause) }

// restore takes over a save that has been checked. Sizes and limits are this release's.
func (g *Game) restore(s *save) {
	for i := range s.State.Props {
		s.State.Props[i].Model = g.Props[i].Model
	}
	for i := range s.State.Actors {
		a, fresh := &s.State.Actors[i], &g.Actors[i]
		a.Radius, a.Height, a.Step = fresh.Radius, fresh.Height, fresh.Step
		a.Health, a.Stage = min(a.Health, fresh.Health), min(a.Stage, max(len(bestiary[a.Kind].stages)-1, 0))
	}
	for i := range s.State.Players {
		if p := &s.State.Players[i]; p.Present {
			p.Radius, p.Height, p.Step = level.PlayerRadius, level.PlayerHeight, level.PlayerStep
			p.Health, p.Gear = min(p.Health, MaxHealth), Loadout{MaxHealth, p.Gear}.lawful().Gear
		} else {
			*p = Player{}
		}
	}
	s.State.World, s.State.Rules = level.World{Level: g.Level, Motion: s.Motion}, s.Rules
	s.State.CopyTo(&g.State)
	s.Hidden.Secrets = append(g.hidden.Secrets, s.Hidden.Secrets...)
	g.hidden = s.Hidden
	g.resumeSweeps()
}

// digest sums up all of a level that bears on play, to the millimetre. Looks may change freely.
func digest(l *level.Level) string {
	sum := sha256.New()
	var buffer []byte
	add := func(text string, numbers ...float64) {
		buffer = append(binary.AppendUvarint(buffer[:0], uint64(len(text))), text...)
		for _, n := range numbers {
			// The offset keeps round numbers clear of the rounding, where processors could disagree.
			buffer = binary.AppendVarint(buffer, int64(math.Floor(min(n, 1e9)*1000+0.37)))
		}
		sum.Write(buffer)
	}
	for _, s := range l.Sectors {
		add("sector", float64(s.EndWall), s.Floor, s.Headroom(), float64(s.Lift), float64(s.Secret))
	}
	for i := range l.Walls {
		add("", l.Walls[i].A.X, l.Walls[i].A.Y)
	}
	for _, p := range l.Panels {
		add(fmt.Sprintf("%s %t %t", p.Tag, p.Door, p.Hidden), p.A.X, p.A.Y, p.B.X, p.B.Y, p.Bottom, p.Top, float64(p.Key))
	}
	for _, lift := range l.Lifts {
		add(lift.Tag, lift.Low, lift.High)
	}
	for _, t := range l.Things {
		add(string(t.Kind)+" "+t.Tag, t.At.X, t.At.Y, t.Z, float64(t.Skill))
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

// MarshalText stores a weapon by name.
func (w Weapon) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText reads a weapon's name. One that this release does not have is NoWeapon.
func (w *Weapon) UnmarshalText(name []byte) error {
	*w = NoWeapon
	for i := range weapons {
		if weapons[i].name == string(name) {
			*w = Weapon(i)
		}
	}
	return nil
}

// MarshalJSON stores a set as a list of names.
func (s WeaponSet) MarshalJSON() ([]byte, error) {
	list := []Weapon{}
	for w := Fists; w <= Launcher; w++ {
		if s.Has(w) {
			list = append(list, w)
		}
	}
	return json.Marshal(list)
}

// UnmarshalJSON reads a list of names.
func (s *WeaponSet) UnmarshalJSON(data []byte) error {
	var list []Weapon
	err := json.Unmarshal(data, &list)
	*s = 0
	for _, w := range list {
		if w != NoWeapon {
			*s = s.With(w)
		}
	}
	return err
}
