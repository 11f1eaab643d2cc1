package ui_test

import (
	"strings"
	"testing"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/ui"
	"cellblock/level"
	"cellblock/level/geom"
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

func TestADeathmatchTellsANewcomerTheKeysAndHowLongTheyAreSafe(t *testing.T) {
	p := sitWith(t, ui.Config{Profile: newProfile(), Online: true, Start: ui.Start{Mode: game.Deathmatch}})
	p.sees("Walk with [W] and [S]", "PROTECTED  10", "Place 1/6")
	p.frame.Resize(40, 12)
	p.wait(time.Second / 10)
	p.sees("Walk with [W] and [S]", "PROTECTED  10", "Tab: scores")
	p.press('w')
	p.sees("PROTECTED   3")
	p.doesNotSee("Walk with")
	p.press(' ')
	p.doesNotSee("PROTECTED")
}

func TestATeammateAtArmsLengthIsSeenAndNamed(t *testing.T) {
	lobby := lobbyOf(episodeOf(t, "saga", "#######\n#.>..E#\n#######"))
	p := sitWith(t, ui.Config{Profile: newProfile(), Lobby: lobby, Online: true, Start: ui.Start{Mode: game.Coop}})
	alone := p.picture()
	mate, err := lobby.Join(t.Context(), match.Request{Mode: game.Coop, Name: "bob", Pilot: standing{}})
	if err != nil {
		t.Fatal(err)
	}
	defer mate.Leave()
	mate.Game(func(g *game.Game) { g.Place(1, level.Place{At: g.Start.At.Add(geom.Vec2{X: 0.9})}) })
	p.wait(2 * time.Second)
	changed := 0
	for i, cell := range p.picture() {
		if difference := int(cell.Bg&0xff) - int(alone[i].Bg&0xff); max(difference, -difference) > 30 {
			changed++
		}
	}
	if changed < len(alone)/10 || strings.Count(p.text(), "bob") != 3 { // also in the corner, and as having joined
		t.Errorf("%d of %d cells show bob:\n%s", changed, len(alone), p.text())
	}
}

type standing struct{}

func (standing) Command(time.Time) game.Command { return game.Command{} }
