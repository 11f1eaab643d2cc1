package ui

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/profile"
	"cellblock/level"
	"cellblock/level/geom"
)

// A win is what came of finishing a level.
type win struct {
	next   episode.Progress
	point  savePoint // the start of the next level
	goesOn bool
	best   string // the best time, in words; empty where none is kept
}

// recordWin keeps the time, and saves the start of the next level.
func (s *solo) recordWin() (w win) {
	s.over = true
	me, e, state := s.config.Profile, s.progress.Episode, &s.snapshot.State
	if key, difficulty := timeKey(s.progress.Position), s.point.Difficulty; key != "" {
		w.best = "this one"
		if !me.RecordTime(key, difficulty, durationOf(state.Tally.Ticks)) {
			best, _ := me.BestTime(key, difficulty)
			w.best = clock(best)
		}
	}
	w.next, w.goesOn = s.progress.After(state)
	if !w.goesOn {
		last := s.point
		last.Kind, last.Finished, last.PlayedAt = profile.Checkpoint, true, time.Now()
		s.store(last, "")
		return w
	}
	w.point = levelStart(s.point.Game, w.next, state.Rules.Difficulty, e.Carried(s.snapshot.Player()))
	w.point.Number = s.point.Number + 1 // a secret level is listed last, but is not the furthest
	s.store(w.point, "")
	me.RecordDepth(w.next.Depth)
	if usual, _ := s.progress.Next(false); usual.Level != "" && usual == w.next.Position {
		me.Reach(e.ID, profile.Progress{Number: w.next.Number(), Level: w.next.Level})
	}
	return w
}

// timeKey names a level among the best times. A generated one has none.
func timeKey(at episode.Position) string {
	if at.Level == "" || at.Episode.ID == profile.Campaign {
		return at.Level
	}
	return at.Episode.ID + "/" + at.Level
}

// counted is a line of a tally, or none if there was nothing to find.
func counted(label string, n, all int) []item {
	if all == 0 {
		return nil
	}
	return []item{{label: label, value: fixed(fmt.Sprintf("%d of %d", n, all))}}
}

// resultsOf lists the totals of one level or of many.
func resultsOf(t episode.Totals) []item {
	return slices.Concat(
		counted("Kills", t.Kills, t.Enemies), counted("Items", t.Items, t.AllItems), counted("Secrets", t.Secrets, t.AllSecrets),
		[]item{{label: "Time", value: fixed(clock(durationOf(t.Ticks)))}},
	)
}

func (s *solo) results() []item { return resultsOf(episode.Totals{}.Plus(s.snapshot.Tally)) }

// standing is the tally so far, on one line.
func (s *solo) standing() string {
	var parts []string
	for _, result := range s.results() {
		parts = append(parts, result.label+" "+result.value())
	}
	return strings.Join(parts, ", ")
}

func (s *solo) openTally() {
	w, results := s.recordWin(), s.results()
	if w.best != "" {
		results = append(results, item{label: "Best time", value: fixed(w.best)})
	}
	onward := []item{{label: "Play it again", enter: s.restart}}
	switch {
	case w.goesOn:
		// The next level loads while the player reads.
		starting := s.starting(w.next.Episode, w.point)
		ahead := s.begin(starting)
		onward[0] = item{label: "On to " + w.next.Title(), enter: func() {
			j := ahead
			ahead = nil // it may fail or be given up, so a second try begins anew
			if j == nil {
				j = s.begin(starting)
			}
			s.await(w.next.Title(), j)
		}}
	case s.progress.Ending() != "" || w.next.Totals.Levels > 1:
		onward[0] = item{label: "Walk out", enter: func() { s.showEnding(w.next.Totals) }}
	}
	s.menus = nil
	s.open(&menu{
		title: s.snapshot.Name + ": escaped", back: func() {},
		items: slices.Concat(results, []item{{}}, onward, []item{{label: "Leave to the title", enter: s.showTitle}}),
	})
}

// widestView is the angle at which most can be seen from a point.
func widestView(world *level.World, eye geom.Vec3) (angle float64) {
	const ways, farthest = 16, 60 // metres
	const step = 2 * math.Pi / ways
	most := 0.0
	for way := range ways {
		metres := 0.0
		for aside := -1; aside <= 1; aside++ {
			end := eye.Add(geom.Heading(float64(way+aside) * step).Scale(farthest).At(0))
			metres += world.Trace(eye, end).At.Sub(eye).Len()
		}
		if metres > most {
			angle, most = float64(way)*step, metres
		}
	}
	return angle
}

// showEnding tells the episode's ending and its totals, over the level as the player left it.
func (s *solo) showEnding(totals episode.Totals) {
	eye := s.snapshot.Player().EyeAt()
	scene := &backdropScene{Session: s.Session, place: level.Place{At: eye.XY(), Angle: widestView(&s.snapshot.World, eye)}}
	s.enter(scene)
	s.seat.Game(func(g *game.Game) {
		// The player's body and the exit's sign would fill the view.
		g.Leave(0)
		for i := range g.Props {
			g.Props[i].Gone = g.Props[i].Gone || g.Props[i].Def.Exit
		}
		scene.world = g
	})
	s.open(&menu{title: s.progress.Episode.Name + ": the end", text: s.progress.Ending(), back: s.showTitle, items: slices.Concat(
		[]item{{label: "Levels", value: fixed(fmt.Sprint(totals.Levels))}},
		resultsOf(totals),
		[]item{{}, {label: "Thank you for playing", enter: s.showTitle}},
	)})
}
