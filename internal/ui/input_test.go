package ui_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"cellblock/internal/game"
	"cellblock/internal/ui"
	"cellblock/term"
)

func (p *player) paste(text string) {
	for _, r := range text {
		p.session.Handle(term.Event{Kind: term.PasteEvent, Text: r, At: p.now})
	}
	p.wait(time.Second)
}

const emptyRoom = "#######\n#>....#\n#.....#\n#######"

func TestAPasteDoesNothingInPlayOrInMenus(t *testing.T) {
	p := sitIn(t, emptyRoom)
	for range 2 {
		p.wait(time.Second)
		text, picture := p.text(), p.picture()
		p.paste("wwe s m?")
		if p.text() != text || !slices.Equal(p.picture(), picture) {
			t.Errorf("the screen changed from\n%s\nto\n%s", text, p.text())
		}
		p.press(term.KeyEsc)
	}
}

func TestAPasteStaysInTheChatLine(t *testing.T) {
	p := sit(t, newProfile(), ui.Start{Mode: game.Deathmatch})
	p.press('t')
	p.paste("two lines")
	p.press('!')
	p.sees("two lines!")
}

func TestLettersOfAnotherScriptBringAdviceOnce(t *testing.T) {
	p := sitIn(t, emptyRoom)
	p.press('ц')
	p.sees("The arrows work")
	p.wait(10 * time.Second)
	p.press('ς', 'ㅈ')
	if strings.Contains(p.text(), "The arrows work") {
		t.Errorf("the advice came again:\n%s", p.text())
	}
}

func TestTheMouseIsTaughtToThoseWhoNeedIt(t *testing.T) {
	for _, c := range []struct{ plainKeys, found, want bool }{{true, false, true}, {true, true, false}, {false, false, false}} {
		p := sitIn(t, emptyRoom)
		p.plainKeys = c.plainKeys
		p.session.Handle(term.Event{Key: 'w', Text: 'w', At: p.now})
		if c.found {
			p.session.Handle(term.Event{Kind: term.MouseEvent, Button: term.RightButton, X: 40, At: p.now})
		}
		p.wait(12 * time.Second)
		if got := strings.Contains(p.text(), "hold the right button"); got != c.want {
			t.Errorf("%+v: the screen holds\n%s", c, p.text())
		}
	}
}

func TestAFallbackIsExplainedEvenInAMenu(t *testing.T) {
	p := sit(t, newProfile(), ui.Start{})
	p.fallback = "No true pixels: the link is too slow."
	p.wait(time.Second)
	p.sees(p.fallback)
}

func TestANotchOfTheWheelChangesWeaponOnce(t *testing.T) {
	p := sitIn(t, ">S.....")
	p.hold('w', time.Second)
	p.sees("SHOTGUN")
	for _, notch := range []struct {
		event term.Event
		want  string
	}{{term.Event{Button: term.WheelUp}, "PISTOL"}, {term.Event{Button: term.WheelDown}, "SHOTGUN"}} {
		for range 3 {
			notch.event.Kind, notch.event.At = term.MouseEvent, p.now
			p.session.Handle(notch.event)
			p.wait(20 * time.Millisecond)
		}
		p.wait(time.Second)
		p.sees(notch.want)
	}
}
