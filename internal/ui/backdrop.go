package ui

import (
	"image"
	"math"
	"time"

	"cellblock/internal/content/prison/looks"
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
	world  *game.Game // nil if the level did not load
	place  level.Place
	since  time.Time
	search *job // for installed episodes, until it has ended

	logo      *texture.Image
	logoWidth int // the width that it was made to fit
}

func (b *backdropScene) handle(term.Event) {}
func (b *backdropScene) leave()            {}

func (b *backdropScene) draw(f *paint.Frame, now time.Time) image.Rectangle {
	area := f.Bounds()
	if b.since.IsZero() {
		b.since = now
	}
	if b.search != nil && b.hasEnded(b.search) {
		b.conclude(b.search)
		b.search = nil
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
	b.view.render(f, area, &b.world.State, game.Nobody, camera, &b.settings)

	free, roomy := area, f.Rows >= 20 && f.Cols >= 66 && b.view.mode.Color != paint.NoColor
	onTitle := len(b.menus) == 1 && b.menus[0].title == "" // an ending needs the room for its words
	if onTitle && roomy {
		free.Min.Y = b.paintLogo(f)
	}
	b.view.show(f, area, b.settings.Brightness)
	if onTitle && !roomy {
		free.Min.Y = banner(f, area, 0, "C E L L B L O C K", accent)
	}
	if name := b.config.Host.Name; name != "" && onTitle {
		free.Min.Y = banner(f, area, free.Min.Y, name, bright)
	}
	if notice := b.config.Profile.Notice(); notice != "" {
		free.Max.Y -= lineCount(notice, bannerWidth(area))
		banner(f, area, free.Max.Y, notice, accent)
	} else if b.config.Profile.Identity() == profile.Guest && f.Cols >= 66 {
		free.Max.Y--
		banner(f, area, free.Max.Y, "You are a guest. Connect with an SSH key to keep your saves.", faint)
	}
	return free
}

// paintLogo lays the logo near the top of the picture, and returns the row of cells below it.
func (b *backdropScene) paintLogo(f *paint.Frame) int {
	// A cell has two colours, and an edge of the logo has three. Its pixels are kept to half cells, where
	// they come out clean, unless the terminal shows true pixels.
	grain := f.Scale
	if b.view.mode.Glyphs == paint.TruePixels {
		grain = 1
	}
	picture := &b.view.picture
	width := f.Scale * min(f.Cols*19/20, 13*f.Rows/4) / grain
	if width != b.logoWidth {
		b.logo, b.logoWidth = looks.Logo(width), width
	}
	left, top := (picture.Width/grain-b.logo.Width)/2*grain, picture.Height/grain/12*grain
	for y := range b.logo.Height * grain {
		for x := range b.logo.Width * grain {
			picture.Blend(left+x, top+y, b.logo.Pixels[y/grain*b.logo.Width+x/grain])
		}
	}
	return (top + b.logo.Height*grain + 2*f.Scale - 1) / (2 * f.Scale)
}
