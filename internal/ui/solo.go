package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/internal/profile"
	"cellblock/internal/ui/controls"
	"cellblock/level"
	"cellblock/term"
	"cellblock/term/paint"
)

// A solo is one level of an episode, played alone.
type solo struct {
	play
	level    *level.Level
	slot     string       // where it is saved; empty for nowhere
	save     profile.Save // its Spot is where a death goes back to
	progress episode.Progress
	reloads  <-chan Reload
	fault    string // why the level's file did not load again
	over     bool   // the outcome has been dealt with
}

func (s *Session) newSolo(l *level.Level, at episode.Progress, slot string, save profile.Save) *solo {
	s.preload(at.Episode.Cast, l)
	return &solo{play: s.newPlay(!at.Episode.Mapped), level: l, progress: at, slot: slot, save: save}
}

// begin starts the level afresh, with what the player carries in.
func (s *solo) begin(carried game.Loadout) {
	g := game.New(s.progress.Episode.Cast, s.level, game.Rules{Difficulty: game.Difficulty(s.save.Difficulty)}, s.save.Seed)
	g.Join(s.config.Name, carried)
	s.save.Start, s.save.Spot, s.save.PlayedAt = g.Save(), nil, time.Now()
	s.run(g)
}

// restore goes on from saved bytes. If the level has changed since, it starts again with the same gear.
func (s *solo) restore(saved []byte) error {
	g, err := game.Load(s.progress.Episode.Cast, s.level, saved)
	if changed, is := errors.AsType[*game.ChangedError](err); is {
		s.begin(changed.Loadout)
		s.captions.warning = "This level has changed since your save, so it starts again."
		return nil
	}
	if err == nil {
		s.run(g)
		s.waiting = g.Players[0].Stirred
	}
	return err
}

func (s *solo) run(g *game.Game) {
	s.controls.LetGo()
	s.seat, s.over, s.waiting = match.Solo(g, 0, s.controls), false, false
	s.captions = captions{helpKey: s.captions.helpKey, storyUntil: storyMetres}
	if hint := g.Players[0].Hint; hint.Tick < g.Now-1 {
		s.captions.retired = []string{hint.Text} // read and left behind before the save
	}
}

// checkpoint is the latest save of this level.
func (s *solo) checkpoint() []byte {
	if s.save.Spot != nil {
		return s.save.Spot
	}
	return s.save.Start
}

func (s *solo) store() {
	if s.slot != "" {
		s.config.Profile.Save(s.slot, s.save)
	}
}

// saveSpot saves the game as it stands, unless it is lost or won.
func (s *solo) saveSpot() {
	s.seat.Game(func(g *game.Game) {
		if g.Outcome == game.Playing {
			s.save.Spot = g.Save()
			s.store()
		}
	})
}

func (s *solo) leave() {
	if s.slot == "" {
		return
	}
	s.saveSpot()
	// The exit may have been reached since the last frame.
	s.seat.Pause(true)
	s.seat.View(time.Time{}, &s.snapshot)
	if s.snapshot.Outcome == game.Escaped && !s.over {
		s.finish()
	}
}

func (s *solo) handle(event term.Event) {
	if isEscape(event) {
		s.openPause()
	}
	if s.steer(event) != controls.NoAction {
		s.save.PlayedAt = time.Now()
	}
}

func (s *solo) openPause() {
	saved := ""
	save := item{label: "Save", value: func() string { return saved }, enter: func() {
		s.save.PlayedAt = time.Now()
		s.saveSpot()
		saved = "saved"
		if err := s.config.Profile.Err(); s.slot == "" || s.config.Profile.Identity() == profile.Guest || err != nil {
			saved = "until you leave"
			s.report(err)
		}
	}}
	restart := item{label: "Restart the level", enter: func() {
		s.confirm("Restart the level", "You will lose what you have done in this level.", "Keep playing", "Restart", s.restart)
	}}
	s.open(s.pauseMenu("Paused", save, restart))
}

func (s *solo) retry() {
	s.menus = nil
	s.report(s.restore(s.checkpoint()))
}

func (s *solo) restart() {
	s.save.Spot = nil
	s.retry()
	s.store()
}

func (s *solo) draw(f *paint.Frame, now time.Time) image.Rectangle {
	s.reload()
	s.advance(now)
	if state := &s.snapshot.State; !s.over {
		switch {
		case state.Outcome == game.Escaped:
			s.finish()
		case state.Outcome == game.Died && state.Age(state.Ended) > deathSeconds:
			s.openDeath()
		}
	}
	if len(s.menus) == 0 && anyActive(&s.snapshot.State) {
		s.terminal.Wake()
	}
	area := s.drawGame(f)
	if s.fault != "" {
		banner(f, area, area.Min.Y+area.Dy()/4, s.fault, danger)
	} else if (s.unfocused && s.reloads == nil || s.waiting) && len(s.menus) == 0 {
		banner(f, area, area.Min.Y+area.Dy()/4, "Paused until you move", accent)
	}
	return f.Bounds()
}

// anyActive reports whether something could come into view without the player doing anything.
func anyActive(state *game.State) bool {
	for i := range state.Actors {
		if actor := &state.Actors[i]; actor.Alive() && actor.Doing != game.Idle && state.Players[0].Stirred {
			return true
		}
	}
	return len(state.Projectiles) > 0
}

func (s *solo) openDeath() {
	s.over = true
	items := []item{{label: "Try again", enter: s.retry}}
	if s.save.Spot != nil {
		items[0].label = "Try again from your save"
		items = append(items, item{label: "Restart the level", enter: s.restart})
	}
	s.open(&menu{title: "You died", back: func() {}, items: append(items, item{label: "Leave to the title", enter: s.showTitle})})
}

// reload swaps in a level whose file has been saved, and keeps the player in place.
func (s *solo) reload() {
	select {
	case reload := <-s.reloads:
		if reload.Err != nil {
			s.fault = reload.Err.Error()
			return
		}
		if s.over {
			s.menus = nil
		}
		var place level.Place
		s.seat.Game(func(g *game.Game) { place = level.Place{At: g.Players[0].At.XY(), Angle: g.Players[0].Facing} })
		s.level, s.fault = reload.Level, ""
		s.begin(game.Loadout{})
		s.seat.Game(func(g *game.Game) {
			g.Place(0, place)
			s.run(g)
		})
		s.captions.storyUntil, s.captions.warning = 1, cmp.Or(reload.Warning, "Loaded again.")
	default:
	}
}

// finish records a level won, saves the start of the next, and shows the tally.
func (s *solo) finish() {
	s.over = true
	tally, me := s.snapshot.Tally, s.config.Profile
	taken := time.Duration(tally.Ticks) * time.Second / game.Rate
	results := []item{
		{label: "Time", value: fixed(clock(taken))},
		{label: "Kills", value: fixed(fmt.Sprintf("%d of %d", tally.Kills, tally.Enemies))},
		{label: "Secrets", value: fixed(fmt.Sprintf("%d of %d", tally.Secrets, tally.AllSecrets))},
	}
	if s.progress.Episode.ID == profile.Campaign {
		record := me.RecordTime(s.save.Level, s.save.Difficulty, taken)
		best, _ := me.BestTime(s.save.Level, s.save.Difficulty)
		line := item{label: "Best time", value: fixed(clock(best))}
		if record {
			line.value = fixed("this one")
		}
		results = slices.Insert(results, 1, line)
	}

	onward := []item{{label: "Play it again", enter: s.restart}, {label: "Leave to the title", enter: s.showTitle}}
	at, goesOn := s.progress.After(&s.snapshot.State)
	if goesOn {
		next, err := s.prepare(context.WithoutCancel(s.ctx), s.slot, at, s.snapshot.Rules.Difficulty, at.Episode.Carried(s.snapshot.Player()))
		if err != nil {
			defer s.report(err)
		} else {
			next.mapMode = s.mapMode
			if at.Episode.ID == profile.Campaign {
				me.Reach(profile.Progress{Number: at.Number(), Level: at.Level})
			}
			onward = []item{{label: "On to " + next.level.Name, enter: func() { s.enter(next) }}}
		}
	} else if s.progress.Ending() != "" {
		me.Discard(s.slot)
		onward = []item{{label: "Walk out", enter: func() { s.showEnding(s.level, s.progress.Ending()) }}}
	}
	s.menus = nil
	s.open(&menu{title: s.level.Name + ": escaped", back: func() {}, items: slices.Concat(results, []item{{}}, onward)})
}
