package ui

import (
	"slices"
	"strings"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/profile"
)

// coopPrefix marks the game of a save that is a place in co-op: a level and this player's gear.
const coopPrefix = "coop:"

func isCoop(save profile.Save) bool { return strings.HasPrefix(save.Game, coopPrefix) }

// saveCoop keeps what a room has reached, once it has won a level.
func (s *Session) saveCoop(won *match.Snapshot) {
	e := won.Progress.Episode
	next, goesOn := won.Progress.After(&won.State)
	if !goesOn {
		next = won.Progress
	}
	point := levelStart(coopPrefix+e.ID, next, won.Rules.Difficulty, e.Carried(won.Player()))
	point.Finished = !goesOn
	if s.config.Profile.Identity() == profile.Guest {
		s.store(point, "")
	} else {
		s.store(point, "Progress saved")
	}
}

// coopSaves lists the newest co-op save of each episode here that has not been won since.
func (s *Session) coopSaves() []profile.Save {
	seen := map[string]bool{}
	return slices.DeleteFunc(s.saves(), func(save profile.Save) bool {
		older := seen[save.Game]
		seen[save.Game] = true
		return older || !isCoop(save) || save.Finished || s.known(save.Episode) == nil
	})
}

// carryOn asks for a place at the level of a co-op save, with its gear.
func (s *Session) carryOn(e *episode.Episode, save profile.Save) (match.Request, error) {
	body, err := s.config.Profile.Load(save)
	if err != nil {
		return match.Request{}, err
	}
	gear, err := e.Cast.LoadLoadout(body.Gear)
	return match.Request{Mode: game.Coop, Start: progressOf(e, &save), Gear: gear}, err
}

func (s *Session) resumeCoop(e *episode.Episode, save profile.Save) {
	request, err := s.carryOn(e, save)
	if err != nil {
		s.report(err)
		return
	}
	s.join(request)
}

func (s *Session) carryOnItems() (items []item) {
	for _, save := range s.coopSaves() {
		items = append(items, item{
			label: "Carry on", value: fixed(s.levelTitle(save)), note: s.gameTitle(save) + ". Friends who carry on from the same level join you.",
			enter: func() { s.resume(save) },
		})
	}
	return items
}
