package cli

import (
	"testing"

	"cellblock/internal/episode"
	"cellblock/internal/host"
	"cellblock/internal/server/sshtest"
)

// The Mine uses only what docs/levels.md describes: a key that springs a trap, a crusher, a teleporter,
// and a secret exit to a third level.
func TestAnAuthorsEpisodePlaysThroughOverSSH(t *testing.T) {
	t.Parallel()
	if got := command("check", "testdata/hosted/mine"); got.status != 0 || got.stderr != "" {
		t.Fatalf("%+v", got)
	}
	h, address, _ := runHost(t, host.Config{Episodes: episode.BuiltIn(), Maps: "testdata/hosted"})
	// holdUntil holds keys down until everybody sees a text.
	holdUntil := func(t *testing.T, keys, text string, players ...*sshtest.Client) {
		t.Helper()
		letGo := players[0].Hold(keys)
		for _, c := range players {
			c.Await(t, text)
		}
		letGo()
		players[0].Type(freeForward + freeFire)
	}
	join := func(t *testing.T, visit sshtest.Visit, text string) *sshtest.Client {
		t.Helper()
		visit.Cols = 130 // wide enough for the map, which names the level
		c := sshtest.Join(t, address, visit)
		c.Await(t, text)
		return c
	}
	toTheGate := func(t *testing.T, c *sshtest.Client) {
		t.Helper()
		holdUntil(t, holdForward, "The roof gives way.", c)
		holdUntil(t, holdForward, "Teleported", c)
	}
	finishAlone := func(t *testing.T, c *sshtest.Client) {
		t.Helper()
		for _, onward := range []string{"On to The Grotto", "On to The Surface", "Walk out"} {
			c.Type(holdForward + holdFire) // once, since more presses would work the menu
			c.Await(t, onward)
			c.Type(freeForward + freeFire)
			choose(t, c, onward)
			if !sshtest.Eventually(func() bool { return !c.Shows(onward) && !c.Shows("Loading") }) {
				t.Fatal(c.Screen())
			}
		}
		c.Await(t, "You come up on Friday.")
	}

	t.Run("alone", func(t *testing.T) {
		t.Parallel()
		c := join(t, player("ann", "play mine"), "The Adit")
		toTheGate(t, c)
		finishAlone(t, c)
	})
	t.Run("from a save", func(t *testing.T) {
		t.Parallel()
		visit := player("bob", "play mine")
		c := join(t, visit, "The Adit")
		toTheGate(t, c)
		c.Type(interrupt)
		c.Wait(t)
		visit.Command = ""
		c = join(t, visit, "Continue")
		choose(t, c, "Continue")
		c.Await(t, "Teleported")
		finishAlone(t, c)
	})
	t.Run("in co-op", func(t *testing.T) {
		t.Parallel()
		cat := join(t, player("cat", "coop den mine"), "The Adit")
		follower := player("dan", "coop den")
		dan := join(t, follower, "The Adit")
		toTheGate(t, cat)
		holdUntil(t, holdForward+holdFire, "You come up on Friday.", cat, dan)
		if saves := h.store.Profile(identityOf(follower)).Saves(); len(saves) == 0 || !saves[0].Finished || saves[0].Totals.Levels != 3 {
			t.Errorf("the way did not lead through the secret level: %+v", saves)
		}
	})
}
