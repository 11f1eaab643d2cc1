package ui

import (
	"context"
	"errors"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/profile"
)

// sideSlot saves a level that was asked for by name, where that would replace the campaign's save.
const sideSlot = "side"

func positionOf(save profile.Save) episode.Position {
	if save.Depth > 0 {
		return episode.Position{Episode: episode.Endless(), Depth: save.Depth, Seed: save.Seed}
	}
	return episode.Position{Episode: episode.Campaign(), Level: save.Level}
}

// prepare makes a level ready to enter, and saves its start.
func (s *Session) prepare(ctx context.Context, slot string, at episode.Progress, difficulty game.Difficulty, carried game.Loadout) (*solo, error) {
	l, err := at.Load(ctx)
	if err != nil {
		return nil, err
	}
	next := s.newSolo(l, at, slot, profile.Save{Level: at.Level, Depth: at.Depth, Seed: at.Seed, Difficulty: int(difficulty)})
	next.begin(carried)
	next.store()
	s.config.Profile.RecordDepth(at.Depth)
	return next, nil
}

// start begins a level in a slot, replacing whatever was saved there.
func (s *Session) start(slot string, at episode.Position, difficulty game.Difficulty) error {
	next, err := s.prepare(s.ctx, slot, episode.Progress{Position: at}, difficulty, game.Loadout{})
	if err == nil {
		s.enter(next)
	}
	return err
}

// startAsked starts a level that was asked for by name. It never replaces a saved campaign, nor a
// save of a later level.
func (s *Session) startAsked(start Start) error {
	_, campaignSaved := s.config.Profile.Saved(profile.Campaign)
	side, _ := s.config.Profile.Saved(sideSlot)
	slot := ""
	switch inCampaign := start.At.Episode.ID == profile.Campaign; {
	case inCampaign && !campaignSaved:
		slot = profile.Campaign
	case inCampaign && start.At.Number() >= positionOf(side).Number():
		slot = sideSlot
	}
	err := s.start(slot, start.At, start.Difficulty)
	if alone, started := s.page.(*solo); started {
		alone.reloads, alone.captions.warning = start.Reloads, start.Warning
	}
	return err
}

// resume goes on from a slot's save. One that cannot be loaded is left as it is.
func (s *Session) resume(slot string) error {
	save, _ := s.config.Profile.Saved(slot)
	at := positionOf(save)
	l, err := at.Load(s.ctx)
	if err != nil {
		return err
	}
	next := s.newSolo(l, episode.Progress{Position: at}, slot, save)
	err = next.restore(next.checkpoint())
	if err == nil {
		s.enter(next)
	} else if !errors.Is(err, game.ErrNewer) && save.Spot != nil && next.restore(save.Start) == nil {
		s.confirm("Your save is damaged", "The start of its level is sound.", "Leave it", "Start that level again", func() {
			s.enter(next)
			next.restart()
		})
		return nil
	}
	return err
}
