package ui_test

import (
	"strings"
	"testing"
	"time"

	"cellblock/internal/game"
	"cellblock/internal/ui"
	"cellblock/term"
)

func TestHelpAndHintsNameTheKeysAsTheKeyboardDoes(t *testing.T) {
	p := sit(t, newProfile(), campaignStart())
	p.sees("Walk with [W]")
	p.session.Handle(term.Event{Key: 'a', Text: 'a', Position: 'q', At: p.now})
	p.wait(40 * time.Millisecond)
	p.session.Handle(term.Event{Key: 'a', Position: 'q', Action: term.Release, At: p.now})
	p.sees("Walk with [Z]")
	p.press('?')
	p.sees("Z or ↑", "Q,  D")
}

func TestHelpListsOnlyTheKeysThatWorkHere(t *testing.T) {
	alone := sitIn(t, ">..")
	alone.press('?')
	alone.sees("Quick save", "Find the exit")
	alone.doesNotSee("Chat")
	against := sit(t, newProfile(), ui.Start{Mode: game.Deathmatch})
	against.press('?')
	against.sees("Chat", "most kills")
	against.doesNotSee("Quick save")
}

func TestAWatcherIsGivenNoHints(t *testing.T) {
	config := ui.Config{Profile: newProfile(), Lobby: lobbyOf(campaignStart().At.Episode), Online: true, Start: ui.Start{Mode: game.Coop}}
	sitWith(t, config).sees("Walk with")
	config.Start = ui.Start{Watch: true}
	watcher := sitWith(t, config)
	watcher.sees("Watching ann")
	watcher.doesNotSee("or the mouse")
	watcher.press('?')
	watcher.sees("Another player")
	watcher.doesNotSee("Weapons")
}

func TestTheScoresKeyGivesTheTallySoFar(t *testing.T) {
	p := sitIn(t, ">.#g")
	p.press(term.KeyTab)
	p.sees("Kills 0 of 1, Time 0:00")
}

func TestASettingStepsEitherWayByMouseOrLetters(t *testing.T) {
	p := sit(t, newProfile(), ui.Start{})
	p.choose("Settings")
	p.sees("auto (24bit)", "auto (half)")
	click := func(text string, offset int) {
		for y, line := range strings.Split(p.text(), "\n") {
			if x := strings.Index(line, text); x >= 0 {
				p.session.Handle(term.Event{Kind: term.MouseEvent, Button: term.LeftButton, X: x + offset, Y: y, At: p.now})
			}
		}
		p.wait(40 * time.Millisecond)
	}
	click("< 75 >", 0)
	p.sees("< 70 >")
	click("< 70 >", 5)
	p.press('d', 'd', 'a')
	p.sees("< 80 >")
}

func TestAnyFirstGameNamesTheKeysUntilThePlayerHasWalked(t *testing.T) {
	p := sit(t, newProfile(), ui.Start{})
	p.choose("Endless")
	p.choose("Normal")
	p.sees("Walk with [W] and [S], turn with [←] and [→], and fire with [Space].")
	p.step()
	p.press(term.KeyEsc)
	p.choose("Restart the level")
	p.choose("Restart")
	p.doesNotSee("Walk with")
}

func TestTheMouseAloneLeavesHelpAndTheChoiceOfDifficulty(t *testing.T) {
	p := sit(t, newProfile(), ui.Start{})
	click := func(label string) {
		p.sees(label)
		before, _, _ := strings.Cut(p.text(), label)
		p.session.Handle(term.Event{Kind: term.MouseEvent, Button: term.LeftButton, X: 40, Y: strings.Count(before, "\n"), At: p.now})
		p.wait(time.Second / 10)
	}
	for _, label := range []string{"Endless", "Back", "Help", "Turn round", "Quit"} {
		click(label)
	}
	if p.session.Draw(p.frame, p.now) {
		t.Errorf("the game has not quit:\n%s", p.text())
	}
}

func TestNewsAndMenusLeaveTheMapsTitleAndTheStatusRowWhole(t *testing.T) {
	p := sit(t, newProfile(), campaignStart())
	p.press('m', term.KeyF5)
	p.sees("Saved", "Cell Block B   + - zoom")
	p.press(term.KeyEsc)
	p.choose("Settings")
	p.choose("Keys")
	p.sees("Layout", "ARMOUR   0")
}

func TestAPauseLeavesTheStoryWhole(t *testing.T) {
	p := sit(t, newProfile(), campaignStart())
	p.session.Handle(term.Event{Kind: term.FocusEvent, At: p.now})
	p.wait(time.Second)
	p.sees("Paused until you move", "lock in a thousand fails. It is yours.")
}
