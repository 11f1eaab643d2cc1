package ui

import (
	"errors"
	"image"
	"time"

	"cellblock/internal/art"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/ui/controls"
	"cellblock/internal/ui/minimap"
	"cellblock/term"
	"cellblock/term/paint"
)

// feedSeconds is how long a kill stays in the corner of a room's view.
const feedSeconds = 5

// multiplayer is the page of a deathmatch or a co-op game.
type multiplayer struct {
	play
	round     int
	wonRound  int  // the last that levelWon was called for
	scores    bool // the scoreboard is up
	dead      bool // at the last frame
	ranking   []int
	followKey string // the label of the key that changes whom
	chatting  bool
	draft     string
	welcome   match.Line // for this player alone
}

func (r *multiplayer) leave() { r.seat.Leave() }

func (r *multiplayer) handle(event term.Event) {
	switch {
	case r.chatting && (event.Kind == term.KeyEvent || event.Kind == term.PasteEvent) && event.Action != term.Release:
		r.typeIn(event)
	case isEscape(event) && r.scores:
		r.scores = false
	case isEscape(event) && r.config.Online:
		r.openOnlineMenu()
	case isEscape(event):
		r.open(r.pauseMenu("Paused"))
	case r.watching:
		r.steerWatcher(event)
	default:
		switch r.steer(event) {
		case controls.ShowScores:
			r.scores = !r.scores
		case controls.Chat:
			r.openChat()
		}
	}
}

func (r *multiplayer) openOnlineMenu() {
	var own []item
	if !r.config.Host.NoChat {
		own = append(own, item{label: "Ignore a player", enter: r.openIgnore})
	}
	r.open(r.pauseMenu("The game goes on", own...))
}

// steerWatcher takes the keys that turn or fire as a wish to follow somebody else.
func (r *multiplayer) steerWatcher(event term.Event) {
	switch r.steer(event) {
	case controls.ShowScores:
		r.scores = !r.scores
	case controls.TurnLeft, controls.StrafeLeft:
		r.seat.Follow(-1)
	case controls.TurnRight, controls.StrafeRight, controls.Fire:
		r.seat.Follow(1)
	}
	r.controls.LetGo() // no tick takes these commands
}

func (r *multiplayer) draw(f *paint.Frame, now time.Time) image.Rectangle {
	r.unfocused = r.unfocused && !r.config.Online
	r.advance(now)
	if phase := r.snapshot.Phase; phase.Ended() {
		r.showTitle()
		switch {
		case phase == match.Broken:
			r.report(errors.New("the room has closed after a fault"))
		case r.watching:
			r.open(&menu{title: "The room has closed", text: "Everybody has left.", items: []item{r.backItem()}})
		default:
			r.open(&menu{title: "You have left the room", text: "You joined it from another window.", items: []item{r.backItem()}})
		}
		return f.Bounds()
	}
	if r.round != r.snapshot.Round {
		r.round, r.captions, r.scores = r.snapshot.Round, captions{helpKey: r.captions.helpKey}, false
		r.preload(r.snapshot.Cast, r.snapshot.Level)
		if r.snapshot.Rules.Mode == game.Coop {
			r.captions.storyUntil = storyMetres
		}
	}
	if r.snapshot.Rules.Mode == game.Coop && r.snapshot.Outcome == game.Escaped && r.wonRound != r.round {
		r.wonRound = r.round
		r.levelWon()
	}
	if r.dead && r.snapshot.Player().Alive() {
		r.scores = false // they would hide the first moments of the new life
	}
	r.dead = !r.snapshot.Player().Alive()
	r.terminal.Wake()
	if r.config.Online {
		r.terminal.CheckLink() // the room takes a player who draws no frames to be away
	}
	area := r.drawGame(f)
	r.rank()
	if r.mapMode != minimap.Full {
		r.drawFeed(f, area)
		r.drawChat(f, area, now)
	}
	if r.scores || r.snapshot.Phase != match.Playing {
		if len(r.menus) == 0 {
			r.drawScores(f, area)
		}
	} else if player := r.snapshot.Player(); !player.Alive() {
		p := pen{f, area.Min.X + area.Dx()/2 - 10, area.Min.Y + area.Dy()/2, backdrop}
		if killer := player.KilledBy.Slot(); killer != game.Nobody && killer != r.snapshot.Self {
			p.text(" Killed by ", plain).name(r.snapshot.Players[killer].Name, killer).text(" ", plain)
		} else {
			p.text(" Back in a moment ", plain)
		}
	}
	if r.waiting {
		drawHalt(f, area, "The round starts when you move", accent)
	}
	if r.chatting {
		r.drawDraft(f)
	}
	if r.watching {
		p := pen{f, area.Min.X, area.Max.Y - 1, raised}
		p.text(" Watching ", plain).name(r.snapshot.Player().Name, r.snapshot.Self).text("   ", plain).text(r.followKey, bright).text(": next player ", plain)
	}
	return menuArea(f, area)
}

// levelWon saves the player's place in co-op, and tells the ending after the last level.
func (r *multiplayer) levelWon() {
	if !r.watching {
		r.saveCoop(&r.snapshot)
	}
	if r.snapshot.Phase == match.Finished {
		r.open(&menu{title: "The end", text: r.snapshot.Progress.Ending(), items: []item{{label: "Go on", enter: r.closeMenu}}})
	}
}

func (p *pen) name(name string, slot int) *pen {
	// The darker suits would not read as text.
	return p.text(name, ink(art.PlayerColor(slot).Mix(pixel(bright), 0.25)))
}

// drawFeed writes the player's standing, or their teammates', and the latest kills down the left side.
func (r *multiplayer) drawFeed(f *paint.Frame, area image.Rectangle) {
	state, y := &r.snapshot.State, area.Min.Y
	if state.Rules.Mode == game.Deathmatch {
		r.drawStanding(&pen{f, area.Min.X, y, backdrop})
		y++
	} else if r.snapshot.Phase == match.Playing {
		y = r.drawTeammates(f, area)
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
}
