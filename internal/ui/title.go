package ui

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"cellblock/internal/content"
	"cellblock/internal/content/prison"
	"cellblock/internal/content/prison/looks"
	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/level"
	"cellblock/level/geom"
	"cellblock/level/texture"
	"cellblock/term"
	"cellblock/term/paint"
)

// A backdropScene is a slow look around a level, behind the title or the ending.
type backdropScene struct {
	*Session
	world *game.Game // nil if the level did not load
	place level.Place
	since time.Time

	logo      *texture.Image
	logoWidth int // the width that it was made to fit
}

// showScene takes nil for a level that did not load.
func (s *Session) showScene(l *level.Level, placeIn func(*level.Level) level.Place) {
	scene := &backdropScene{Session: s}
	s.enter(scene)
	if l != nil {
		scene.world, scene.place = game.New(prison.Cast(), l, game.Rules{Difficulty: game.Normal}, 1), placeIn(l)
	}
}

func (b *backdropScene) handle(term.Event) {}
func (b *backdropScene) leave()            {}

func (b *backdropScene) draw(f *paint.Frame, now time.Time) image.Rectangle {
	area := f.Bounds()
	if b.since.IsZero() {
		b.since = now
	}
	if b.world == nil {
		blank(f, area, backdrop)
		return area
	}
	seconds := now.Sub(b.since).Seconds()
	camera := standingAt(&b.world.State, b.place, fieldOfView(b.settings.FieldOfView, area))
	camera.At = camera.At.Add(geom.Heading(b.place.Angle).Scale(0.4 * (1 - math.Cos(seconds/3))).At(0))
	camera.Angle += 0.3 * math.Sin(seconds/4)
	camera.Pitch = 0.08
	b.view.shoot(area, &b.world.State, game.Nobody, camera, &b.settings)

	free, roomy := area, f.Rows >= 20 && f.Cols >= 66
	if len(b.menus) == 1 && roomy {
		if width := min(f.Cols*9/10, 3*f.Rows); width != b.logoWidth {
			b.logo, b.logoWidth = looks.Logo(width), width
		}
		free.Min.Y = (paintLogo(&b.view.picture, b.logo) + 1) / 2
	}
	b.view.show(f, area, b.settings.Brightness)
	if len(b.menus) == 1 && !roomy {
		free.Min.Y = banner(f, area, 0, "C E L L B L O C K", accent)
	}
	if err := b.config.Profile.Err(); err != nil {
		free.Max.Y -= lineCount(err.Error(), bannerWidth(area))
		banner(f, area, free.Max.Y, err.Error(), danger)
	} else if b.config.Profile.Identity() == profile.Guest && f.Cols >= 66 {
		free.Max.Y--
		banner(f, area, free.Max.Y, "You are a guest. Connect with an SSH key to keep your saves.", faint)
	}
	return free
}

// paintLogo lays the logo near the top of a picture and returns the row of pixels below it.
func paintLogo(picture, logo *texture.Image) int {
	left, top := (picture.Width-logo.Width)/2, picture.Height/12
	for i, c := range logo.Pixels {
		picture.Blend(left+i%logo.Width, top+i/logo.Width, c)
	}
	return top + logo.Height
}

func (s *Session) showTitle() {
	first, _ := episode.Campaign().First(0).Load(s.ctx) // the menu works without it
	s.showScene(first, func(l *level.Level) level.Place { return l.Start })
	var items []item
	if save, saved := s.config.Profile.Saved(profile.Campaign); saved {
		items = append(items, s.resumeItem("Continue", profile.Campaign, save))
	}
	if save, saved := s.config.Profile.Saved(sideSlot); saved {
		items = append(items, s.resumeItem("Side game", sideSlot, save))
	}
	items = append(items, item{label: "New game", enter: s.openNewGame}, item{label: "Endless", enter: s.openEndless})
	if s.config.Online {
		items = append(items, s.roomsItem("Deathmatch", game.Deathmatch), s.roomsItem("Co-op", game.Coop))
	} else {
		items = append(items, item{label: "Deathmatch against bots", enter: func() { s.report(s.join(game.Deathmatch, "")) }})
	}
	items = append(items,
		item{label: "Settings", enter: func() { s.openSettings(func() {}) }},
		item{label: "Help", enter: s.openHelp},
		item{label: "Quit", enter: s.quit},
	)
	title := &menu{items: items}
	title.back = func() { title.chosen = len(items) - 1 }
	s.open(title)
}

func (s *Session) resumeItem(label, slot string, save profile.Save) item {
	return item{label: label, value: fixed(positionOf(save).Title()), enter: func() { s.report(s.resume(slot)) }}
}

func (s *Session) difficultyItems(start func(game.Difficulty)) []item {
	var items []item
	for _, d := range prison.Cast().Offered() {
		words := content.WordsOf(prison.Cast()).Difficulties[d]
		items = append(items, item{label: words.Name, note: words.Note, enter: func() { start(d) }})
	}
	return items
}

func capital(s string) string {
	runes := []rune(s)
	return strings.ToUpper(string(runes[:1])) + string(runes[1:])
}

// startOver begins a game in a slot, asking first if that would replace one.
func (s *Session) startOver(at episode.Position, difficulty game.Difficulty) {
	slot := at.Episode.ID
	begin := func() { s.report(s.start(slot, at, difficulty)) }
	if old, saved := s.config.Profile.Saved(slot); saved {
		s.confirm("Replace your saved game?", fmt.Sprintf("You have a game saved at %s.", positionOf(old).Title()), "Keep it", "Replace it", begin)
	} else {
		begin()
	}
}

func (s *Session) openNewGame() {
	campaign, from := episode.Campaign().Positions(), 0
	items := s.difficultyItems(func(d game.Difficulty) {
		s.startOver(campaign[from], d)
	})
	if reached := min(s.config.Profile.Furthest().Number, len(campaign)); reached > 1 {
		items = append(items, item{}, item{
			label: "Start at", note: "Any level that you have reached.",
			value:  func() string { return campaign[from].Title() },
			adjust: func(step int) { from = (from + step + reached) % reached },
		})
	}
	s.open(&menu{title: "New game", items: items, chosen: int(game.Normal)})
}

func (s *Session) openEndless() {
	m := &menu{title: "Endless", text: episode.Endless().Story, chosen: int(game.Normal)}
	if best := s.config.Profile.BestDepth(); best > 0 {
		m.text += fmt.Sprintf("\nYour deepest so far is %d.", best)
	}
	if save, saved := s.config.Profile.Saved(profile.Endless); saved {
		m.items, m.chosen = []item{s.resumeItem("Continue", profile.Endless, save), {}}, 0
	}
	m.items = append(m.items, s.difficultyItems(func(d game.Difficulty) {
		s.startOver(episode.Endless().First(uint64(rand.Uint32())), d)
	})...)
	s.open(m)
}

func (s *Session) showEnding(last *level.Level, ending string) {
	s.showScene(last, func(l *level.Level) level.Place {
		for _, thing := range l.Things {
			if prison.Cast().Prop(thing.Kind).Exit {
				return thing.Place
			}
		}
		return l.Start
	})
	s.open(&menu{title: "The end", text: ending, back: s.showTitle, items: []item{{label: "Thank you for playing", enter: s.showTitle}}})
}
