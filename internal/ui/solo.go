package ui

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"time"

	"cellblock/internal/content"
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
	progress    episode.Progress
	point       savePoint // the latest that was saved or loaded
	doomed      bool      // the point was forced on the player by leaving, in danger
	playedAt    time.Time // when they last acted; zero if they have not since the point
	activity    activity
	checkpoints checkpoints
	fault       string // why the level's file did not load again
	over        bool   // the outcome has been dealt with
}

// enterSolo puts the player in a game that was made from a point.
func (s *Session) enterSolo(at episode.Progress, point savePoint, g *game.Game, warning string) {
	next := &solo{play: s.newPlay(!at.Episode.Mapped), progress: at, point: point}
	next.point.Finished, next.point.Title = false, g.Name
	next.captions.storyUntil, next.captions.warning = storyMetres, warning
	player := &g.Players[0]
	story := ""
	if s.page == nil && at.Number() == 1 { // straight from the command line, so no menu has told it
		story = at.Episode.Story
	}
	if start := &s.config.Start; point.Spot == nil && start.asksFor(at.Position) {
		next.captions.warning = cmp.Or(warning, start.Warning)
		if start.Place != nil {
			g.Place(0, *start.Place)
		}
	}
	if player.Hint.Tick < g.Now-1 {
		next.captions.retired = []string{player.Hint.Text} // read and left behind before the save
	}
	if last, playing := s.page.(*solo); playing {
		next.mapMode = last.mapMode
	}
	next.waiting, next.doomed = player.Stirred, point.Kind == profile.Leaving && !safe(&g.State, player)
	next.seat, next.activity = match.Solo(g, 0, next.controls), activityOf(player)
	s.enter(next)
	s.preload(g.Cast, g.Level)
	next.tellStory(story)
}

// tellStory puts a short story over the view, and a long one in a menu.
func (s *solo) tellStory(story string) {
	const longestCaption = 200 // bytes
	if len(story) > longestCaption {
		s.open(&menu{title: s.progress.Episode.Name, text: story, items: []item{{label: "Play", enter: s.closeMenu}}})
	} else {
		s.captions.prologue = strings.ReplaceAll(story, "\n\n", "\n")
	}
}

// save saves the game as it stands, unless it is lost or won.
func (s *solo) save(kind profile.Kind, playedAt time.Time, words string) {
	s.seat.Game(func(g *game.Game) {
		if g.Outcome != game.Playing {
			return
		}
		s.point.Kind, s.point.PlayedAt, s.point.Spot = kind, playedAt, g.Save()
		s.point.Health, s.point.Ticks = g.Players[0].Health, g.Tally.Ticks
		s.doomed, s.playedAt = false, time.Time{}
		s.store(s.point, words)
	})
}

func (s *solo) saveByHand() { s.save(profile.Manual, time.Now(), "Saved") }

// leave saves only a game in which something has been done, so that a forgotten window changes nothing.
func (s *solo) leave() {
	s.seat.Pause(true)
	s.seat.View(time.Time{}, &s.snapshot)
	s.noteActivity()
	switch {
	case s.over:
	case s.snapshot.Outcome == game.Escaped: // since the last frame
		s.recordWin()
	case !s.playedAt.IsZero():
		s.save(profile.Leaving, s.playedAt, "")
	}
}

func (s *solo) handle(event term.Event) {
	if isEscape(event) {
		s.openPause()
	}
	switch s.steer(event) {
	case controls.QuickSave:
		s.saveByHand()
	case controls.QuickLoad:
		s.quickLoad()
	case controls.ShowScores:
		s.tell(s.standing())
	case controls.Use:
		s.playedAt = time.Now()
	}
}

// activity changes whenever a player moves, turns or fires, by whatever means.
type activity struct {
	walked, facing float64
	fired          int
}

func activityOf(p *game.Player) activity { return activity{p.Walked, p.Facing, p.Fired} }

func (s *solo) noteActivity() {
	if done := activityOf(s.snapshot.Player()); done != s.activity {
		s.activity, s.playedAt = done, time.Now()
	}
}

// quickLoad goes back to the newest save that the player made in this game.
func (s *solo) quickLoad() {
	saves := s.saves()
	i := slices.IndexFunc(saves, func(save profile.Save) bool { return save.Game == s.point.Game && save.Kind == profile.Manual })
	if i < 0 {
		s.tell("You have not saved yet: " + s.keys.Label(controls.QuickSave) + " saves")
		return
	}
	s.resume(saves[i])
}

func (s *solo) openPause() {
	s.open(s.pauseMenu("Paused",
		item{label: "Save", value: s.saveOutcome, enter: s.saveByHand},
		item{label: "Load", enter: s.openLoad},
		item{label: "Restart the level", enter: func() {
			s.confirm("Restart the level", "The Load screen will have the game as it stands now.", "Keep playing", "Restart", s.restart)
		}},
	))
}

// saveOutcome is what has come of the last save, and at other times the key that makes one.
func (s *solo) saveOutcome() string {
	switch {
	case len(s.status.writing) > 0:
		return "saving"
	case !s.now.Before(s.status.until):
		return s.keys.Label(controls.QuickSave)
	case s.status.failed:
		return "failed"
	}
	return s.status.text
}

func (s *solo) restart() { s.startGame(s.progress.Episode, s.point.atLevelStart()) }

// retry goes back to the latest point. Past a doomed one it takes the save before that, in the same level.
func (s *solo) retry() {
	if !s.doomed {
		s.startGame(s.progress.Episode, s.point)
		return
	}
	for _, save := range s.saves() {
		if save.Game == s.point.Game && save.PlayedAt.Before(s.point.PlayedAt) &&
			progressOf(s.progress.Episode, &save) == s.progress && save.Difficulty == s.point.Difficulty {
			s.resume(save)
			return
		}
	}
	s.restart()
}

func (s *solo) openDeath() {
	s.over = true
	items := []item{{label: "Try again", enter: s.retry}}
	if s.point.Spot != nil {
		if !s.doomed {
			items[0].value = fixed(strings.ToLower(saveKinds[s.point.Kind]))
		}
		items = append(items, item{label: "Restart the level", enter: s.restart})
	}
	easier := s.point.atLevelStart()
	easier.Difficulty--
	// The oldest saves start a level from a whole game, whose difficulty is set.
	if words, offered := content.WordsOf(s.snapshot.Cast).Difficulties[game.Difficulty(easier.Difficulty)]; offered && easier.Start == nil {
		items = append(items, item{label: "Restart on " + words.Name, enter: func() { s.startGame(s.progress.Episode, easier) }})
	}
	items = append(items, item{label: "Load", enter: s.openLoad}, item{label: "Leave to the title", enter: s.showTitle})
	m := &menu{title: "You died", back: func() {}, items: items, keys: map[controls.Action]func(){controls.QuickLoad: s.quickLoad}}
	for _, kill := range s.snapshot.Feed {
		m.text = content.WordsOf(s.snapshot.Cast).Death(kill.Cause)
	}
	s.open(m)
}

func (s *solo) draw(f *paint.Frame, now time.Time) image.Rectangle {
	s.advance(now)
	s.noteActivity()
	switch state := &s.snapshot.State; {
	case s.over || s.awaited != nil:
	case state.Outcome == game.Escaped:
		s.openTally()
	case state.Outcome == game.Died && state.Age(state.Ended) > deathSeconds:
		s.openDeath()
	case s.checkpoints.due(state, s.snapshot.Player()):
		s.save(profile.Checkpoint, time.Now(), "Checkpoint")
	}
	if len(s.menus) == 0 && anyActive(&s.snapshot.State) {
		s.terminal.Wake()
	}
	area := s.drawGame(f)
	if s.fault != "" {
		drawHalt(f, area, s.fault, danger)
	} else if (s.unfocused && s.config.Start.Reloads == nil || s.waiting) && len(s.menus) == 0 {
		drawHalt(f, area, "Paused until you move", accent)
	}
	s.pollReloads()
	return menuArea(f, area)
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

// pollReloads starts the level again if its file has been saved, and keeps the player in place.
func (s *solo) pollReloads() {
	start := &s.config.Start
	if start.Reloads == nil || start.At.Episode.ID != s.progress.Episode.ID || s.awaited != nil {
		return
	}
	select {
	case reload := <-start.Reloads:
		if reload.Err != nil {
			s.fault = reload.Err.Error()
			return
		}
		player := s.snapshot.Player()
		place, warning := level.Place{At: player.At.XY(), Angle: player.Facing}, cmp.Or(reload.Warning, "Loaded again.")
		start.Warning = reload.Warning
		s.load(s.point.Title, s.starting(reload.Episode, s.point.atLevelStart()).followedBy(func() {
			next := s.page.(*solo)
			next.captions.storyUntil, next.captions.warning = 1, warning
			next.seat.Game(func(g *game.Game) {
				g.Place(0, place)
				next.seat = match.Solo(g, 0, next.controls)
			})
		}))
	default:
	}
}
