package ui

import (
	"errors"
	"image"
	"slices"
	"strings"
	"time"

	"cellblock/internal/profile"
	"cellblock/term/paint"
)

// How long the outcome of a save stays on the screen.
const (
	savedLasts  = 2 * time.Second
	failedLasts = 8 * time.Second
)

// saveStatus tells the player what has become of their saves, on whatever page they are.
type saveStatus struct {
	writing []pendingSave
	fault   string // the store's, when last asked; empty while it works

	text   string
	failed bool
	until  time.Time
}

type pendingSave struct {
	outcome <-chan error
	words   string // to show once it is on the disk
}

// store saves a point. The words are shown when, and only if, it has reached the disk.
func (s *Session) store(point savePoint, words string) {
	outcome := s.config.Profile.Save(point.Save, point.Body)
	s.status.writing = append(s.status.writing, pendingSave{outcome, words})
}

// tell shows a few words for a moment.
func (s *Session) tell(words string) {
	s.status.text, s.status.failed, s.status.until = words, false, s.now.Add(savedLasts)
}

func (s *Session) tellNotSaved(cause string) {
	s.status.text, s.status.failed, s.status.until = "Not saved: "+strings.TrimPrefix(cause, "cannot save: "), true, s.now.Add(failedLasts)
}

// pollSaves takes in the outcomes of saves, and any change in the store's health.
func (s *Session) pollSaves() {
	status := &s.status
	status.writing = slices.DeleteFunc(status.writing, func(pending pendingSave) bool {
		select {
		case err := <-pending.outcome:
			guest := errors.Is(err, profile.ErrGuest)
			switch {
			case err != nil && !guest:
				s.tellNotSaved(err.Error())
			case guest && pending.words != "":
				s.tell(pending.words + ", until you leave")
			case pending.words != "":
				s.tell(pending.words)
			}
			return true
		default:
			return false
		}
	})
	switch err := s.config.Profile.Err(); {
	case err != nil && status.fault == "":
		status.fault = err.Error()
		s.tellNotSaved(status.fault)
	case err == nil && status.fault != "":
		status.fault = ""
		s.tell("Saving works again")
	}
	if len(status.writing) > 0 || s.now.Before(status.until) {
		s.terminal.Wake()
	}
}

// drawSaveStatus writes good news in a corner and a fault across the foot of an area, and returns
// what is left of that. A lasting fault stays in view under every menu.
func (s *Session) drawSaveStatus(f *paint.Frame, area image.Rectangle) image.Rectangle {
	status, fault := &s.status, ""
	switch fresh := s.now.Before(status.until); {
	case fresh && status.failed:
		fault = status.text
	case fresh:
		(&pen{f, 0, 0, backdrop}).text(" ", healthy).text(status.text, healthy).text(" ", healthy)
	case len(s.menus) > 0:
		fault = status.fault
	}
	if fault != "" {
		foot := min(area.Max.Y, f.Rows-1)
		area.Max.Y = foot - lineCount(fault, bannerWidth(area))
		blank(f, image.Rect(0, area.Max.Y, f.Cols, foot), backdrop)
		banner(f, area, area.Max.Y, fault, danger)
	}
	return area
}
