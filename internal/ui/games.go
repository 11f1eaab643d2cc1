package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/level"
)

// A savePoint is all that is needed to play on from some moment. A new game is one too, as yet unsaved.
type savePoint struct {
	profile.Save
	profile.Body // with no Spot, the level starts afresh
}

// newGame is the start of a game. One begun in the middle of an episode keeps its own saves, so
// that trying a level never pushes out those of a game played through.
func newGame(at episode.Position, difficulty game.Difficulty) savePoint {
	key := at.Episode.ID
	if at.Number() > 1 {
		key += "@" + at.Level
	}
	return levelStart(key, episode.Progress{Position: at}, difficulty, game.Loadout{})
}

// levelStart is the checkpoint at the start of a level. It needs no loading of that level.
func levelStart(key string, at episode.Progress, difficulty game.Difficulty, carried game.Loadout) savePoint {
	e := at.Episode
	return savePoint{Save: profile.Save{
		Game: key, Kind: profile.Checkpoint, Episode: e.ID, Files: e.Files, Name: e.Name,
		Level: at.Level, Title: at.Title(), Number: at.Number(), Depth: at.Depth, Seed: at.Seed,
		Difficulty: int(difficulty), Totals: profile.Totals(at.Totals),
		Health: cmp.Or(carried.Health, e.Cast.Player.Start.Health),
	}, Body: profile.Body{Gear: e.Cast.SaveLoadout(carried)}}
}

func durationOf(ticks int) time.Duration { return time.Duration(ticks) * time.Second / game.Rate }

func progressOf(e *episode.Episode, save *profile.Save) episode.Progress {
	return episode.Progress{
		Position: episode.Position{Episode: e, Level: save.Level, Depth: save.Depth, Seed: save.Seed},
		Totals:   episode.Totals(save.Totals),
	}
}

// atLevelStart is the point with all that was done in its level undone.
func (p savePoint) atLevelStart() savePoint {
	p.Kind, p.Spot, p.Ticks = profile.Checkpoint, nil, 0
	return p
}

// newGame makes the point's game. If the level has changed since, it starts again with the same
// gear, and the warning says so.
func (p *savePoint) newGame(cast *game.Cast, l *level.Level, name string) (g *game.Game, warning string, err error) {
	carried, err := cast.LoadLoadout(p.Gear)
	if err != nil {
		return nil, "", err
	}
	saved := p.Spot
	if saved == nil {
		saved = p.Start // saves from before Gear have the whole game as the level began
	}
	if saved != nil {
		g, err = game.Load(cast, l, saved)
		changed, hasChanged := errors.AsType[*game.ChangedError](err)
		if !hasChanged {
			return g, "", err
		}
		carried, warning = changed.Loadout, "This level has changed since your save, so it starts again."
	}
	g = game.New(cast, l, game.Rules{Difficulty: game.Difficulty(p.Difficulty)}, p.Seed)
	g.Join(name, carried)
	return g, warning, nil
}

// starting is the work of entering a level of an episode.
func (s *Session) starting(e *episode.Episode, point savePoint) work {
	name := s.config.Name
	return func(ctx context.Context) (func(), error) {
		at := progressOf(e, &point.Save)
		l, err := at.Load(ctx)
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return nil, err
		}
		g, warning, err := point.newGame(e.Cast, l, name)
		if err != nil && point.Spot != nil && !errors.Is(err, game.ErrNewer) {
			return func() {
				s.confirm("This save is damaged", "You can load another, or start its level again.", "Leave it", "Start that level again", func() {
					s.startGame(e, point.atLevelStart())
				})
			}, nil
		}
		return func() { s.enterSolo(at, point, g, warning) }, err
	}
}

func (s *Session) startGame(e *episode.Episode, point savePoint) {
	s.load(point.Title, s.starting(e, point))
}

// known finds an episode that needs no opening: the one being played, or one of the Config's.
func (s *Session) known(id string) *episode.Episode {
	if alone, playing := s.page.(*solo); playing && alone.progress.Episode.ID == id {
		return alone.progress.Episode
	}
	return episode.Find(s.episodes(), id)
}

// resume goes on from a save. One that cannot be loaded is left as it is.
func (s *Session) resume(save profile.Save) {
	known, config := s.known(save.Episode), &s.config
	if isCoop(save) && known != nil {
		s.resumeCoop(known, save)
		return
	}
	s.load(s.levelTitle(save), func(ctx context.Context) (func(), error) {
		body, err := config.Profile.Load(save)
		if err != nil {
			return nil, err
		}
		e := known
		switch {
		case e != nil:
		case config.Open == nil || len(save.Files) == 0:
			return nil, fmt.Errorf("this save needs %s, which is no longer here", cmp.Or(save.Name, save.Episode))
		default:
			e, err = config.Open(ctx, save.Files)
			if err != nil {
				return nil, fmt.Errorf("this save needs a file that cannot be opened: %w", err)
			}
		}
		return s.starting(e, savePoint{save, body})(ctx)
	})
}
