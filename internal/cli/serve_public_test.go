package cli

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"cellblock/internal/host"
	"cellblock/internal/profile"
	"cellblock/internal/server/sshtest"
	"cellblock/internal/testfile"
)

// A publicServer is the serve command behind a proxy, with an admin and two small arenas.
type publicServer struct {
	*testing.T
	address, data, maps string
	args                []string
	admin               sshtest.Visit
	log                 sshtest.Log
	stop                func()
}

func keyLine(v sshtest.Visit) string { return string(ssh.MarshalAuthorizedKey(v.Keys[0].PublicKey())) }

func identityOf(v sshtest.Visit) string { return ssh.FingerprintSHA256(v.Keys[0].PublicKey()) }

// from gives a visit one of the addresses that are kept for examples.
func from(number int, v sshtest.Visit) sshtest.Visit {
	v.From = fmt.Sprint("192.0.2.", number)
	return v
}

func servePublic(t *testing.T, args ...string) *publicServer {
	t.Parallel()
	s := &publicServer{T: t, data: t.TempDir(), maps: t.TempDir(), admin: player("host", "")}
	s.admin.From = "127.0.0.1" // with no limit on how often it asks
	testfile.Write(t, s.maps,
		"duel.toml", corridor("Duel", "1>.2"), "pit.toml", corridor("Pit", "1>...2"), "notes.md", "", "art/x", "", "broken.toml", "version = ",
		"saga/episode.toml", "version = 1\nname = 'The Saga'\nlevels = ['one.toml', 'two.toml']\n",
		"saga/one.toml", corridor("Saga One", ">..E"), "saga/two.toml", corridor("Saga Two", ">..E"),
	)
	admins := scratchFile(t, "admins", keyLine(s.admin))
	s.args = append(args, "--data", s.data, "--maps", s.maps, "--admins", admins, "--proxy-from", "127.0.0.1", "--no-bots")
	s.address, s.stop = runServeLogging(t, &s.log, s.args...)
	return s
}

func (s *publicServer) restart() {
	s.stop()
	s.address, s.stop = runServeLogging(s.T, &s.log, s.args...)
}

// join connects, and waits for some text.
func (s *publicServer) join(v sshtest.Visit, text string) *sshtest.Client {
	s.Helper()
	if v.From == "" {
		v = from(1, v)
	}
	c := sshtest.Join(s.T, s.address, v)
	c.Await(s.T, text)
	return c
}

func (s *publicServer) ask(v sshtest.Visit, command string, wantStatus int) string {
	s.Helper()
	v.Command = command
	output, complaint, status := sshtest.Run(s.T, s.address, v)
	if status != wantStatus {
		s.Fatalf("%s: status %d with %s%s", command, status, output, complaint)
	}
	return output + complaint
}

func (s *publicServer) order(command string) string {
	s.Helper()
	return s.ask(s.admin, command, 0)
}

func (s *publicServer) putOut(c *sshtest.Client, why string) {
	s.Helper()
	if status := c.Wait(s.T); status != 1 || !c.Restored() || !strings.Contains(c.Screen(), why) {
		s.Errorf("status %d, restored %v, want %q in:\n%s", status, c.Restored(), why, c.Screen())
	}
}

func wide(v sshtest.Visit) sshtest.Visit {
	v.Cols = 130 // enough for the map, which names the level
	return v
}

const (
	escape    = "\x1b[27u"
	down      = "\x1b[B"
	quickSave = "\x1b[15~"
)

// choose moves down a menu to an item, and enters it.
func choose(t *testing.T, c *sshtest.Client, label string) {
	t.Helper()
	c.Await(t, label)
	cursor := regexp.MustCompile(`> \S.{12}`)
	for !strings.Contains(c.Screen(), "> "+label) {
		before := cursor.FindString(c.Screen())
		c.Type(down)
		if !sshtest.Eventually(func() bool { now := cursor.FindString(c.Screen()); return now != "" && now != before }) {
			t.Fatalf("the menu does not move:\n%s", c.Screen())
		}
	}
	c.Type("\r")
}

// say sends a line of chat, again until the rate of chat lets it through.
func say(t *testing.T, c *sshtest.Client, line, outcome string) {
	t.Helper()
	c.Type("t" + line)
	c.Await(t, "Say: "+line)
	defer c.Hold("\r")()
	c.Await(t, outcome)
}

func TestAnybodyMayAskButOnlyAdminsLearnMore(t *testing.T) {
	s := servePublic(t, "--name", "The Yard", "--motd", scratchFile(t, "motd", "\ufeffBe \x1b[5mkind.\r\nHave fun.\r\n"))
	s.join(from(7, player("ann", "deathmatch")), "Be kind.")
	s.join(from(8, player("bob", "deathmatch hideout")), "Place")
	title := s.join(player("cy", ""), "Have fun.")
	title.Type("\r")
	title.Await(t, "New game")
	title.Await(t, "The Yard")

	stranger := from(9, sshtest.Visit{})
	for command, secrets := range map[string][]string{"who": {"192.0.2.7", "hideout", "SHA256:"}, "HELP": {"kick NAME"}} {
		public, private := s.ask(stranger, command, 0), s.order(command)
		for _, secret := range secrets {
			if strings.Contains(public, secret) || !strings.Contains(private, secret) {
				t.Errorf("%s is for admins only. Anybody gets:\n%s\nAdmins get:\n%s", secret, public, private)
			}
		}
	}
	if who := s.ask(stranger, "who", 0); !regexp.MustCompile(`(?s)ann, bob, cy.*#1 +Duel +1/16 +0 +ann`).MatchString(who) {
		t.Errorf("who:\n%s", who)
	}
	for _, command := range strings.Fields("kick ban unban mute unmute say map prune backup") {
		for _, v := range []sshtest.Visit{stranger, from(200, player("host", ""))} {
			if !strings.Contains(s.ask(v, command+" ann", 1), "for this server's admins") {
				t.Errorf("%s was not refused", command)
			}
		}
	}
	for _, skipped := range []string{"notes.md", "art", "broken.toml"} {
		s.log.Await(t, "msg=skipped file="+skipped+" reason=")
	}
}

func TestKicksBansAndUnbans(t *testing.T) {
	s := servePublic(t)
	eve := from(66, player("eve", "deathmatch"))
	kicked := s.join(eve, "Place")
	s.order("kick EVE")
	s.putOut(kicked, "ended your game")

	banned, housemate, ann := s.join(eve, "Place"), s.join(from(66, sshtest.Visit{}), "New game"), s.join(player("ann", "deathmatch"), "Place")
	s.ask(s.admin, "ban eve soon", 1)
	s.order("ban eve 7d")
	s.putOut(banned, "banned from this server until")
	s.putOut(housemate, "banned")
	ann.AwaitFrames(t, 1)

	s.restart()
	s.putOut(s.join(from(67, eve), "banned"), "until")
	s.ask(from(66, sshtest.Visit{}), "who", 1)
	if bans := s.ask(from(66, s.admin), "ban", 0); !strings.Contains(bans, identityOf(eve)) {
		t.Errorf("bans: %s", bans)
	}
	s.order("unban eve")
	s.join(eve, "Place")
}

func TestChatIsLoggedAndCanBeIgnoredOrMuted(t *testing.T) {
	s := servePublic(t)
	eve := from(66, player("eve", "deathmatch"))
	ann, bob, talker := s.join(player("ann", "deathmatch"), "Place"), s.join(player("bob", "deathmatch"), "Place"), s.join(eve, "Place")
	ann.Await(t, "eve joined")
	ann.Type(escape)
	choose(t, ann, "Ignore a player")
	choose(t, ann, "eve")
	ann.Await(t, "ignored")
	ann.Type(escape + escape)
	say(t, talker, "rude", "eve: rude")
	say(t, bob, "nice", "bob: nice")
	if ann.Await(t, "bob: nice"); strings.Contains(ann.Screen(), "rude") {
		t.Errorf("ann hears eve:\n%s", ann.Screen())
	}
	s.log.Await(t, `level=INFO msg=chat name=eve key=\S+ room=#1 text=rude`)

	s.order("mute eve")
	talker.Close()
	ann.Await(t, "eve left")
	talker = s.join(from(67, eve), "Place")
	withoutHerKey := s.join(from(66, sshtest.Visit{Command: "deathmatch", Releases: true}), "Place")
	say(t, talker, "ruder", "has muted you")
	say(t, withoutHerKey, "ruder", "has muted you")
	s.order("unmute eve")
	say(t, talker, "sorry", "eve: sorry")
	if s.log.Await(t, "text=sorry"); strings.Contains(s.log.String(), "ruder") {
		t.Error("a muted line was said")
	}
}

func TestChatCanBeOffAndTheHostIsStillHeardEverywhere(t *testing.T) {
	s := servePublic(t, "--no-chat")
	inRoom, alone := s.join(player("ann", "deathmatch"), "Place"), s.join(player("bob", "play saga"), "HEALTH")
	inRoom.Type("t")
	inRoom.Await(t, "Chat is off")
	s.order("say Back in five")
	inRoom.Await(t, "Host: Back in five")
	alone.Await(t, "Host: Back in five")
}

func TestANameIsOwnedOnceEarnedAndGuestsAreMarked(t *testing.T) {
	s := servePublic(t)
	ann := player("ann", "deathmatch")
	victim, first := s.join(sshtest.Visit{Name: "ann", Command: "deathmatch"}, "Place"), s.join(ann, "Place")
	endProtection(t, victim)
	letGo := first.Hold(holdFire)
	first.Await(t, "ann killed ann~")
	letGo()
	victim.Close()
	s.restart()
	if scores := s.ask(from(9, sshtest.Visit{}), "scores", 0); !regexp.MustCompile(`\n1 +ann `).MatchString(scores) {
		t.Errorf("scores:\n%s", scores)
	}

	other := player("ANN", "deathmatch")
	for _, v := range []sshtest.Visit{{Name: "ann", Command: "deathmatch"}, {Name: "ann~", Command: "deathmatch"}, other, ann} {
		s.join(v, "Place")
	}
	want := "ann~, ann~2, ANN#" + profile.Tag(identityOf(other), 3) + ", ann\n"
	if who := s.order("who"); strings.Count(who, want) != 2 {
		t.Errorf("want %s in the list and in the room:\n%s", want, who)
	}
}

func TestOnlyWhatIsEarnedIsStoredAndAnAddressBringsFewKeys(t *testing.T) {
	s := servePublic(t)
	for _, command := range []string{"", "play", "play endless", "coop - saga", "deathmatch"} {
		c := s.join(player("idler", command), "")
		c.AwaitFrames(t, 1)
		c.Type(interrupt)
		c.Wait(t)
	}
	if said := s.ask(s.admin, "backup", 1); !strings.Contains(said, "nothing has been saved") {
		t.Errorf("idlers left something: %.40q", said)
	}

	save := func(v sshtest.Visit, outcome string) {
		c := s.join(v, "HEALTH")
		c.Type(quickSave)
		c.Await(t, outcome)
		c.Close()
	}
	first := player("ann", "play saga")
	save(first, "Saved")
	for range host.NewKeysAtOnce - 1 {
		save(player("fresh", "play saga"), "Saved")
	}
	save(player("fresh", "play saga"), "too many new keys")
	save(first, "Saved")
	save(from(2, player("bob", "play saga")), "Saved")
	s.log.Await(t, "new key not stored")

	restored := t.TempDir()
	testfile.Write(t, restored, "cellblock.db", s.order("backup"))
	if store := profile.Open(restored); store.Usage().Players != host.NewKeysAtOnce+1 || len(store.Profile(identityOf(first)).Saves()) != 2 {
		t.Errorf("the backup holds %+v: %v", store.Usage(), store.Err())
	}
	onTerminal := s.admin
	onTerminal.Command = "backup"
	s.putOut(s.join(onTerminal, "cellblock:"), "leave out -t")
	if kept, gone := s.order("prune 1d"), s.order("prune 1ns"); !strings.Contains(kept, "forgotten: 0.") || !strings.Contains(gone, "Left: 0,") {
		t.Errorf("%s%s", kept, gone)
	}
}

func TestAFullStoreTellsNewKeysAndTheHostAndGoesOnForTheRest(t *testing.T) {
	s, old := servePublic(t), player("ann", "play saga")
	store := profile.Open(s.data)
	others := []*profile.Profile{store.Profile(identityOf(old))}
	for i := 1; i < profile.MaxPlayers; i++ {
		others = append(others, store.Profile(fmt.Sprint("key", i)))
	}
	for _, other := range others {
		other.RecordTime("yard", 1, time.Minute)
	}
	if err := store.Close(t.Context()); err != nil {
		t.Fatal(err)
	}

	late, known := s.join(player("bob", "play saga"), "HEALTH"), s.join(old, "HEALTH")
	late.Type(quickSave)
	late.Await(t, "no room for more")
	s.log.Await(t, "the store is full")
	known.Type(quickSave)
	known.Await(t, "Saved")
	s.order("prune 1ns all")
	late.Type(quickSave)
	late.Await(t, "Saving works again")
}

func TestWhoeverOpensARoomChoosesAndTheHostOverrules(t *testing.T) {
	s := servePublic(t, "--arenas", "pit,duel")
	public := s.join(wide(player("ann", "deathmatch")), "Pit")
	den := s.join(wide(player("bob", "deathmatch den duel")), "Duel")
	s.join(wide(player("cy", "coop cave saga two")), "Saga Two")
	s.join(wide(player("di", "coop cave")), "Saga Two")
	for command, why := range map[string]string{
		"deathmatch den pit": "is playing Duel", "deathmatch my den": "no arena", "coop den nothing": "no level or episode",
		"coop den saga nine": "has no level", "coop den continue": "no co-op game", "watch den now": "nothing more", "watch nowhere": "no room",
	} {
		v := player("eve", command)
		v.Cols = 400
		s.putOut(s.join(v, "cellblock:"), why)
	}
	s.order("map duel")
	s.order("map pit in den")
	public.Await(t, "chosen Duel")
	den.Await(t, "chosen Pit")
	if !sshtest.Eventually(func() bool { return regexp.MustCompile(`(?s)#1 +Duel.*den +Pit`).MatchString(s.order("who")) }) {
		t.Error(s.order("who"))
	}
}

func TestHostedGamesAreInTheMenus(t *testing.T) {
	s := servePublic(t)
	testfile.Write(t, s.maps, "both.toml", corridor("Escape", "1>.2X")+"X = { exit = 'normal' }")
	s.restart()
	s.join(player("ann", ""), "Escape") // an arena with a way out is a game too
	for shown, labels := range map[string][]string{
		"Saga One": {"Co-op", "Choose what to play", "The Saga"}, "Place": {"Deathmatch", "Choose an arena", "Pit"}, "HEALTH": {"The Saga", "Normal"},
	} {
		c := s.join(wide(player("ann", "")), "New game")
		for _, label := range labels {
			choose(t, c, label)
		}
		c.Await(t, shown)
	}
	if who := s.order("who"); !strings.Contains(who, "Pit") || !strings.Contains(who, "Saga One") {
		t.Errorf("who:\n%s", who)
	}
}

func TestCoopGoesOnInANamedRoomAfterARestart(t *testing.T) {
	s := servePublic(t)
	ann := wide(player("ann", "coop den saga"))
	c := s.join(ann, "Saga One")
	letGo := c.Hold(holdForward)
	c.Await(t, "Progress saved")
	letGo()
	s.restart()
	ann.Command = "coop den continue"
	s.join(ann, "Saga Two")
}

func TestWatchersFollowPlayersInRoomsOnly(t *testing.T) {
	s := servePublic(t)
	s.join(player("loner", "play saga"), "HEALTH")
	s.putOut(s.join(player("eve", "watch"), "cellblock:"), "nobody is playing")
	players := []*sshtest.Client{s.join(player("ann", "deathmatch"), "Place"), s.join(player("bob", "deathmatch"), "Place")}

	watcher, byMenu := s.join(player("eve", "watch"), "Watching ann"), s.join(player("fay", ""), "New game")
	watcher.Type(" ")
	watcher.Await(t, "Watching bob")
	choose(t, byMenu, "Deathmatch")
	choose(t, byMenu, "Watch")
	byMenu.Await(t, "Watching ann")
	if who := s.order("who"); !regexp.MustCompile(`2/16 +2 +ann, bob\n`).MatchString(who) {
		t.Errorf("who:\n%s", who)
	}
	for c := range slices.Values(players) {
		c.Close()
	}
	watcher.Await(t, "Everybody has left")
}

func TestMetricsAndHealth(t *testing.T) {
	s := servePublic(t, "--metrics", "127.0.0.1:0")
	web := "http://" + s.log.Await(t, `serving metrics" address=(\S+)`)[1]
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	get := func(path string) string {
		response, err := client.Get(web + path)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return fmt.Sprintf("%d %s", response.StatusCode, body)
	}
	s.join(player("ann", "deathmatch"), "Place")
	if metrics := get("/metrics"); !regexp.MustCompile(`(?s)\ncellblock_players 1\n.*\ncellblock_rooms 1\n.*\ncellblock_sent_bytes_total [1-9]`).MatchString(metrics) {
		t.Error(metrics)
	}
	healthy := get("/healthz")
	testfile.Write(t, s.data, "cellblock.db", strings.Repeat("junk", 10_000))
	s.join(player("bob", ""), "cannot save")
	if damaged := get("/healthz"); healthy != "200 ok\n" || damaged != "503 not saving\n" {
		t.Errorf("%q, and with a damaged store %q", healthy, damaged)
	}
	s.log.Await(t, `level=ERROR msg="not saving".*damaged`)
}
