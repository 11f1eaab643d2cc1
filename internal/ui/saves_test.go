package ui_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/internal/testfile"
	"cellblock/internal/ui"
	"cellblock/level"
	"cellblock/term"
)

// A disk is a data folder that several windows use, each through a store of its own.
type disk struct {
	*testing.T
	dir      string
	episodes []*episode.Episode
}

func newDisk(t *testing.T, episodes ...*episode.Episode) *disk {
	return &disk{t, t.TempDir(), episodes}
}

func (d *disk) window(start ui.Start) *player {
	d.Helper()
	store := profile.Open(d.dir)
	d.Cleanup(func() { _ = store.Close(context.Background()) }) // a test of a broken folder expects an error
	p := sitWith(d.T, ui.Config{Profile: store.Profile(profile.Local), Episodes: d.episodes, Start: start})
	p.store = store
	return p
}

// quit closes the window, and waits for its saves.
func (p *player) quit() {
	p.Helper()
	p.session.Close()
	if err := p.store.Flush(p.Context()); err != nil {
		p.Fatal(err)
	}
}

func (p *player) step() { p.hold('w', 100*time.Millisecond) }

// mine has five short levels, named One to Five.
func mine(t *testing.T) *episode.Episode {
	return episodeOf(t, "mine", ">..E", ">..E", ">..E", ">..E", ">..E")
}

func (p *player) walkOut() {
	p.Helper()
	p.hold('w', 1500*time.Millisecond)
	p.awaits("escaped")
}

func TestContinueResumesOnTheSpot(t *testing.T) {
	d := newDisk(t)
	before := d.window(campaignStart())
	before.hold(term.KeyLeft, 700*time.Millisecond)
	before.wait(time.Second)
	before.quit()

	after := d.window(ui.Start{})
	after.choose("Continue")
	after.wait(time.Second)
	if !slices.Equal(before.picture(), after.picture()) {
		t.Error("the view after Continue is not the one that was left")
	}
}

func TestLookingAtAGameSavesNothing(t *testing.T) {
	d := newDisk(t)
	p := d.window(campaignStart())
	p.press('m', term.KeyEsc)
	p.quit()
	if files, _ := os.ReadDir(d.dir); len(files) > 0 {
		t.Errorf("the data folder has %v", files)
	}
}

func TestOtherWindowsNeverCostALaterLevel(t *testing.T) {
	e := mine(t)
	d, first := newDisk(t, e), ui.Start{At: e.First(0)}
	forgotten := d.window(first)
	forgotten.step()
	p := d.window(first)
	for range 4 {
		p.walkOut()
		p.choose("On to")
	}
	p.quit()
	forgotten.quit()
	d.window(ui.Start{}).sees("Continue", "Five")

	for range 5 {
		again := d.window(first)
		again.walkOut()
		again.quit()
	}
	p = d.window(ui.Start{})
	p.choose("Load")
	p.sees("Health", "Time", "just now")
	p.choose("Checkpoint  Five")
	p.sees("HEALTH 100", "Five")
}

func TestTryingOneLevelKeepsTheSavesOfAnother(t *testing.T) {
	e := mine(t)
	d := newDisk(t, e)
	for _, index := range []int{3, 4, 4, 4, 4, 0} {
		p := d.window(ui.Start{At: e.Positions()[index]})
		p.step()
		p.quit()
	}
	p := d.window(ui.Start{})
	p.choose("Load")
	p.choose("On leaving  Four")
	p.sees("HEALTH 100", "Four")
}

func TestLeavingWhileBurningKeepsTheSaveBefore(t *testing.T) {
	e := episodeOf(t, "pit", ">.~~~~~~~~~~")
	d := newDisk(t, e)
	p := d.window(ui.Start{At: e.First(0)})
	p.press(term.KeySpace, term.KeyF5)
	p.awaits("Saved")
	p.hold('w', 1500*time.Millisecond)
	p.quit()

	p = d.window(ui.Start{})
	p.choose("Continue")
	p.press(term.KeyLeft)
	p.awaits("You died")
	p.choose("Try again")
	p.sees("HEALTH 100", "PISTOL  39")
}

func TestAKeyMakesACheckpointOnceThePlayerIsSafe(t *testing.T) {
	p := sitIn(t, ">r...~~~~~~~~~~")
	p.hold('w', 600*time.Millisecond)
	p.awaits("Checkpoint")
	p.hold('w', 2*time.Second)
	p.awaits("You died")
	p.choose("Try again")
	p.sees("HEALTH 100", " R ")
}

func TestNoCheckpointIsMadeInDanger(t *testing.T) {
	p := sitIn(t, ">r~~~~~~~~~~")
	p.hold('w', 1500*time.Millisecond)
	p.awaits("You died")
	if saves := p.me.Saves(); len(saves) > 0 {
		t.Errorf("saved %+v", saves)
	}
}

func TestTheDoorToABossMakesACheckpoint(t *testing.T) {
	p := sitIn(t, ">.+......#\n########W#")
	p.hold('w', 700*time.Millisecond)
	p.awaits("Checkpoint")
}

func TestQuickLoadGoesBackAndKeepsWhatItLeaves(t *testing.T) {
	p := sitIn(t, ">....")
	p.press(term.KeyF9)
	p.sees("F5 saves")
	p.press(term.KeyF5, term.KeySpace)
	p.sees("PISTOL  39", "Saved, until you leave")
	p.press(term.KeyF9)
	p.sees("PISTOL  40")
	p.press(term.KeyEsc)
	p.choose("Load")
	p.choose("On leaving")
	p.sees("PISTOL  39")
}

func TestAFailedSaveIsToldAtOnce(t *testing.T) {
	d := newDisk(t)
	d.dir = filepath.Join(d.dir, "data")
	p := d.window(startIn(t, ">...."))
	testfile.Write(t, "", d.dir, "") // a file where the folder should go
	p.press(term.KeyF5)
	p.awaits("Not saved")
	p.doesNotSee("Saved")

	if err := os.Remove(d.dir); err != nil {
		t.Fatal(err)
	}
	p.press(term.KeyF5)
	if err := p.store.Flush(t.Context()); err != nil {
		t.Fatal(err)
	}
	p.wait(time.Second)
	p.doesNotSee("Not saved")
}

func TestTwoWindowsKeepEachOthersSettings(t *testing.T) {
	d := newDisk(t)
	a, b := d.window(ui.Start{}), d.window(ui.Start{})
	for p, label := range map[*player]string{a: "Bob", b: "Flashes"} {
		p.choose("Settings")
		p.choose(label)
		p.quit()
	}
	if settings := d.window(ui.Start{}).me.Settings(); settings.Bob || settings.Flashes {
		t.Errorf("%+v", settings)
	}
}

func TestASaveOpensItsFilesAgainOrNamesWhatIsMissing(t *testing.T) {
	e, me := mine(t), newProfile()
	e.Files = []string{"/levels/mine.zip"}
	p := sit(t, me, ui.Start{At: e.First(0)})
	p.walkOut()
	p.session.Close()

	failure := errors.New("/levels/mine.zip: no such file")
	p = sitWith(t, ui.Config{Profile: me, Open: func(_ context.Context, files []string) (*episode.Episode, error) {
		if !slices.Equal(files, e.Files) {
			t.Errorf("asked to open %q", files)
		}
		return e, failure
	}})
	p.choose("Continue")
	p.sees("/levels/mine.zip")
	failure = nil
	p.choose("Back")
	p.choose("Continue")
	p.sees("HEALTH 100", "Two")

	p = sit(t, me, ui.Start{}) // as on a server, which opens nothing
	p.choose("Continue")
	p.sees("no longer here")
}

func TestADamagedSaveIsKeptAndItsLevelCanStartAgain(t *testing.T) {
	me := newProfile()
	me.Save(profile.Save{Game: "campaign", Episode: "campaign", Kind: profile.Manual, Level: "drains"}, profile.Body{Spot: []byte("nonsense")})
	p := sit(t, me, ui.Start{})
	p.choose("Continue")
	p.sees("damaged")
	p.choose("Start that level again")
	p.sees("HEALTH 100", "The Drains")
	p.session.Close()
	if body, _ := me.Load(me.Saves()[0]); string(body.Spot) != "nonsense" {
		t.Error("the save was replaced")
	}
}

func TestAnEpisodeCarriesGearToAnEndingWithItsTotals(t *testing.T) {
	e := episodeOf(t, "mine", ">..E", ">..E")
	e.Story, e.Ending = "Down you go.", "Daylight at last."
	p := sitWith(t, ui.Config{Profile: newProfile(), Episodes: []*episode.Episode{episode.BuiltIn()[0], e}})
	p.choose("mine")
	p.sees("Down you go.")
	p.press(term.KeyEnter)
	p.doesNotSee("Down you go.") // once is enough
	p.wait(time.Second)
	p.press(term.KeySpace)
	p.walkOut()
	p.sees("Time", "Best time", "> On to Two")
	p.doesNotSee("0 of 0")
	p.press(term.KeyEnter)
	p.sees("Two", "PISTOL  40") // a level tops up a poor supply
	p.walkOut()
	p.press(term.KeyEnter)
	p.sees("Daylight at last.", "Levels", "0:02")
	p.press(term.KeyEnter)
	p.doesNotSee("Continue")
	p.choose("mine")
	p.choose("Start at")
	p.sees("< Two >")
}

func TestASlowLoadCanBeGivenUp(t *testing.T) {
	e, cancelled := mine(t), make(chan struct{})
	e.Levels[0].Load = func(ctx context.Context) (*level.Level, error) {
		<-ctx.Done()
		close(cancelled)
		return nil, ctx.Err()
	}
	p := sitWith(t, ui.Config{Profile: newProfile(), Episodes: []*episode.Episode{episode.BuiltIn()[0], e}})
	p.choose("mine")
	p.impatient = true
	p.press(term.KeyEnter)
	p.sees("Loading", "One")
	p.press(term.KeyEsc)
	<-cancelled
	p.sees("> " + "Normal")
}

func TestCoopCarriesOnFromTheLevelReached(t *testing.T) {
	e, me := episodeOf(t, "mine", ">.S.E", ">..E"), newProfile()
	config := func(start ui.Start) ui.Config {
		return ui.Config{Profile: me, Episodes: []*episode.Episode{e}, Online: true, Lobby: lobbyOf(e), Start: start}
	}
	p := sitWith(t, config(ui.Start{Mode: game.Coop}))
	p.hold('w', 2*time.Second)
	p.awaits("Escaped")
	p.session.Close()

	p = sitWith(t, config(ui.Start{}))
	p.choose("Co-op")
	p.choose("Carry on")
	p.sees("Two", "SHOTGUN")
}

func TestEverySaveOfTheFirstReleasePlays(t *testing.T) {
	data := testfile.Gunzip(t, "../profile/testdata/store-1.db.gz")
	d := newDisk(t)
	testfile.Write(t, d.dir, "cellblock.db", string(data))
	for _, title := range []string{"Cell Block B", "The Foundry", "Depth 1"} {
		p := d.window(ui.Start{})
		p.choose("Load")
		p.choose("On leaving  " + title)
		p.sees("HEALTH 100")
		p.doesNotSee("has changed")
		p.press(term.KeyEsc)
		p.choose("Restart the level")
		p.choose("Restart")
		p.sees("HEALTH 100", "PISTOL  40")
	}
}

func TestAKeyHeldThroughTheExitChoosesNothing(t *testing.T) {
	p := sit(t, newProfile(), ui.Start{At: mine(t).First(0)})
	for range 61 {
		p.session.Handle(term.Event{Key: 'w', At: p.now})
		p.wait(40 * time.Millisecond)
		p.doesNotSee("> Leave")
	}
	p.sees("> On to Two")
}

func TestASecretLevelUnlocksNoOthers(t *testing.T) {
	e := episodeOf(t, "mine", ">.X", ">..E", ">..E", ">..E")
	e.Levels[0].Secret, e.Levels[2].Next, e.Levels[3].Next = "Four", "", "Two"
	p := sit(t, newProfile(), ui.Start{At: e.First(0)})
	p.walkOut()
	p.choose("On to Four")
	p.walkOut()
	if reached, newest := p.me.Furthest("mine"), p.me.Saves()[0]; reached.Level != "Two" || newest.Level != "Two" || newest.Number != 3 {
		t.Errorf("reached %+v, and saved %+v", reached, newest)
	}
}
