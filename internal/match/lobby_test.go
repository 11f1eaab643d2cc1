package match_test

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cellblock/internal/content/prison"
	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/level"
	"cellblock/level/geom"
)

func episodeOf(levels ...*level.Level) *episode.Episode {
	e := &episode.Episode{Cast: prison.Cast()}
	for _, l := range levels {
		e.Levels = append(e.Levels, episode.Level{Name: l.Name, Load: func(context.Context) (*level.Level, error) { return l, nil }})
	}
	episode.Chain(e.Levels)
	return e
}

func arenas(levels ...*level.Level) []episode.Position { return episodeOf(levels...).Positions() }

func join(t testing.TB, lobby *match.Lobby, mode game.Mode, room, name string) *match.Seat {
	t.Helper()
	return fly(t, lobby, match.Request{Mode: mode, Room: room, Name: name, Pilot: holding(game.Command{})})
}

func fly(t testing.TB, lobby *match.Lobby, request match.Request) *match.Seat {
	t.Helper()
	seat, err := lobby.Join(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(seat.Leave)
	return seat
}

func now(seat *match.Seat) *match.Snapshot { return viewAt(seat, time.Now()) }

// await lets time pass until the seat sees a phase.
func await(t *testing.T, seat *match.Seat, phase match.Phase) *match.Snapshot {
	t.Helper()
	for range 600 {
		if seen := now(seat); seen.Phase == phase {
			return seen
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatalf("phase %d never came", phase)
	return nil
}

func TestPublicRoomsOpenAsTheyFillAndGoWhenEmpty(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby := match.NewLobby(match.Config{Campaign: episodeOf(hall(t, "cells"))})
		var seats []*match.Seat
		for _, name := range []string{"ann", "Ann", "", "\x1b[2Jbob", "eve"} {
			seats = append(seats, join(t, lobby, game.Coop, "", name))
		}
		seats = append(seats, join(t, lobby, game.Coop, "hideout", "fay"))
		want := []match.Listing{
			{Mode: game.Coop, Name: "#1", Level: "cells", People: []string{"ann", "Ann#2", "player", "bob"}, Capacity: 4},
			{Mode: game.Coop, Name: "#2", Level: "cells", People: []string{"eve"}, Capacity: 4},
		}
		if got := lobby.Rooms(); !reflect.DeepEqual(got, want) {
			t.Errorf("rooms %v, want %v", got, want)
		}
		seats[0].Leave()
		if got := now(join(t, lobby, game.Coop, "#2", "gus")).Room; got != "#2" {
			t.Errorf("asked for #2 and got %s", got)
		}
		for _, seat := range seats {
			seat.Leave()
		}
		if got := lobby.Rooms(); len(got) != 1 || !slices.Equal(got[0].People, []string{"gus"}) {
			t.Errorf("rooms %v, want only gus's", got)
		}
	})
}

func TestFriendsMeetInANamedRoomUntilItIsFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby := match.NewLobby(match.Config{Campaign: episodeOf(hall(t, "cells"))})
		for _, room := range []string{"den", "DEN", " Den ", "den"} {
			join(t, lobby, game.Coop, room, "ann")
		}
		if _, err := lobby.Join(t.Context(), match.Request{Mode: game.Coop, Room: "den"}); err == nil || !strings.Contains(err.Error(), "full") {
			t.Errorf("a fifth player got %v", err)
		}
		if got := now(join(t, lobby, game.Coop, "#friends", "bob")).Room; got != "#friends" || len(lobby.Rooms()) > 0 {
			t.Errorf("asked for #friends and got %s, with %v listed", got, lobby.Rooms())
		}
		if got := now(join(t, lobby, game.Coop, "", "stranger")).Room; got != "#1" {
			t.Errorf("a stranger was put in %s", got)
		}
	})
}

func TestBotsLeaveAsPeopleArriveAndComeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby := match.NewLobby(match.Config{Arenas: arenas(hall(t, "pit"))})
		var seats []*match.Seat
		check := func() {
			time.Sleep(50 * time.Millisecond)
			seen, names, bots := now(seats[0]), map[string]bool{}, 0
			for slot, p := range seen.Players {
				if p.Present {
					names[p.Name] = true
				}
				if seen.Members[slot].Bot {
					bots++
				}
			}
			if want := max(6-len(seats), 0); bots != want || len(names) != len(seats)+want {
				t.Errorf("%d people play with %d bots: %v", len(seats), bots, names)
			}
		}
		for range 16 {
			seats = append(seats, join(t, lobby, game.Deathmatch, "", "Shiv"))
			check()
		}
		for len(seats) > 1 {
			seats[len(seats)-1].Leave()
			seats = seats[:len(seats)-1]
			check()
		}
	})
}

func TestARoomTicksWithNobodyLookingAndCannotBePaused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby := match.NewLobby(match.Config{Arenas: arenas(hall(t, "pit"))})
		seat := join(t, lobby, game.Deathmatch, "", "ann")
		before := now(seat).Now
		seat.Pause(true)
		time.Sleep(2 * time.Second)
		if ran, timing := now(seat).Now-before, lobby.Timing(); ran != 2*game.Rate || timing != (match.Timing{Ticks: 2 * game.Rate}) {
			t.Errorf("%d ticks in two seconds: %+v", ran, timing)
		}
	})
}

func TestARoundIsScoredOnceAndTheNextArenaFollows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		results := make(chan match.Result, 10)
		lobby := match.NewLobby(match.Config{
			Arenas: arenas(hall(t, "pit"), hall(t, "roof")), TimeLimit: 3 * time.Second,
		})
		request := match.Request{Mode: game.Deathmatch, Name: "ann", Pilot: holding(game.Command{}), Scored: func(r match.Result) { results <- r }}
		ann, bob := fly(t, lobby, request), fly(t, lobby, request)
		annSlot, bobSlot := now(ann).Self, now(bob).Self
		ann.Game(func(g *game.Game) { g.Players[annSlot].Frags, g.Players[bobSlot].Deaths = 10, 10 })
		bob.Leave()
		over := await(t, ann, match.Between)
		next := await(t, ann, match.Playing)
		if next.Name != "roof" || next.Round == over.Round || next.Player().Name != "ann" || next.Player().Frags != 0 {
			t.Errorf("next came round %d on %s, as %+v", next.Round, next.Name, next.Player())
		}
		if len(results) != 2 {
			t.Fatalf("%d results, want one for each person", len(results))
		}
		if got := <-results; got != (match.Result{Deaths: 10}) {
			t.Errorf("the one who left: %+v", got)
		}
		if got := <-results; got.Frags != 10 || !got.Won || !got.Stayed {
			t.Errorf("the winner: %+v", got)
		}
	})
}

func TestCoopCarriesLoadoutsThroughToTheEnding(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ahead := func(kind level.Kind, x float64) level.Thing {
			return level.Thing{Kind: kind, Place: level.Place{At: geom.Vec2{X: x, Y: 10}}}
		}
		lobby := match.NewLobby(match.Config{Campaign: episodeOf(
			hall(t, "cells", ahead("shotgun", 8), ahead("exit", 12)), hall(t, "yard", ahead("exit", 12)),
		)})
		ann := fly(t, lobby, match.Request{Mode: game.Coop, Name: "ann", Pilot: holding(game.Command{Forward: 1})})
		bob := join(t, lobby, game.Coop, "", "bob")
		armed := func(seat *match.Seat) bool { return now(seat).Player().Weapons.Has(prison.Shotgun) }

		await(t, bob, match.Between)
		if got := await(t, bob, match.Playing).Name; got != "yard" || !armed(ann) || armed(bob) {
			t.Errorf("on %s, ann's shotgun %v, bob's %v", got, armed(ann), armed(bob))
		}
		if !armed(join(t, lobby, game.Coop, "", "late")) {
			t.Error("a latecomer is not armed like the team")
		}
		await(t, bob, match.Finished)
		if got := await(t, bob, match.Playing).Name; got != "cells" || armed(ann) {
			t.Errorf("after the ending: %s, with a shotgun %v", got, armed(ann))
		}
	})
}

func TestWhoeverComesBackHasTheirRoomAndScoreWhichCountsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby, total := match.NewLobby(match.Config{Arenas: arenas(hall(t, "pit")), NoBots: true}), 0
		var crowd []*match.Seat
		for i := range game.Deathmatch.Capacity() + 1 {
			crowd = append(crowd, join(t, lobby, game.Deathmatch, "", fmt.Sprint("p", i)))
		}
		request := match.Request{Mode: game.Deathmatch, Name: "ann", Pilot: holding(game.Command{}), Scored: func(r match.Result) { total += r.Frags }}
		for round := range 2 {
			ann := fly(t, lobby, request)
			seen := now(ann)
			if seen.Room != "#2" || seen.Player().Frags != 3*round {
				t.Errorf("visit %d: in %s with %d kills", round, seen.Room, seen.Player().Frags)
			}
			ann.Game(func(g *game.Game) { g.Players[seen.Self].Frags += 3 })
			ann.Leave()
			crowd[0].Leave() // now the fuller room has space
		}
		if total != 6 {
			t.Errorf("%d kills were reported, want 6", total)
		}
		request.Identity, request.Room = "another key", "#2"
		if frags := now(fly(t, lobby, request)).Player().Frags; frags != 0 {
			t.Errorf("a namesake comes in with %d kills", frags)
		}
	})
}

func TestALostLinkLetsGoOfItsKeysAndGivesUpItsPlaceInAFullRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby := match.NewLobby(match.Config{Campaign: episodeOf(hall(t, "cells"))})
		ann := fly(t, lobby, match.Request{Mode: game.Coop, Name: "ann", Pilot: holding(game.Command{Fire: true})})
		now(ann)
		bob := join(t, lobby, game.Coop, "", "bob")
		join(t, lobby, game.Coop, "", "cat")
		join(t, lobby, game.Coop, "", "dan")
		time.Sleep(time.Minute)
		if seen := now(bob); seen.Age(seen.Players[0].Fired) < 55 || seen.Players[0].Fired == 0 || !seen.Members[0].Away {
			t.Errorf("the last shot was %.0f s ago, by %+v", seen.Age(seen.Players[0].Fired), seen.Members[0])
		}
		back := now(join(t, lobby, game.Coop, "", "ann"))
		if back.Room != "#1" || back.Player().Name != "ann" || now(ann).Phase != match.Closed {
			t.Errorf("back in %s as %s, and the old seat is in phase %d", back.Room, back.Player().Name, now(ann).Phase)
		}
	})
}

func TestChatReachesTheRoomAtALimitedRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby := match.NewLobby(match.Config{Campaign: episodeOf(hall(t, "cells"))})
		ann, bob, eve := join(t, lobby, game.Coop, "", "ann"), join(t, lobby, game.Coop, "", "bob"), join(t, lobby, game.Coop, "den", "eve")
		time.Sleep(10 * time.Second)
		said := 0
		for i := range 100 {
			if ann.Say(fmt.Sprint("\x1b[5mhello ", i)) == nil {
				said++
			}
		}
		var heard []string
		for _, line := range now(bob).Chat {
			heard = append(heard, strings.TrimSpace(line.Name+" "+line.Text))
		}
		if want := []string{"bob joined", "ann hello 0", "ann hello 1", "ann hello 2"}; said != 3 || !slices.Equal(heard, want) {
			t.Errorf("said %d, heard %q", said, heard)
		}
		if got := now(eve).Chat; len(got) > 0 {
			t.Errorf("another room heard %v", got)
		}
	})
}

func TestAFaultEndsOneRoomOnly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		failures := make(chan error, 10)
		lobby := match.NewLobby(match.Config{
			Campaign: episodeOf(hall(t, "cells")),
			Arenas:   []episode.Position{{Episode: episodeOf(), Level: "absent"}},
			Failed:   func(_ string, err error) { failures <- err },
		})
		safe := join(t, lobby, game.Coop, "", "ann")
		doomed := fly(t, lobby, match.Request{Mode: game.Coop, Room: "den", Pilot: pilot(func(time.Time) game.Command { panic("oops") })})
		time.Sleep(time.Second)
		if now(doomed).Phase != match.Broken || len(failures) != 1 || !strings.Contains((<-failures).Error(), "oops") {
			t.Error("the fault was not reported, once")
		}
		if seen := now(safe); seen.Phase != match.Playing || seen.Now < game.Rate/2 {
			t.Errorf("the other room is at tick %d in phase %d", seen.Now, seen.Phase)
		}
		if got := now(join(t, lobby, game.Coop, "den", "bob")).Phase; got != match.Playing {
			t.Errorf("the name leads to a room in phase %d", got)
		}
		if _, err := lobby.Join(t.Context(), match.Request{Mode: game.Deathmatch}); err == nil {
			t.Error("joined an arena that does not load")
		}
	})
}

func TestBotsFightInEveryRound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby := match.NewLobby(match.Config{Arenas: arenas(hall(t, "pit"), hall(t, "roof")), FragLimit: 1, Local: true})
		seat := join(t, lobby, game.Deathmatch, "", "ann")
		for range 2 {
			if over := await(t, seat, match.Between); len(over.Feed) == 0 {
				t.Errorf("no kill ended the round on %s", over.Name)
			}
			await(t, seat, match.Playing)
		}
	})
}
