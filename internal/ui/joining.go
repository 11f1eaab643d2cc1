package ui

import (
	"context"
	"errors"

	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/profile"
	"cellblock/internal/share"
	"cellblock/internal/ui/controls"
)

// newMultiplayer returns a page that has no seat yet, and fills in who is asking for one.
func (s *Session) newMultiplayer(request *match.Request) *multiplayer {
	r := &multiplayer{play: s.newPlay(request.Mode == game.Coop), round: -1}
	r.waiting = !s.config.Online
	request.Name, request.Pilot, request.Account = s.config.Name, r.controls, share.From(s.ctx)
	request.Identity, request.Said = s.config.Host.Identity, s.config.Host.Said
	if s.config.Online {
		r.welcome = s.welcomeLine()
		me, name := s.config.Profile, s.config.Name
		request.Scored = func(result match.Result) { me.Score(standingOf(name, result)) }
	}
	return r
}

func standingOf(name string, result match.Result) profile.Standing {
	standing := profile.Standing{Name: name, Kills: result.Frags, Deaths: result.Deaths}
	if result.Stayed {
		standing.Rounds = 1
	}
	if result.Won {
		standing.Wins = 1
	}
	return standing
}

// join enters a room. If that opens one, the player waits for its level and may give up.
func (s *Session) join(request match.Request) {
	r, lobby := s.newMultiplayer(&request), s.config.Lobby
	seat, err := lobby.TryJoin(request)
	switch {
	case err == nil:
		r.seat = seat
		s.enter(r)
	case errors.Is(err, match.ErrUnprepared):
		s.load("Opening a room", func(ctx context.Context) (func(), error) {
			prepared, err := lobby.Prepare(ctx, request)
			return func() { s.join(prepared) }, err
		})
	default:
		s.report(err)
	}
}

// startInRoom enters the room that a session was started for, before there is a screen to wait on.
func (s *Session) startInRoom(start Start) (err error) {
	request := match.Request{Mode: start.Mode, Arenas: start.Arenas}
	request.Start.Position = start.At
	if start.CarryOn {
		saves := s.coopSaves()
		if len(saves) == 0 {
			return errors.New("you have no co-op game to continue")
		}
		request, err = s.carryOn(s.known(saves[0].Episode), saves[0])
		if err != nil {
			return err
		}
	}
	request.Room = start.Room
	r := s.newMultiplayer(&request)
	r.seat, err = s.config.Lobby.Join(s.ctx, request)
	if err == nil {
		s.enter(r)
	}
	return err
}

func (s *Session) watch(mode game.Mode, room string) error {
	seat, err := s.config.Lobby.Watch(mode, room, s.config.Name)
	if err == nil {
		r := &multiplayer{play: s.newPlay(false), round: -1, followKey: s.keys.Label(controls.Fire)}
		r.watching = true
		r.seat = seat
		s.enter(r)
	}
	return err
}
