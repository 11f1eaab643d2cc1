package ui

import (
	"errors"
	"fmt"
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/maps"
)

// sideSlot saves a level that was asked for by name, where that would replace the campaign's save.
const sideSlot = "side"

// campaignNumber is a level's place in the campaign, from 1, or 0.
func campaignNumber(name string) int { return slices.Index(maps.Campaign(), name) + 1 }

// following is the save, yet to be started, of the level after this one.
func following(save profile.Save) (next profile.Save, exists bool) {
	next = profile.Save{Difficulty: save.Difficulty, Seed: save.Seed}
	if save.Depth > 0 {
		next.Depth = save.Depth + 1
		return next, true
	}
	if number := campaignNumber(save.Level); number > 0 && number < len(maps.Campaign()) {
		next.Level = maps.Campaign()[number]
	}
	return next, next.Level != ""
}

func levelOf(save profile.Save) (*level.Level, error) {
	if save.Depth == 0 {
		return maps.Load(save.Level)
	}
	return format.Generated(save.Seed+uint64(save.Depth), save.Depth-1)
}

// describe names a save in a few words.
func describe(save profile.Save) string {
	if save.Depth > 0 {
		return fmt.Sprint("depth ", save.Depth)
	}
	return maps.Title(save.Level)
}

// prepare makes a level ready to enter, and saves its start.
func (s *Session) prepare(slot string, save profile.Save, carried game.Loadout) (*solo, error) {
	l, err := levelOf(save)
	if err != nil {
		return nil, err
	}
	next := s.newSolo(l, slot, save)
	next.begin(carried)
	next.store()
	s.config.Profile.RecordDepth(save.Depth)
	return next, nil
}

// start begins a level in a slot, replacing whatever was saved there.
func (s *Session) start(slot string, save profile.Save) error {
	next, err := s.prepare(slot, save, game.StartingLoadout())
	if err == nil {
		s.enter(next)
	}
	return err
}

// visit starts a built-in level that was asked for by name. It never replaces a saved campaign,
// nor a save of a later level.
func (s *Session) visit(name string, difficulty game.Difficulty) error {
	_, campaignSaved := s.config.Profile.Saved(profile.Campaign)
	side, _ := s.config.Profile.Saved(sideSlot)
	slot := ""
	switch number := campaignNumber(name); {
	case number > 0 && !campaignSaved:
		slot = profile.Campaign
	case number > 0 && number >= campaignNumber(side.Level):
		slot = sideSlot
	}
	return s.start(slot, profile.Save{Level: name, Difficulty: int(difficulty)})
}

// resume goes on from a slot's save. One that cannot be loaded is left as it is.
func (s *Session) resume(slot string) error {
	save, _ := s.config.Profile.Saved(slot)
	l, err := levelOf(save)
	if err != nil {
		return err
	}
	next := s.newSolo(l, slot, save)
	if err = next.restore(next.checkpoint()); err == nil {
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

func (s *Session) playCustom(custom *Custom, difficulty game.Difficulty) {
	next := s.newSolo(custom.Level, "", profile.Save{Difficulty: int(difficulty)})
	next.custom, next.explored = custom, false
	next.begin(game.StartingLoadout())
	next.captions.warning = custom.Warning
	s.enter(next)
}
