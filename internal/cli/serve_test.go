package cli

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"cellblock/internal/content/prison"
	"cellblock/internal/episode"
	"cellblock/internal/game"
	"cellblock/internal/host"
	"cellblock/internal/match"
	"cellblock/internal/profile"
	"cellblock/internal/server"
	"cellblock/internal/server/sshtest"
	"cellblock/internal/testfile"
	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/source"
)

// Keys as a terminal with key releases sends them. One stays down without repeating only after
// some release has been seen.
const (
	freeForward, freeFire = "\x1b[119;1:3u", "\x1b[32;1:3u"
	holdForward           = freeForward + "\x1b[119u"
	holdFire              = freeFire + "\x1b[32u"
	holdRight             = freeForward + "\x1b[C"
	interrupt             = "\x03"
)

// corridor is a level of one row of cells.
func corridor(name, row string) string {
	wall := strings.Repeat("#", len(row)+2)
	return "version = 1\nname = '" + name + "'\ngrid = '''\n" + wall + "\n#" + row + "#\n" + wall + "\n'''\n" +
		"[legend]\n1 = { thing = 'spawn', facing = 'east' }\n2 = { thing = 'spawn', facing = 'west' }\n"
}

func corridorLevel(name, row string) episode.Level {
	return episode.Level{Name: name, Load: episode.Shared(func(context.Context) (*level.Level, error) {
		m, err := format.Parse(source.Decode("test.toml", []byte(corridor(name, row))))
		if err != nil {
			return nil, err
		}
		return m.Level, nil
	})}
}

func episodeOf(levels ...episode.Level) *episode.Episode {
	return &episode.Episode{Cast: prison.Cast(), ID: "test", Name: "Test", Levels: episode.Chain(levels)}
}

// arenasOf is the campaign, and some levels for deathmatch.
func arenasOf(levels ...episode.Level) []*episode.Episode {
	for i := range levels {
		levels[i].Arena = true
	}
	return []*episode.Episode{episode.BuiltIn()[0], episodeOf(levels...)}
}

// processors is how many a test's host may keep busy.
const processors = 2

// A testHost is a host with its store.
type testHost struct {
	*host.Host
	store *profile.Store
}

// runHost serves a host, with a short wait between levels, until stop is called or the test ends.
func runHost(t *testing.T, hosting host.Config, proxies ...netip.Prefix) (h testHost, address string, stop func()) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	log := server.NewLog(failOnError{t})
	h.store, hosting.Rooms.Interval = profile.Open(t.TempDir()), time.Second
	h.Host, err = host.New(t.Context(), hosting, h.store, log)
	if err != nil {
		t.Fatal(err)
	}
	limits := server.DefaultLimits(processors)
	limits.StopWait = sshtest.Patience
	config := h.ServerConfig(limits)
	config.HostKey = sshtest.NewKey()
	config.Proxies = proxies
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { server.New(config).Serve(ctx, listener) })
	stop = func() {
		cancel()
		running.Wait()
		log.Flush(sshtest.Patience)
		if err := h.store.Flush(context.Background()); err != nil {
			t.Error(err)
		}
	}
	t.Cleanup(stop)
	return h, listener.Addr().String(), stop
}

type failOnError struct{ *testing.T }

func (f failOnError) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "level=ERROR") {
		f.Errorf("the server logged: %s", line)
	}
	return len(line), nil
}

// runServe runs the command itself.
func runServe(t *testing.T, args ...string) (address string, stop func()) {
	t.Helper()
	return runServeLogging(t, io.Discard, args...)
}

func runServeLogging(t *testing.T, log io.Writer, args ...string) (address string, stop func()) {
	t.Helper()
	printed, out := io.Pipe()
	cmd := serveCommand()
	cmd.SetArgs(append(args, "--listen", "127.0.0.1:0"))
	cmd.SetOut(out)
	cmd.SetErr(log)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		defer out.Close()
		if err := cmd.ExecuteContext(ctx); err != nil && !errors.Is(err, errReported) { // as it is when a test has damaged the store
			t.Error(err)
		}
	})
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return invitedTo(t, printed), stop
}

// invitedTo reads a server's address from the ssh line that it prints, and then stops reading.
func invitedTo(t testing.TB, printed io.ReadCloser) (address string) {
	t.Helper()
	defer printed.Close()
	for chunk := make([]byte, 1024); ; {
		n, err := printed.Read(chunk)
		if err != nil {
			t.Fatal("no ssh line was printed")
		}
		if line := regexp.MustCompile(`ssh -p (\d+) (\S+)`).FindStringSubmatch(string(chunk[:n])); line != nil {
			return net.JoinHostPort(line[2], line[1])
		}
	}
}

func player(name, command string) sshtest.Visit {
	return sshtest.Visit{Name: name, Command: command, Keys: []ssh.Signer{sshtest.NewKey()}, Releases: true}
}

// endProtection has a newcomer to a deathmatch step back, after which they can soon be hurt.
func endProtection(t *testing.T, c *sshtest.Client) {
	t.Helper()
	c.Await(t, "Place")
	c.Type("s")
}

// scores reads the lines of a scoreboard as "name kills deaths".
func scores(c *sshtest.Client) (lines []string) {
	for _, line := range regexp.MustCompile(` \d (\w+) +(\d+) +(\d+) `).FindAllStringSubmatch(c.Screen(), -1) {
		lines = append(lines, strings.Join(line[1:], " "))
	}
	return lines
}

func TestTwoPlayersSeeAndKillEachOther(t *testing.T) {
	t.Parallel()
	h, address, stop := runHost(t, host.Config{Episodes: arenasOf(corridorLevel("Duel", "1>.2")), Rooms: match.Config{NoBots: true}})
	ann := sshtest.Join(t, address, player("ann", "deathmatch"))
	ann.Await(t, "Place")
	bob := sshtest.Join(t, address, player("bob", "deathmatch"))
	bob.Await(t, "ann") // nothing else shows this name but the label over the figure
	endProtection(t, bob)

	for _, duel := range []struct {
		shooter *sshtest.Client
		news    string
	}{{ann, "ann killed bob"}, {bob, "bob killed ann"}} {
		letGo := duel.shooter.Hold(holdFire)
		duel.shooter.Await(t, duel.news)
		letGo()
		duel.shooter.Type(freeFire)
	}
	tally := regexp.MustCompile(`^(ann|bob) [1-9]\d* [1-9]\d*$`)
	boards := map[*sshtest.Client][]string{}
	if !sshtest.Eventually(func() bool {
		for _, c := range []*sshtest.Client{ann, bob} {
			if boards[c] = scores(c); boards[c] == nil { // not yet up, or put away by a respawn
				c.Type("\t")
				time.Sleep(300 * time.Millisecond)
				boards[c] = scores(c)
			}
		}
		seen := boards[ann]
		return len(seen) == 2 && tally.MatchString(seen[0]) && tally.MatchString(seen[1]) && slices.Equal(seen, boards[bob])
	}) {
		t.Errorf("the scoreboards differ:\n%s\n%s", ann.Screen(), bob.Screen())
	}

	stop()
	if ann.Wait(t); !ann.Restored() || !strings.Contains(ann.Screen(), "shutting down") {
		t.Errorf("a player was left with:\n%s", ann.Screen())
	}
	if board := h.store.Leaderboard(); len(board) != 2 || board[0].Kills == 0 || board[0].Kills != board[1].Deaths {
		t.Errorf("leaderboard %+v", board)
	}
}

func TestACoopPairChangesLevelTogether(t *testing.T) {
	t.Parallel()
	h, address, _ := runHost(t, host.Config{Episodes: []*episode.Episode{episodeOf(corridorLevel("First", ">...E"), corridorLevel("Second", ">...E"))}})
	var pair []*sshtest.Client
	for _, name := range []string{"ann", "bob"} {
		visit := player(name, "coop den")
		visit.Cols = 130 // wide enough for the map, which names the level
		pair = append(pair, sshtest.Join(t, address, visit))
		pair[len(pair)-1].Await(t, "First")
	}
	if rooms := h.Lobby().Rooms(); len(rooms) > 0 {
		t.Errorf("a named room is listed: %v", rooms)
	}
	pair[0].Hold(holdForward)
	for _, c := range pair {
		c.Await(t, "The end")
		c.Await(t, "Second")
	}
}

func TestAfterADroppedLinkAPlayerHasTheirPlaceAndGearAgain(t *testing.T) {
	t.Parallel()
	h, address, _ := runHost(t, host.Config{Episodes: []*episode.Episode{episodeOf(corridorLevel("First", ">.S.."))}})
	ann, visit := sshtest.Join(t, address, player("ann", "coop")), player("bob", "coop")
	ann.Await(t, "HEALTH")
	dropped := sshtest.Join(t, address, visit)
	ann.Await(t, "bob 100 ↑1m")
	dropped.Await(t, "ann 100 ↓1m")
	letGo := dropped.Hold(holdForward)
	dropped.Await(t, "SHOTGUN")
	letGo()
	dropped.Type(freeForward)
	sshtest.Eventually(func() bool { // until the picture is still, which hides a lost link best
		before := dropped.Frames()
		time.Sleep(time.Second)
		return dropped.Frames() == before
	})
	dropped.Freeze(true)
	ann.Await(t, "bob away")
	ann.Type(interrupt)
	ann.Wait(t)

	back := sshtest.Join(t, address, visit)
	back.Await(t, "HEALTH")
	if rooms := h.Lobby().Rooms(); len(rooms) != 1 || !slices.Equal(rooms[0].People, []string{"bob"}) || !back.Shows("SHOTGUN") {
		t.Errorf("the rooms are %v, and bob sees:\n%s", rooms, back.Screen())
	}
}

func TestAStalledPlayerHoldsUpNobody(t *testing.T) {
	t.Parallel()
	h, address, _ := runHost(t, host.Config{Episodes: arenasOf(corridorLevel("Pit", "1>.....2"))})
	var players []*sshtest.Client
	for _, name := range []string{"ann", "stalled", "frozen"} {
		c := sshtest.Join(t, address, player(name, "deathmatch"))
		c.Await(t, "Place")
		c.Hold(holdRight)
		players = append(players, c)
	}
	players[1].Stall(true)
	players[2].Freeze(true)
	players[0].AwaitFrames(t, 50)
	before := h.Lobby().Timing().Ticks
	if !sshtest.Eventually(func() bool { return h.Lobby().Timing().Ticks > before+game.Rate/2 }) {
		t.Error("the room has stopped")
	}
	players[1].Stall(false)
	players[1].AwaitFrames(t, 10)
}

func TestAKeyKeepsItsGameThroughADropAndARestart(t *testing.T) {
	t.Parallel()
	data, visit := t.TempDir(), player("ann", "play")
	address, stop := runServe(t, "--data", data)
	dropped := sshtest.Join(t, address, visit)
	dropped.Await(t, "HEALTH")
	dropped.Hold(holdFire)
	dropped.Await(t, "PISTOL  3")
	dropped.Close()
	stop()
	if saves := profile.Open(data).Profile(identityOf(visit)).Saves(); len(saves) != 1 || saves[0].Level != "cellblock" || saves[0].Kind != profile.Leaving {
		t.Errorf("saved %+v", saves)
	}

	address, _ = runServe(t, "--data", data)
	visit.Command = ""
	sshtest.Join(t, address, visit).Await(t, "Continue")
	impostor := sshtest.Join(t, address, player("ann", ""))
	if impostor.Await(t, "New game"); strings.Contains(impostor.Screen(), "Continue") {
		t.Error("a name opened somebody else's save")
	}
}

func TestARoundWonIsOnTheLeaderboardAfterARestart(t *testing.T) {
	t.Parallel()
	data, offered := t.TempDir(), filepath.Dir(scratchFile(t, "duel.toml", corridor("Duel", "1>.2")))
	address, stop := runServe(t, "--data", data, "--maps", offered, "--no-bots", "--frag-limit", "1")
	ann := sshtest.Join(t, address, player("\x1b[2Jann\u202e", "deathmatch"))
	ann.Await(t, "Place")
	endProtection(t, sshtest.Join(t, address, sshtest.Visit{Command: "deathmatch"}))
	ann.Hold(holdFire)
	ann.Await(t, "ann killed guest")
	stop()
	if board := profile.Open(data).Leaderboard(); len(board) != 1 || board[0].Name != "ann" || board[0].Wins == 0 || board[0].Kills != board[0].Wins {
		t.Errorf("leaderboard %+v", board)
	}
}

func TestAForgottenWindowUndoesNoLaterGame(t *testing.T) {
	t.Parallel()
	h, address, stop := runHost(t, host.Config{Episodes: episode.BuiltIn()})
	visit := player("ann", "play")
	identity := identityOf(visit)
	forgotten := sshtest.Join(t, address, visit)
	forgotten.Await(t, "HEALTH")
	h.store.Profile(identity).Save(profile.Save{Game: profile.Campaign, Level: "further on"}, profile.Body{})
	stop()
	if save := h.store.Profile(identity).Saves()[0]; save.Level != "further on" {
		t.Errorf("the campaign is back at %q", save.Level)
	}
}

func TestPlayersNameLevelsAndNeverPaths(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	offered := filepath.Join(root, "offered")
	testfile.Write(t, root,
		"offered/My Maze.TOML", corridor("Mine", ">.E"), "offered/duel.toml", corridor("Duel", "1>2"),
		"offered/broken.toml", "version = ", "private.toml", corridor("Private", ">.E"),
	)
	address, _ := runServe(t, "--data", t.TempDir(), "--maps", offered)
	for command, title := range map[string]string{"play my maze": "Mine", "PLAY duel.toml": "Duel", "deathmatch": "Duel"} {
		c := sshtest.Join(t, address, sshtest.Visit{Command: command, Cols: 130})
		c.Await(t, title)
		c.Close()
	}
	for _, command := range []string{"play ../private", "play " + filepath.Join(root, "private.toml"), "play broken", "play ./duel.toml", "sh -c id"} {
		c := sshtest.Join(t, address, sshtest.Visit{Command: command, Cols: 400})
		if status, said := c.Wait(t), strings.TrimSpace(c.Screen()); status != 1 || c.Frames() > 0 || !strings.HasPrefix(said, "cellblock: ") || strings.Contains(said, "\n") {
			t.Errorf("%q: status %d and %q", command, status, said)
		}
	}
}

func TestServeRefusesBadFlagsBeforeListening(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	for _, args := range [][]string{
		{"--fps", "0"}, {"--max-players", "0"}, {"--idle", "0"}, {"--maps", missing}, {"--authorized-keys", missing}, {"--authorized-keys", ""},
		{"--admins", missing}, {"--motd", missing}, {"--arenas", "foundry"}, {"--proxy-from", "everybody"}, {"--metrics", "127.0.0.1:99999"},
	} {
		cmd := serveCommand()
		cmd.SetArgs(append(args, "--listen", "127.0.0.1:0", "--data", t.TempDir()))
		cmd.SetOut(io.Discard)
		cmd.SetErr(io.Discard)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		if err := cmd.ExecuteContext(ctx); err == nil || !strings.Contains(err.Error(), args[0]) {
			t.Errorf("%v: %v", args, err)
		}
		cancel()
	}
}

// BenchmarkRoom is a tick of a full room and every player's snapshot of it.
func BenchmarkRoom(b *testing.B) {
	lobby := match.NewLobby(match.Config{Arenas: episode.Arenas().Positions(), Local: true, FragLimit: 1 << 30, TimeLimit: 1000 * time.Hour})
	seats := make([]*match.Seat, game.Deathmatch.Capacity())
	for i := range seats {
		var err error
		if seats[i], err = lobby.Join(b.Context(), match.Request{Mode: game.Deathmatch, Pilot: circling{}}); err != nil {
			b.Fatal(err)
		}
	}
	snapshots, now := make([]match.Snapshot, len(seats)), time.Now()
	for b.Loop() {
		now = now.Add(time.Second / game.Rate)
		for i, seat := range seats {
			seat.View(now, &snapshots[i])
		}
	}
}

type circling struct{}

func (circling) Command(time.Time) game.Command {
	return game.Command{Forward: 1, Turn: game.TurnSpeed, Fire: true}
}

func TestAPanicInAHostsReloadIsLoggedAndGoesNoFurther(t *testing.T) {
	var log sshtest.Log
	episodes := episode.BuiltIn()
	h, err := host.New(t.Context(), host.Config{Episodes: episodes}, profile.Open(t.TempDir()), server.NewLog(&log))
	if err != nil {
		t.Fatal(err)
	}
	episodes[1] = nil
	h.Reload(t.Context())
	log.Await(t, `"reloaded in part" panic=.*nil pointer`)
}
