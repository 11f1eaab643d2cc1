package ui_test

import (
	"image"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"cellblock/internal/game"
	"cellblock/internal/sound"
	"cellblock/internal/ui"
	"cellblock/level"
	"cellblock/term"
	"cellblock/term/paint"
)

// pixelsOf bounds the pixels of the view that have exactly one colour.
func (p *player) pixelsOf(color paint.Color) (box image.Rectangle) {
	width := p.frame.Cols * p.frame.Scale
	for i, c := range p.frame.Plane {
		if c&0xffffff == color {
			box = box.Union(image.Rect(i%width, i/width, i%width+1, i/width+1))
		}
	}
	return box
}

const crossGreen, lockRed = 0x30ff60, 0xff3020

func TestTheCrosshairGrowsWithThePicture(t *testing.T) {
	p := sitIn(t, ">....")
	small := p.pixelsOf(crossGreen)
	p.frame.Resize(100, 100)
	p.wait(time.Second)
	if large := p.pixelsOf(crossGreen); small != image.Rect(38, 21, 43, 26) || large.Dx() < 3*small.Dx() || !image.Pt(50, 99).In(large) {
		t.Errorf("it covers %v at 80x24 and %v at 100x100", small, large)
	}
}

func TestTheCrosshairIsNotLostOnItsOwnColour(t *testing.T) {
	for _, behind := range []paint.Color{0x000000, 0xffffff, 0xff9020, crossGreen, 0x808080} {
		if got := ui.CrosshairOn(behind, paint.HalfBlocks); got == behind || (got == crossGreen) == (behind == crossGreen) {
			t.Errorf("on %06x it is %06x", behind, got)
		}
	}
}

func TestBracketsAreRoundTheTargetAndNotTheCrosshair(t *testing.T) {
	p := sitIn(t, "........g\n>........")
	if box := p.pixelsOf(lockRed); box.Empty() || box.Max.X > 39 {
		t.Errorf("the guard is to the left, and the brackets cover %v", box)
	}
	p.hold(term.KeyRight, 500*time.Millisecond)
	if box := p.pixelsOf(lockRed); !box.Empty() {
		t.Errorf("with no target, brackets cover %v", box)
	}
}

func TestBracketsLeaveADistantTargetClear(t *testing.T) {
	const grid = ">..............g"
	p := sitIn(t, grid)
	box := p.pixelsOf(lockRed)
	if box.Empty() {
		t.Fatal("there are no brackets")
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if p.frame.Plane[y*p.frame.Cols+(box.Min.X+box.Max.X)/2] == lockRed {
			t.Errorf("the brackets in %v meet in the middle of row %d", box, y)
		}
	}
}

func TestInFineGlyphsMarksAreThinLinesThatDifferInBrightness(t *testing.T) {
	p := sitIn(t, "........g\n>........")
	p.mode.Glyphs = paint.Fine
	p.frame.SetScale(4)
	p.wait(time.Second)
	p.sees("   ──", "│", "┌", "┐", "└", "┘")
	for _, behind := range []paint.Color{0x000000, 0xffffff, 0xff9020, crossGreen, 0x808080} {
		green := func(c paint.Color) int { return int(c >> 8 & 0xff) }
		if arm := ui.CrosshairOn(behind, paint.Fine); max(green(arm)-green(behind), green(behind)-green(arm)) < 100 {
			t.Errorf("on %06x the crosshair is %06x", behind, arm)
		}
	}
}

func TestTheMapShowsThePlayerAsAnArrow(t *testing.T) {
	p := sitIn(t, ".>.")
	p.sees("►")
	p.press('x')
	p.wait(time.Second)
	p.sees("◄")
	p.frame.Resize(160, 50)
	p.wait(time.Second)
	dart := p.pixelsOf(0xffffff)
	breadthAt := func(x int) (breadth int) {
		for y := dart.Min.Y; y < dart.Max.Y; y++ {
			if p.frame.Plane[y*p.frame.Cols+x]&0xffffff == 0xffffff {
				breadth++
			}
		}
		return breadth
	}
	if dart.Min.X < 120 || dart.Dx() < 3 || breadthAt(dart.Min.X) >= breadthAt(dart.Max.X-1) {
		t.Errorf("on a large map the player, in %v, does not point west", dart)
	}
}

func TestInFineGlyphsTheLogoKeepsToHalfCells(t *testing.T) {
	const outline = 0x0a080c
	p := sit(t, newProfile(), ui.Start{})
	half := p.pixelsOf(outline)
	p.mode.Glyphs = paint.Fine
	p.frame.SetScale(4)
	p.wait(40 * time.Millisecond)
	if fine := p.pixelsOf(outline); half.Empty() || fine.Min != half.Min.Mul(4) || fine.Max != half.Max.Mul(4) {
		t.Errorf("its outline covers %v in half blocks, and %v at four times the scale", half, fine)
	}
}

func TestTheTallyCountsItemsAndLooksBackFromTheExit(t *testing.T) {
	start := startIn(t, ">A.E#A")
	cast := *start.At.Episode.Cast
	armour, pickup := *cast.Prop("armour"), *cast.Prop("armour").Pickup
	pickup.Counted, armour.Pickup = true, &pickup
	cast.Props = maps.Clone(cast.Props)
	cast.Props["armour"], start.At.Episode.Cast = &armour, &cast
	p := sit(t, newProfile(), start)
	p.walkOut()
	p.sees("Items", "1 of 2", "◄")
}

func TestASoundOutOfViewIsMarkedOnItsSide(t *testing.T) {
	for grid, mark := range map[string]string{"g..\n...\n>..": "<<", ">..\n...\ng..": ">>", "g..>..": "vv"} {
		p := sitIn(t, grid)
		p.doesNotSee(mark)
		p.press(term.KeySpace)
		p.awaits(mark)
	}
	p := sitIn(t, ">...g")
	p.hold('w', 100*time.Millisecond)
	for !strings.Contains(p.text(), "You died") {
		p.wait(200 * time.Millisecond)
		for _, mark := range []string{"<<", ">>", "vv", "^^"} {
			p.doesNotSee(mark)
		}
	}
}

func TestTheSoundsOfAPlayerWhoHasLeftHarmNobody(t *testing.T) {
	config := ui.Config{Profile: newProfile(), Lobby: lobbyOf(episodeOf(t, "mine", ">...E")), Online: true, Start: ui.Start{Mode: game.Coop}}
	stays := sitWith(t, config)
	goes := sitWith(t, config)
	goes.wait(time.Second)
	goes.hold(term.KeySpace, time.Second)
	goes.session.Close()
	stays.now = goes.now
	stays.wait(time.Second)
	stays.sees("left", "HEALTH")
}

func TestTheStatusRowFitsAnyCastAtAnyWidth(t *testing.T) {
	start := startIn(t, ">..")
	cast := *start.At.Episode.Cast
	cast.Weapons = append(cast.Weapons[:len(cast.Weapons):len(cast.Weapons)], game.WeaponDef{Name: "super-shotgun", Slot: 9})
	player := game.Player{Keys: level.AllKeys, Gear: cast.Player.Start.Gear}
	player.Health, player.Armour = 200, 150
	for cols := 40; cols <= 200; cols++ {
		p := sitAtNothing(t, cols)
		ui.DrawStatus(p.frame, &cast, &player, "?")
		p.sees("200", "150", "PISTOL  40")
		if cols >= 100 {
			p.sees("(R)", " Y ", "HEALTH")
		} else if !strings.Contains(p.text(), "(Y)") {
			p.sees("RrBbYy")
		}
		if cols >= 180 {
			p.sees("shells", "rockets")
		}
	}
}

func sitAtNothing(t *testing.T, cols int) *player {
	return &player{T: t, frame: paint.NewFrame(cols, 1)}
}

func TestAShotIsHeardAtTheChosenVolume(t *testing.T) {
	mixer := new(sound.Mixer)
	p := sitWith(t, ui.Config{Profile: newProfile(), Mixer: mixer, Start: startIn(t, ">...")})
	peakOfAShot := func() float32 {
		p.wait(time.Second)
		p.press(term.KeySpace)
		samples := make([]float32, 1<<18) // longer than the shot
		if _, err := mixer.Read(samples); err != nil {
			t.Fatal(err)
		}
		return slices.Max(samples)
	}
	usual := peakOfAShot()
	p.press(term.KeyEsc)
	p.choose("Settings")
	p.choose("Volume")
	p.press(slices.Repeat([]term.Key{term.KeyLeft}, 10)...)
	p.press(term.KeyEsc, term.KeyEsc)
	if silenced := peakOfAShot(); usual < 0.05 || silenced != 0 {
		t.Errorf("a shot peaks at %v, and at no volume at %v", usual, silenced)
	}
}

func TestAPowerCountsDown(t *testing.T) {
	p := sitIn(t, ">F...")
	p.hold('w', 500*time.Millisecond)
	p.sees("FORCEFIELD  15")
	p.wait(10 * time.Second)
	p.sees("FORCEFIELD   5")
	p.wait(5 * time.Second)
	p.doesNotSee("FORCEFIELD")
}

func TestInASCIITheMapHoldsOnlyItsMarksAndALargeCrosshairHasArms(t *testing.T) {
	p := sitIn(t, ">.....\n.....E")
	p.frame, p.mode = paint.NewFrame(200, 60), paint.Mode{Color: paint.TrueColor, Glyphs: paint.ASCII}
	p.wait(time.Second)
	p.sees("-       -")
	for y := 1; y < 58; y++ {
		for x := 150; x < 200; x++ {
			if !p.frame.IsText(x, y) {
				t.Fatalf("the map's cell at %d, %d is left for the painter to fit a character to", x, y)
			}
		}
	}
}

func TestTheEndingLooksOutFromTheExit(t *testing.T) {
	const yard = ",,,,,,,,,,,,\n"
	e := episodeOf(t, "mine", ">.E", "####"+yard+">..E"+yard+"####"+yard)
	p := sit(t, newProfile(), ui.Start{At: e.First(0)})
	p.walkOut()
	p.choose("On to")
	p.session.Handle(term.Event{Key: term.KeySpace, At: p.now}) // shots outlast the player who fired them
	p.walkOut()
	p.choose("Walk out")
	p.sees("the end")
	if sky := p.frame.At(40, 0).Fg; sky&0xff < 0x90 || sky&0xff < sky>>16+0x20 {
		t.Errorf("above the ending there is %06x, want the blue sky of the yard", sky)
	}
}
