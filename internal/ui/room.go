package ui

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"time"
	"unicode/utf8"

	"cellblock/internal/art"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/ui/controls"
	"cellblock/internal/ui/minimap"
	"cellblock/term"
	"cellblock/term/paint"
)

// How long lines stay in the corner of a room's view.
const (
	feedSeconds = 5
	chatLasts   = 9 * time.Second
)

// multiplayer is the page of a deathmatch or a co-op game.
type multiplayer struct {
	play
	round      int
	savedRound int  // the last whose win has been saved
	scores     bool // the scoreboard is up
	protected  int  // changes with each respawn
	ranking    []int
	chatting   bool
	draft      string
}

func (s *Session) join(mode game.Mode, name string) error {
	return s.joinWith(match.Request{Mode: mode, Room: name})
}

func (s *Session) joinWith(request match.Request) error {
	r := &multiplayer{play: s.newPlay(request.Mode == game.Coop), round: -1}
	request.Name, request.Identity, request.Pilot = s.config.Name, s.config.Profile.Identity(), r.controls
	seat, err := s.config.Lobby.Join(request)
	if err == nil {
		r.seat, r.waiting = seat, !s.config.Online
		s.enter(r)
	}
	return err
}

func (r *multiplayer) leave() { r.seat.Leave() }

func (r *multiplayer) handle(event term.Event) {
	switch {
	case r.chatting && (event.Kind == term.KeyEvent || event.Kind == term.PasteEvent) && event.Action != term.Release:
		r.typeIn(event)
	case isEscape(event) && r.scores:
		r.scores = false
	case isEscape(event) && r.config.Online:
		r.open(r.pauseMenu("The game goes on"))
	case isEscape(event):
		r.open(r.pauseMenu("Paused"))
	default:
		switch r.steer(event) {
		case controls.ShowScores:
			r.scores = !r.scores
		case controls.Chat:
			r.chatting = true
			r.controls.LetGo()
		}
	}
}

func (r *multiplayer) typeIn(event term.Event) {
	switch event.Key {
	case term.KeyEsc:
		r.chatting, r.draft = false, ""
	case term.KeyEnter:
		// A line that came too soon stays, to be sent again.
		if r.draft == "" || r.seat.Say(r.draft) {
			r.chatting, r.draft = false, ""
		}
	case term.KeyBackspace:
		_, size := utf8.DecodeLastRuneInString(r.draft)
		r.draft = r.draft[:len(r.draft)-size]
	default:
		r.draft = paint.Printable(r.draft+string(event.Text), match.MaxChat)
	}
}

func (r *multiplayer) draw(f *paint.Frame, now time.Time) image.Rectangle {
	r.unfocused = r.unfocused && !r.config.Online
	r.advance(now)
	if r.snapshot.Phase == match.Broken {
		r.showTitle()
		r.report(errors.New("the room has closed after a fault"))
		return f.Bounds()
	}
	if r.round != r.snapshot.Round {
		r.round, r.captions = r.snapshot.Round, captions{helpKey: r.captions.helpKey}
		r.preload(r.snapshot.Cast, r.snapshot.Level)
		if r.snapshot.Rules.Mode == game.Coop {
			r.captions.storyUntil = storyMetres
		}
	}
	if r.snapshot.Rules.Mode == game.Coop && r.snapshot.Outcome == game.Escaped && r.savedRound != r.round {
		r.savedRound = r.round
		r.saveCoop(&r.snapshot)
	}
	r.scores = r.scores && r.snapshot.Player().Protected == r.protected // a respawn puts them away
	r.protected = r.snapshot.Player().Protected
	r.terminal.Wake()
	area := r.drawGame(f)
	r.rank()
	if r.mapMode != minimap.Full {
		r.drawFeed(f, area, now)
	}
	if r.scores || r.snapshot.Phase != match.Playing {
		r.drawScores(f, area)
	} else if player := r.snapshot.Player(); !player.Alive() {
		p := pen{f, area.Min.X + area.Dx()/2 - 10, area.Min.Y + area.Dy()/2, backdrop}
		if killer := player.KilledBy.Slot(); killer != game.Nobody && killer != r.snapshot.Self {
			p.text(" Killed by ", plain).name(r.snapshot.Players[killer].Name, killer).text(" ", plain)
		} else {
			p.text(" Back in a moment ", plain)
		}
	}
	if r.waiting {
		banner(f, area, area.Min.Y+area.Dy()/4, "The round starts when you move", accent)
	}
	if r.chatting {
		blank(f, image.Rect(0, f.Rows-2, f.Cols, f.Rows-1), raised)
		p := pen{f, min(1, f.Cols-7-paint.Width(r.draft)), f.Rows - 2, raised}
		p.text("Say: ", accent).text(r.draft, bright).on(bright, " ", bright)
	}
	return f.Bounds()
}

func (p *pen) name(name string, slot int) *pen {
	// The darker suits would not read as text.
	return p.text(name, ink(art.PlayerColor(slot).Mix(pixel(bright), 0.25)))
}

// drawFeed writes the player's standing, the latest kills and the chat down the left side.
func (r *multiplayer) drawFeed(f *paint.Frame, area image.Rectangle, now time.Time) {
	state, y := &r.snapshot.State, area.Min.Y
	if state.Rules.Mode == game.Deathmatch {
		r.drawStanding(&pen{f, area.Min.X, y, backdrop})
		y++
	}
	most := max(area.Dy()/8, 1)
	for _, kill := range state.Feed[max(len(state.Feed)-most, 0):] {
		if state.Age(kill.Tick) > feedSeconds {
			continue
		}
		p := pen{f, area.Min.X, y, backdrop}
		p.text(" ", plain)
		if kill.Killer == game.Nobody || kill.Killer == kill.Victim {
			p.name(kill.VictimName, kill.Victim).text(" died: ", faint).text(kill.Cause, faint)
		} else {
			p.name(kill.KillerName, kill.Killer).text(" killed ", faint).name(kill.VictimName, kill.Victim)
		}
		p.text(" ", plain)
		y++
	}
	y = area.Max.Y - 2
	for i := len(r.snapshot.Chat) - 1; i >= max(len(r.snapshot.Chat)-most-1, 0) && now.Sub(r.snapshot.Chat[i].At) < chatLasts; i-- {
		line, p := &r.snapshot.Chat[i], pen{f, area.Min.X, y, backdrop}
		p.text(" ", plain)
		if line.Slot == game.Nobody {
			p.text(line.Text, faint)
		} else {
			p.name(line.Name, line.Slot).text(": ", faint).text(line.Text, bright)
		}
		p.text(" ", plain)
		y--
	}
}

func (s *Session) roomsItem(label string, mode game.Mode) item {
	return item{label: label, enter: func() { s.openRooms(label, mode) }, value: func() string {
		people := 0
		for _, listing := range s.config.Lobby.Rooms() {
			if listing.Mode == mode {
				people += len(listing.People)
			}
		}
		if people == 0 {
			return ""
		}
		return fmt.Sprint(people, " playing")
	}}
}

func (s *Session) openRooms(title string, mode game.Mode) {
	joining := func(name string) func() { return func() { s.report(s.join(mode, name)) } }
	items := []item{{label: "Play", note: "Join a room with space, or open one.", enter: joining("")}}
	if mode == game.Coop {
		items = append(s.carryOnItems(), items...)
	}
	for _, listing := range s.config.Lobby.Rooms() {
		if listing.Mode == mode {
			people := strings.Join(listing.People, ", ")
			items = append(items, item{
				label: listing.Level + ": " + paint.Printable(people, 30), note: people, enter: joining(listing.Name),
				value: fixed(fmt.Sprintf("%d/%d", len(listing.People), listing.Capacity)),
			})
		}
	}
	if mode == game.Deathmatch {
		items = append(items, item{label: "Leaderboard", enter: s.openLeaderboard})
	}
	s.open(&menu{title: title, items: append(items, s.backItem())})
}
