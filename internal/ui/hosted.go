package ui

import (
	"image"
	"time"

	"cellblock/term/paint"
)

// announcementLasts is how long the host's words stay in view.
const announcementLasts = 10 * time.Second

// A Host is the server that a session runs on. The zero value says nothing and allows everything.
type Host struct {
	Name    string
	Message string // shown on arriving
	NoChat  bool
	// Identity and Said are as in match.Request.
	Identity string
	Said     func(room, text string) error
	// Announced returns the host's latest words to everybody, and when they were said. It is called
	// for every frame.
	Announced func() (text string, at time.Time)
}

// greet shows the host's message: over the title until it is dismissed, or for a while over a game.
func (s *Session) greet() {
	host := &s.config.Host
	if _, onTitle := s.page.(*backdropScene); onTitle && host.Message != "" {
		s.open(&menu{title: host.Name, text: host.Message, items: []item{{label: "Play", enter: s.closeMenu}}})
	} else {
		s.announce(host.Message, time.Now())
	}
}

func (s *Session) announce(text string, at time.Time) {
	if at.After(s.announcedAt) {
		s.announcement, s.announcedAt = text, at
	}
}

// drawAnnouncement writes the host's words near the top, on whatever page the player is.
func (s *Session) drawAnnouncement(f *paint.Frame) {
	if announced := s.config.Host.Announced; announced != nil {
		s.announce(announced())
	}
	if s.announcement == "" || s.now.Sub(s.announcedAt) > announcementLasts {
		return
	}
	top := 1
	if len(s.menus) > 0 {
		top = 0
	}
	rows := min(lineCount(s.announcement, bannerWidth(f.Bounds())), f.Rows/4)
	blank(f, image.Rect(0, top, f.Cols, top+rows), raised)
	y := top
	for line := range wrapped(s.announcement, bannerWidth(f.Bounds())) {
		if y < top+rows {
			f.Text((f.Cols-paint.Width(line))/2, y, line, accent, raised)
		}
		y++
	}
}
