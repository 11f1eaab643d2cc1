package ui_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/ui"
	"cellblock/term"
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

func TestTheTitleListsEpisodesAndTellsNamesakesApart(t *testing.T) {
	installed := func() (all []*episode.Episode) {
		for _, file := range []string{"old.zip", "new.zip", "third", "fourth"} {
			e := episodeOf(t, "file:/episodes/"+file, ">E", ">E")
			e.Name = "The Mine"
			all = append(all, e)
		}
		return all
	}
	p := sitWith(t, ui.Config{Profile: newProfile(), Installed: installed})
	p.sees("> New game", "Break-out", "The Overseer", "3 levels", "Endless", "The Mine (old.zip)", "The Mine (new.zip)", "Quit")
	p.choose("More games")
	p.sees("The Mine (third)")
	p.choose("The Mine (fourth)")
	p.choose("Normal")
	p.sees("HEALTH")
}

func TestAnEnemysTipIsGivenAtTheFirstMeetingOnly(t *testing.T) {
	const tip = "DRONE: Its bolts are slow"
	me := newProfile()
	chosen := me.Settings()
	chosen.Terminal, chosen.Glyphs = "another", "ascii"
	me.SetSettings(chosen)
	p := sit(t, me, startIn(t, ">......d"))
	p.hold('w', 100*time.Millisecond)
	p.wait(time.Second)
	p.sees(tip)
	if now := me.Settings(); now.Terminal != "another" || now.Glyphs != "ascii" {
		t.Errorf("the meeting has changed the settings to %+v", now)
	}

	p = sit(t, me, startIn(t, ">......d"))
	p.hold('w', 100*time.Millisecond)
	p.wait(time.Second)
	p.doesNotSee(tip)
}

// rowOf is the first row of the screen that holds some text.
func (p *player) rowOf(text string) int {
	p.Helper()
	p.sees(text)
	before, _, _ := strings.Cut(p.text(), text)
	return strings.Count(before, "\n")
}

func TestEverydayPickupsKeepToACornerAndLeaveNewsAlone(t *testing.T) {
	p := sitIn(t, ">Sa....")
	p.hold('w', time.Second)
	if news, supply := p.rowOf("Picked up the shotgun [3]"), p.rowOf("Picked up bullets"); news > 12 || supply < 18 {
		t.Errorf("the weapon is told of in row %d and the bullets in row %d:\n%s", news, supply, p.text())
	}
}

func TestThePauseMenuRepeatsTheLatestHint(t *testing.T) {
	p := sit(t, newProfile(), campaignStart())
	p.press(term.KeyEsc)
	p.sees("Paused", "Walk with [W]")
}

func TestAKeyThatHasBeenSeenStaysAtTheMapsEdge(t *testing.T) {
	e := episodeOf(t, "mine", ">"+strings.Repeat(".", 10)+"r")
	e.Mapped = false
	p := sit(t, newProfile(), ui.Start{At: e.First(0)})
	p.sees("K\n")
}

func TestEveryWordOfALongStoryAndEndingCanBeRead(t *testing.T) {
	var words []string
	for i := range 560 {
		words = append(words, fmt.Sprintf("w%03dx", i)+map[int]string{0: "\n\n"}[i%90])
	}
	for _, size := range []image.Point{{40, 12}, {80, 24}, {200, 60}} {
		e := episodeOf(t, "mine", ">..E")
		e.Story = strings.Join(words, " ")
		e.Ending = e.Story
		p := sit(t, newProfile(), ui.Start{At: e.First(0)})
		p.frame = paint.NewFrame(size.X, size.Y)
		readTo := func(last string) {
			p.wait(time.Second)
			shown := p.text()
			for strings.Contains(p.text(), "> More") {
				p.press(term.KeyEnter)
				shown += p.text()
			}
			p.sees("> " + last)
			for _, word := range words {
				if !strings.Contains(shown, strings.TrimSpace(word)) {
					t.Fatalf("at %v, %q is never shown", size, word)
				}
			}
			p.press(term.KeyEnter)
		}
		readTo("Play")
		p.walkOut()
		p.choose("Walk out")
		readTo("Thank you")
	}
}

func TestAfterADeathTheGameCanGoOnEasier(t *testing.T) {
	p := sitIn(t, ">~")
	for _, easier := range []string{"Restart on Normal", "Restart on Easy", "Try again"} {
		p.hold('w', time.Second)
		p.awaits("You died")
		if easier == "Try again" {
			p.doesNotSee("Restart on")
		}
		p.choose(easier)
		p.sees("HEALTH 100")
	}
}

func TestOtherAmmunitionShowsOnlyAfterAChangeOfWeapon(t *testing.T) {
	p := sitIn(t, ">c.....")
	p.hold('w', 500*time.Millisecond)
	p.doesNotSee("6 shells")
	p.press('1')
	p.wait(time.Second)
	p.sees("6 shells", "40 bullets")
	p.wait(3 * time.Second)
	p.doesNotSee("6 shells")
}

func TestAnEndlessLevelShowsItsDepth(t *testing.T) {
	at := episode.Endless().First(1)
	at.Depth = 3
	sit(t, newProfile(), ui.Start{At: at}).sees(", depth 3")
}

func TestTheTitleOffersToContinueWithoutWaitingForInstalledGames(t *testing.T) {
	me := newProfile()
	sit(t, me, campaignStart()).press(term.KeyF5)
	synctest.Test(t, func(t *testing.T) {
		start, terminal := time.Now(), &player{T: t}
		slow := func() []*episode.Episode { time.Sleep(time.Second); return nil }
		if _, err := ui.NewSession(t.Context(), ui.Config{Profile: me, Episodes: episode.BuiltIn(), Installed: slow}, terminal); err != nil || time.Since(start) > 0 {
			t.Errorf("the title came after %v; %v", time.Since(start), err)
		}
		time.Sleep(time.Minute)
	})
}

func TestALevelNamesItsAuthorAsItStarts(t *testing.T) {
	l := levelOf(t, ">..")
	l.Author = "Ann"
	sit(t, newProfile(), ui.Start{At: episode.Single("mine", l).First(0)}).sees("by Ann")
}
