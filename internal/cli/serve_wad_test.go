package cli

import (
	"regexp"
	"testing"

	"cellblock/internal/server/sshtest"
	"cellblock/internal/testfile"
	"cellblock/level/format/wad/wadtest"
)

// wadOf has a room under each of some names, with starts for deathmatch in all but the first.
func wadOf(kind string, lumps []wadtest.Lump, names ...string) string {
	const deathmatchStart = 11
	for i, name := range names {
		l := wadtest.Row(wadtest.Sector{Ceiling: 128, Light: 255})
		if start := l.Things[0]; i > 0 {
			start.Number = deathmatchStart
			l.Things = append(l.Things, start)
		}
		lumps = append(lumps, l.Lumps(name)...)
	}
	return string(wadtest.File(kind, lumps...))
}

func TestWADsAreHostedAloneInCoopAndInDeathmatch(t *testing.T) {
	t.Parallel()
	s, maps := &publicServer{T: t}, t.TempDir()
	testfile.Write(t, maps,
		"DOOM2.WAD", wadOf("IWAD", wadtest.Art(), "MAP01", "MAP02", "MAP03"),
		"mine.wad", wadOf("PWAD", nil, "MAP07", "MAP08"), "orphan.wad", wadOf("PWAD", nil, "E1M1"),
	)
	s.address, _ = runServeLogging(t, &s.log, "--data", t.TempDir(), "--maps", maps, "--proxy-from", "127.0.0.1", "--arenas", "doom2,mine map08")
	for _, command := range []string{"play mine", "coop - doom2", "coop - doom2 map03", "deathmatch", "deathmatch - mine"} {
		s.join(player("ann", command), "HEALTH")
	}
	rooms := regexp.MustCompile(`(?s)#1 +MAP01.*#2 +MAP03.*deathmatch +#1 +MAP02.*deathmatch +#2 +MAP08`)
	if who := s.ask(from(2, sshtest.Visit{}), "who", 0); !rooms.MatchString(who) {
		t.Errorf("who:\n%s", who)
	}
	s.putOut(s.join(player("ann", "deathmatch den doom2 map01"), "cellblock:"), "no arena")
	s.log.Await(t, "msg=skipped file=orphan.wad reason=.*IWAD")
}
