package match_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/match"
	"cellblock/level"
)

// slowEpisode has one level, which takes a minute to load unless it is given up.
func slowEpisode(l *level.Level, givenUp *int) *episode.Episode {
	e := episodeOf(l)
	e.ID = "slow"
	e.Levels[0].Load = func(ctx context.Context) (*level.Level, error) {
		select {
		case <-time.After(time.Minute):
			return l, nil
		case <-ctx.Done():
			*givenUp++
			return nil, ctx.Err()
		}
	}
	return e
}

func TestASlowLevelHoldsUpNobodyAndIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		givenUp := 0
		slow := slowEpisode(hall(t, "vast"), &givenUp).Positions()
		lobby := match.NewLobby(match.Config{Arenas: append(arenas(hall(t, "pit")), slow...), TimeLimit: time.Second, NoBots: true})
		ctx, leave := context.WithCancel(t.Context())
		go func() { _, _ = lobby.Join(ctx, match.Request{Mode: game.Deathmatch, Arenas: slow}) }()
		synctest.Wait()

		ann := join(t, lobby, game.Deathmatch, "", "ann")
		leave()
		await(t, ann, match.Between)
		time.Sleep(20 * time.Second)
		if rooms := lobby.Rooms(); now(ann).Phase != match.Between || len(rooms) != 1 || lobby.Timing().Late > 0 {
			t.Errorf("while the next level loads: %v, %+v", rooms, lobby.Timing())
		}
		ann.Leave()
		synctest.Wait()
		if givenUp != 2 {
			t.Errorf("%d loads were given up, want both", givenUp)
		}
	})
}

func TestWhoeverOpensARoomChoosesWhatItPlays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := arenas(hall(t, "pit"), hall(t, "roof"), hall(t, "yard"))
		lobby := match.NewLobby(match.Config{Arenas: all, TimeLimit: time.Second, NoBots: true})
		choosing := func(room string, chosen []episode.Position) match.Request {
			return match.Request{Mode: game.Deathmatch, Room: room, Arenas: chosen, Pilot: holding(game.Command{})}
		}
		den, public := fly(t, lobby, choosing("den", all[1:2])), fly(t, lobby, choosing("", all[1:2]))
		anybody := join(t, lobby, game.Deathmatch, "", "ann")
		if now(join(t, lobby, game.Deathmatch, "den", "bob")).Name != "roof" || now(public).Name != "roof" || now(anybody).Name != "pit" {
			t.Errorf("rooms %v", lobby.AllRooms())
		}
		if _, err := lobby.Join(t.Context(), choosing("den", all[:1])); err == nil || !strings.Contains(err.Error(), "playing roof") {
			t.Errorf("asking for another arena gave %v", err)
		}
		await(t, den, match.Between)
		if changed := lobby.ChangeArena("", all[2]); changed != 2 || await(t, anybody, match.Playing).Name != "yard" {
			t.Errorf("changed %d rooms: %v", changed, lobby.AllRooms())
		}
		if got := await(t, den, match.Playing).Name; got != "roof" {
			t.Errorf("the den went on to %s", got)
		}
	})
}

func TestThoseWhoCarryOnMeetAtTheirLevelWithTheirOwnGear(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		campaign := episodeOf(hall(t, "cells"), hall(t, "yard"))
		lobby := match.NewLobby(match.Config{Campaign: campaign})
		join(t, lobby, game.Coop, "", "beginner")
		for _, health := range []int{40, 70} {
			gear := campaign.Cast.Player.Start
			gear.Health = health
			start := episode.Progress{Position: campaign.Positions()[1]}
			seen := now(fly(t, lobby, match.Request{Mode: game.Coop, Start: start, Gear: gear, Pilot: holding(game.Command{})}))
			if seen.Room != "#2" || seen.Name != "yard" || seen.Player().Health != health {
				t.Errorf("with health %d: in %s on %s with %d", health, seen.Room, seen.Name, seen.Player().Health)
			}
		}
	})
}

func TestAWatcherFollowsWhoeverIsLeftAndKeepsNoRoomOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby := match.NewLobby(match.Config{Campaign: episodeOf(hall(t, "cells"))})
		var seats []*match.Seat
		for _, name := range []string{"ann", "bob", "cy", "di"} {
			seats = append(seats, join(t, lobby, game.Coop, "den", name))
		}
		if _, err := lobby.Watch("", "", "eve"); err == nil {
			t.Error("an unlisted room was found without its name")
		}
		watcher, err := lobby.Watch("", "DEN", "eve")
		if err != nil {
			t.Fatal(err)
		}
		var followed []string
		for _, step := range []func(){func() {}, func() { watcher.Follow(-1) }, seats[0].Leave, seats[3].Leave, func() { watcher.Follow(1) }} {
			step()
			followed = append(followed, now(watcher).Player().Name)
		}
		if got := strings.Join(followed, " "); got != "ann di di bob cy" || lobby.AllRooms()[0].Watchers != 1 {
			t.Errorf("followed %s in %v", got, lobby.AllRooms())
		}
		seats[1].Leave()
		seats[2].Leave()
		if now(watcher).Phase != match.Closed || len(lobby.AllRooms()) > 0 {
			t.Errorf("phase %d with %v", now(watcher).Phase, lobby.AllRooms())
		}
		watcher.Leave()
	})
}

func TestABotGivesUpItsNameToAPerson(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lobby := match.NewLobby(match.Config{Arenas: arenas(hall(t, "pit")), Bots: 15})
		seen := now(join(t, lobby, game.Deathmatch, "", "ann"))
		for slot, member := range seen.Members {
			if name := seen.Players[slot].Name; member.Bot {
				if got := now(join(t, lobby, game.Deathmatch, "", name)).Player().Name; got != name {
					t.Errorf("%s became %s", name, got)
				}
			}
		}
	})
}
