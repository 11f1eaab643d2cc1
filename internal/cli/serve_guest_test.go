package cli

import (
	"strings"
	"testing"

	"cellblock/internal/server/sshtest"
)

func TestAGuestWhoseLinkDropsHasTheirPlaceAgainAndAStrangerDoesNot(t *testing.T) {
	s := servePublic(t)
	guest := sshtest.Visit{Name: "bob", Command: "coop", Releases: true}
	dropped := s.join(guest, "HEALTH")
	ann := s.join(player("ann", "coop"), "bob~ 100")
	dropped.Freeze(true)
	ann.Await(t, "bob~ away")
	s.join(from(2, guest), "bob~ away")
	s.join(guest, "bob~2 100")
	if who := s.order("who"); !strings.Contains(who, "3/4") || strings.Contains(who, "bob~3") {
		t.Errorf("want bob~, ann and bob~2 in the room:\n%s", who)
	}
}
