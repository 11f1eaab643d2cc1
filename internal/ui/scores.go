package ui

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/term/paint"
)

// rank lists the players' slots, best first.
func (r *multiplayer) rank() {
	players := r.snapshot.Players
	r.ranking = r.ranking[:0]
	for slot := range players {
		if players[slot].Present {
			r.ranking = append(r.ranking, slot)
		}
	}
	slices.SortStableFunc(r.ranking, r.compareScores)
}

func (r *multiplayer) compareScores(a, b int) int {
	players := r.snapshot.Players
	return cmp.Or(players[b].Frags-players[a].Frags, players[a].Deaths-players[b].Deaths)
}

// place counts from 1. Those with the same score share one.
func (r *multiplayer) place(slot int) int {
	first, _ := slices.BinarySearchFunc(r.ranking, slot, r.compareScores)
	return first + 1
}

func (r *multiplayer) drawStanding(p *pen) {
	state := &r.snapshot.State
	p.text(" Kills ", faint).number(r.snapshot.Player().Frags, 0, bright).text("/", faint).number(state.Rules.FragLimit, 0, faint)
	p.text("  Place ", faint).number(r.place(r.snapshot.Self), 0, bright).text("/", faint).number(len(r.ranking), 0, faint)
	left := max(state.Rules.TimeLimit-state.Tally.Ticks/game.Rate, 0)
	p.number(left/60, 3, plain).text(":", plain).number(left%60/10, 0, plain).number(left%10, 0, plain).text(" ", plain)
}

func (r *multiplayer) drawScores(f *paint.Frame, area image.Rectangle) {
	const width = 40
	view := &r.snapshot
	shown := min(len(r.ranking), f.Rows-4)
	height := shown + 3
	panel := image.Rect(0, 0, width, height).Add(image.Pt(max(area.Dx()-width, 0)/2, (f.Rows-1-height)/2))
	blank(f, panel, backdrop)
	blank(f, image.Rect(panel.Min.X, panel.Min.Y, panel.Max.X, panel.Min.Y+1), raised)
	r.drawOutcome(&pen{f, panel.Min.X + 1, panel.Min.Y, raised})
	y := panel.Min.Y + 1
	heading := pen{f, panel.Min.X + 19, y, backdrop}
	heading.text("Kills Deaths", faint)
	if r.config.Online {
		heading.text("   Ping", faint)
	}

	own := slices.Index(r.ranking, view.Self)
	for line := range shown {
		y++
		if line == shown-1 {
			line = max(line, own) // a short window still shows the player's own line
		}
		slot := r.ranking[line]
		player, p := &view.Players[slot], pen{f, panel.Min.X + 1, y, backdrop}
		if slot == view.Self {
			p.paper = raised
			blank(f, image.Rect(panel.Min.X, y, panel.Max.X, y+1), raised)
		}
		p.number(r.place(slot), 2, faint).text(" ", plain).name(player.Name, slot)
		p.x = panel.Min.X + 19
		p.number(player.Frags, 5, bright).number(player.Deaths, 7, plain)
		switch member := view.Members[slot]; {
		case member.Bot:
			p.text("    bot", faint)
		case member.Away:
			p.text("   away", faint)
		case r.config.Online:
			p.number(int(member.Delay.Milliseconds()), 7, faint)
		}
	}
	footer := pen{f, panel.Min.X + 1, panel.Max.Y - 1, backdrop}
	if view.Phase != match.Playing {
		next := "Next in "
		if view.Phase == match.Finished {
			next = "From the start again in "
		}
		footer.text(next, faint).number(int(view.Wait.Seconds())+1, 0, plain)
	} else if r.config.Online {
		footer.text("Room ", faint).text(view.Room, plain)
	}
}

func (r *multiplayer) drawOutcome(p *pen) {
	switch view := &r.snapshot; {
	case view.Phase == match.Finished:
		p.text("The end", accent)
	case view.Outcome == game.Escaped:
		p.text("Escaped.  ", accent)
		p.outOf("Kills ", view.Tally.Kills, view.Tally.Enemies)
		p.outOf("Secrets ", view.Tally.Secrets, view.Tally.AllSecrets)
	case view.Outcome == game.RoundOver && view.Winner != game.Nobody:
		p.name(view.Players[view.Winner].Name, view.Winner).text(" wins the round", accent)
	case view.Outcome == game.RoundOver:
		p.text("The round is a draw", accent)
	default:
		p.text("Scores: ", accent).clipped(view.Name, 30, accent)
	}
}

func (s *Session) openLeaderboard() {
	const longest = 100
	m := &menu{title: "Leaderboard", table: true, items: []item{{value: fixed("Wins  Kills Deaths")}}}
	for place, standing := range s.config.Profile.Leaderboard() {
		own := standing.Identity == s.config.Profile.Identity()
		if place >= longest && !own {
			continue
		}
		label := fmt.Sprintf("%2d %s #%s", place+1, paint.Printable(standing.Name, match.MaxName), standing.Tag())
		if own {
			label += " (you)"
		}
		m.items = append(m.items, item{label: label, value: fixed(fmt.Sprintf("%4d %6d %6d", standing.Wins, standing.Kills, standing.Deaths))})
	}
	m.text = "Each SSH key has its own record."
	s.open(m)
}
