package ui_test

import (
	"strings"
	"testing"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/ui"
	"cellblock/term"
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

func TestCoopNamesItsKeysAndTellsTheEndingInASmallWindow(t *testing.T) {
	e := episodeOf(t, "saga", "#####\n#>.E#\n#####")
	e.Ending = "You come up on Friday. " + strings.Repeat("It rains. ", 200)
	p := sitWith(t, ui.Config{Profile: newProfile(), Lobby: lobbyOf(e), Online: true, Start: ui.Start{Mode: game.Coop}})
	p.frame.Resize(60, 16)
	p.wait(time.Second)
	p.sees("Tab: scores   T: chat")
	p.hold('w', 2*time.Second)
	p.sees("The end", "You come up on Friday")
	p.press(term.KeyEsc)
	p.sees("From the start again")
}
