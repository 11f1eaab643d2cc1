// Package ui is one player's screens: title, menus, view, HUD and map. It turns a terminal's
// events into commands and a match's snapshots into cells, and is the same locally and over SSH.
package ui

import (
	"context"
	"errors"
	"image"
	"runtime"
	"slices"
	"sync"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/profile"
	"cellblock/internal/sound"
	"cellblock/internal/ui/controls"
	"cellblock/level"
	"cellblock/term"
	"cellblock/term/paint"
)

// A Terminal is what a session needs of a term.Screen.
type Terminal interface {
	Name() string
	Options() term.Options
	Mode() paint.Mode
	SetMode(paint.Mode)
	SetMouse(on bool)
	SetPlainKeys(on bool)
	ClaimsReleases() bool
	HasMouse() bool
	Fallback() string
	Stats() term.Stats
	Wake()
	CheckLink()
}

// A Config is who is playing, where, and what they asked for.
type Config struct {
	Profile *profile.Profile
	Lobby   *match.Lobby
	Name    string
	Online  bool // other people can join the lobby's rooms
	Host    Host
	Start   Start
	Mixer   *sound.Mixer // nil where nothing is heard

	// Episodes can be played from the title screen. The first is the campaign.
	Episodes []*episode.Episode
	// Installed, if set, finds more. That takes time, so it is called once, beside the title's first frames.
	Installed func() []*episode.Episode
	// Open opens the files that a save names. It is nil where a player may not open files.
	Open func(ctx context.Context, files []string) (*episode.Episode, error)
}

// A Start is where a session begins. The zero value is the title screen.
type Start struct {
	At         episode.Position // a level to play alone
	Difficulty game.Difficulty
	Place      *level.Place  // in place of its own start; may be nil
	Warning    string        // about its file
	Reloads    <-chan Reload // of its file; may be nil

	// With a Mode the player joins a room, and At or Arenas may choose what it plays.
	Mode    game.Mode
	Room    string
	Arenas  []episode.Position
	CarryOn bool // or their newest co-op save may
	Watch   bool // they only watch the room, whatever its mode
}

func (s *Start) asksFor(at episode.Position) bool {
	return s.At.Episode != nil && s.At.Episode.ID == at.Episode.ID && s.At.Level == at.Level
}

// A Reload is what came of reading a level's file again.
type Reload struct {
	Episode *episode.Episode
	Warning string
	Err     error
}

// A Session is one player's visit. It is a term.App.
type Session struct {
	ctx      context.Context // ends when the player has gone
	config   Config
	terminal Terminal
	settings profile.Settings
	keys     controls.Bindings
	keyboard int // the layout that the keys pressed have given away, or 0
	view     viewport

	now       time.Time // of the latest frame
	page      page
	pageCtx   context.Context // ends with the page
	endPage   context.CancelFunc
	menus     []*menu // the last is on top
	held      heldKey
	awaited   *job // its menu is on top
	status    saveStatus
	bots      botChoices
	advice    advice
	showStats bool
	hasWalked bool // in this visit, so they need not be told how

	ignored      []string // names
	announcement string
	announcedAt  time.Time
	done         bool
}

// A page is what lies under the menus: the title or a game.
type page interface {
	handle(term.Event)
	// draw fills the frame and returns the part that is free for a menu.
	draw(f *paint.Frame, now time.Time) image.Rectangle
	// leave saves what should be kept.
	leave()
}

// Run shows a visit on a screen until the player leaves or ctx ends, and then saves.
func Run(ctx context.Context, screen *term.Screen, config Config) error {
	s, err := NewSession(ctx, config, screen)
	if err != nil {
		return err
	}
	err = screen.Run(ctx, s)
	if _, panicked := errors.AsType[*term.PanicError](err); panicked {
		if alone, is := s.page.(*solo); is {
			alone.over = true // a game cut off in mid-tick must not become the newest save
		}
	}
	s.Close()
	return err
}

// NewSession begins a visit. Once the terminal is done with it, it must be closed.
func NewSession(ctx context.Context, config Config, terminal Terminal) (*Session, error) {
	s := &Session{ctx: ctx, config: config, terminal: terminal, settings: usable(config.Profile.Settings())}
	if config.Installed != nil {
		s.config.Installed = sync.OnceValue(config.Installed)
	}
	s.keys = controls.StoredBindings(s.settings.Bindings)
	if !config.Online {
		s.view.renderer.Workers = min(runtime.GOMAXPROCS(0), 2) // a server has other players for its cores
	}
	s.pageCtx, s.endPage = context.WithCancel(ctx)
	s.configureTerminal()
	s.applyVolume()
	if err := s.start(config.Start); err != nil {
		s.Close()
		return nil, err
	}
	s.greet()
	return s, nil
}

func (s *Session) start(start Start) error {
	switch {
	case start.Watch:
		return s.watch("", start.Room)
	case start.Mode != "":
		return s.startInRoom(start)
	case start.At.Episode != nil:
		then, err := s.starting(start.At.Episode, newGame(start.At, start.Difficulty)).run(s.ctx)
		if err == nil {
			then()
		}
		return err
	}
	s.showTitle()
	return nil
}

// Close saves the game in hand, or gives up the player's place in a room.
func (s *Session) Close() {
	s.enter(nil)
	s.endPage()
}

// Handle implements term.App.
func (s *Session) Handle(event term.Event) {
	if r, is := s.page.(*multiplayer); event.Kind == term.PasteEvent && (!is || !r.chatting) {
		return // only the chat line takes a paste
	}
	if len(s.menus) == 0 || event.Kind == term.FocusEvent || event.Action == term.Release {
		s.held.note(event)
		s.page.handle(event)
	} else if !s.held.repeats(event) && !s.menus[len(s.menus)-1].handle(event, &s.keys) {
		s.closeMenu()
	}
}

// Draw implements term.App.
func (s *Session) Draw(f *paint.Frame, now time.Time) bool {
	var free image.Rectangle
	s.now, s.view.mode = now, s.terminal.Mode()
	s.pollLoading()
	// A page may give way to the next as it draws, and then the next must fill the frame.
	for drawn := page(nil); drawn != s.page; {
		drawn = s.page
		free = drawn.draw(f, now)
	}
	s.pollSaves()
	free = s.drawSaveStatus(f, free)
	if len(s.menus) > 0 {
		s.menus[len(s.menus)-1].draw(f, free)
	}
	s.advise(f, free, now)
	s.drawAnnouncement(f)
	if s.showStats {
		drawLinkFigures(f, s.terminal.Stats())
	}
	return !s.done
}

func (s *Session) enter(next page) {
	if s.page != nil {
		s.page.leave()
	}
	s.endPage()
	s.pageCtx, s.endPage = context.WithCancel(s.ctx)
	s.page, s.menus, s.awaited = next, nil, nil
}

func (s *Session) open(m *menu) {
	for m.chosen < len(m.items)-1 && !m.items[m.chosen].active() && !m.table {
		m.chosen++
	}
	s.menus = append(s.menus, m)
}

func (s *Session) closeMenu() { s.menus = s.menus[:len(s.menus)-1] }

// episodes are all that can be played, the installed ones last.
func (s *Session) episodes() []*episode.Episode {
	if c := &s.config; c.Installed != nil {
		c.Episodes, c.Installed = slices.Concat(c.Episodes, c.Installed()), nil
	}
	return s.config.Episodes
}

func (s *Session) quit() { s.done = true }

func (s *Session) backItem() item { return item{label: "Back", enter: s.closeMenu} }

// report shows what went wrong, if anything did.
func (s *Session) report(err error) {
	if err != nil {
		s.open(&menu{title: "That did not work", text: err.Error(), items: []item{s.backItem()}})
	}
}

// confirm asks before something is lost. The safe answer comes first.
func (s *Session) confirm(title, question, no, yes string, do func()) {
	s.open(&menu{title: title, text: question, items: []item{
		{label: no, enter: s.closeMenu},
		{label: yes, enter: func() { s.closeMenu(); do() }},
	}})
}
