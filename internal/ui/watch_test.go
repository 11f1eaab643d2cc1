package ui_test

import (
	"testing"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/ui"
	"cellblock/term/paint"
)

func TestARoomMayCloseBeforeItsWatchersFirstFrame(t *testing.T) {
	lobby := lobbyOf(nil)
	last, err := lobby.Join(t.Context(), match.Request{Mode: game.Deathmatch})
	if err != nil {
		t.Fatal(err)
	}
	p := &player{T: t, frame: paint.NewFrame(80, 24), now: time.Now()}
	p.session, err = ui.NewSession(t.Context(), ui.Config{
		Profile: newProfile(), Lobby: lobby, Online: true, Episodes: episode.BuiltIn(), Start: ui.Start{Watch: true},
	}, p)
	if err != nil {
		t.Fatal(err)
	}
	defer p.session.Close()
	last.Leave()
	p.wait(time.Second)
	p.sees("Everybody has left")
}
