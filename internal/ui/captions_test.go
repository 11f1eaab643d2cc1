package ui_test

import (
	"strings"
	"testing"
	"time"

	"cellblock/internal/ui"
	"cellblock/term/paint"
)

func TestAStoryIsWrappedIntoEvenLines(t *testing.T) {
	e := episodeOf(t, "mine", ">..E")
	e.Story = "At sundown the power dips, and one lock in a thousand fails. It is yours."
	p := sit(t, newProfile(), ui.Start{At: e.First(0)})
	p.sees("At sundown the power dips, and one ", " lock in a thousand fails. It is yours.")
}

func TestDeathNamesAFloorThatHurts(t *testing.T) {
	p := sitIn(t, ">~")
	p.hold('w', time.Second)
	p.awaits("You died")
	p.sees("The floor here hurts.")
}

func TestTheTitleCanBeReadWithoutColour(t *testing.T) {
	p := sit(t, newProfile(), ui.Start{})
	p.mode = paint.Mode{Color: paint.NoColor, Glyphs: paint.ASCII}
	p.wait(time.Second)
	p.sees("C E L L B L O C K")
}

func TestNewGameListsEachEpisodeWithItsLength(t *testing.T) {
	p := sit(t, newProfile(), ui.Start{})
	p.doesNotSee("The Overseer")
	p.choose("New game")
	for name, length := range map[string]string{"Break-out": "6 levels", "The Overseer": "3 levels"} {
		_, after, _ := strings.Cut(p.text(), name)
		if !strings.HasPrefix(strings.TrimSpace(after), length) {
			t.Errorf("%s is not listed with %s:\n%s", name, length, p.text())
		}
	}
}
