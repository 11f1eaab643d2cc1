package host

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"cellblock/internal/plaintext"
	"cellblock/internal/profile"
	"cellblock/internal/server"
)

// A plainCommand is a remote command that is answered in plain text, with or without a terminal.
type plainCommand struct {
	name, arguments, purpose string
	least, most              int // words after the name
	forAdmins                bool
	run                      func(*call) error
}

// A call is one use of a plainCommand. Text is written to out, where tabs part columns.
type call struct {
	*Host
	server.Request
	ctx   context.Context
	words []string
	admin bool
	out   *tabwriter.Writer
}

const anyNumber = 1 << 10

func plainCommands() []plainCommand {
	return []plainCommand{
		{"help", "", "This list", 0, anyNumber, false, (*call).help},
		{"who", "", "Who is playing", 0, 0, false, (*call).who},
		{"scores", "", "The leaderboard", 0, 0, false, (*call).scores},
		{"kick", "NAME", "End a player's game", 1, 1, true, (*call).kick},
		{"ban", "[NAME [TIME]]", "Key and address, for 2h, 7d or for good; alone, a list", 0, 2, true, (*call).ban},
		{"unban", "NAME", "Lift a ban, by its name, key or address", 1, 1, true, (*call).unban},
		{"mute", "NAME [TIME]", "Stop the chat of a key and an address; by default for a day", 1, 2, true, (*call).mute},
		{"unmute", "NAME", "Let them chat again", 1, 1, true, (*call).unmute},
		{"say", "TEXT", "Show a line to every player", 1, anyNumber, true, (*call).say},
		{"map", "ARENA [in ROOM]", "Move the public deathmatches, or one room, now", 1, anyNumber, true, (*call).changeArena},
		{"prune", "TIME [all]", "Forget idle keys that never finished a level, or all", 1, 2, true, (*call).prune},
		{"backup", "", "Write a copy of the store to standard output", 0, 0, true, (*call).backup},
	}
}

// answer is the server's Answer.
func (h *Host) answer(ctx context.Context, request server.Request) (answered bool, err error) {
	words, commands := commandWords(request.Command), plainCommands()
	if len(words) == 0 {
		return false, nil
	}
	i := slices.IndexFunc(commands, func(c plainCommand) bool { return strings.EqualFold(c.name, words[0]) })
	if i < 0 {
		return false, nil
	}
	command, buffered := commands[i], bufio.NewWriter(request.Output)
	c := &call{h, request, ctx, words[1:], h.isAdmin(request.Identity), tabwriter.NewWriter(buffered, 0, 0, 2, ' ', 0)}
	switch ban := h.banned(request.Visitor); {
	case ban != nil:
		err = ban
	case command.forAdmins && !c.admin:
		err = fmt.Errorf("%s is for this server's admins, and you came with %s; ssh -i FILE -o IdentitiesOnly=yes chooses a key", command.name, cmp.Or(request.Identity, "no key"))
	case len(c.words) < command.least || len(c.words) > command.most:
		err = fmt.Errorf("the command is: %s %s", command.name, command.arguments)
	default:
		err = errors.Join(command.run(c), c.out.Flush(), buffered.Flush())
	}
	if command.forAdmins {
		outcome := "done"
		if err != nil {
			outcome = plaintext.Line(err.Error(), 60)
		}
		h.log.Warn("admin", "command", plaintext.Line(request.Command, 200), "key", request.Identity, "address", request.Address, "outcome", outcome)
	}
	return true, err
}

// println writes a row, or several parted by newlines. Whatever a name in it holds, it stays text.
func (c *call) println(columns ...string) {
	for line := range strings.SplitSeq(strings.Join(columns, "\t"), "\n") {
		cells := strings.Split(line, "\t")
		for i, cell := range cells {
			cells[i] = plaintext.Visible(cell)
		}
		fmt.Fprintln(c.out, strings.Join(cells, "\t"))
	}
}

func (c *call) help() error {
	c.println(cmp.Or(c.config.Name, "Cellblock"))
	if message := *c.message.Load(); message != "" {
		c.println(message)
	}
	c.println("\nTo play, connect with ssh -t. With no command you get the title screen.")
	c.println("  play [GAME [LEVEL]]", "Alone")
	c.println("  coop [ROOM [GAME [LEVEL]]]", "Up to four; as GAME, continue is your last one")
	c.println("  deathmatch [ROOM [ARENA]]", "Up to sixteen")
	c.println("  watch [ROOM]", "Follow a player")
	c.println("A named room is unlisted. As ROOM, " + anyRoom + " is a public one.\n")
	for _, command := range plainCommands() {
		if c.admin || !command.forAdmins {
			c.println("  "+command.name+" "+command.arguments, command.purpose)
		}
	}
	offered := c.catalog.Load()
	c.println("\nGames: " + strings.Join(offered.gameNames(), ", "))
	c.println("Arenas: " + strings.Join(offered.arenaNames(), ", "))
	return nil
}

func (c *call) who() error {
	rooms, players := c.lobby.Rooms(), c.roster.all()
	if c.admin {
		rooms = c.lobby.AllRooms()
	}
	var names []string
	for _, p := range players {
		names = append(names, p.name)
	}
	c.println(strings.TrimSuffix(fmt.Sprintf("%d connected: %s", len(players), strings.Join(names, ", ")), ": "))
	if len(rooms) > 0 {
		c.println("\nMODE", "ROOM", "LEVEL", "PLACES", "WATCHING", "PLAYERS")
	}
	for _, room := range rooms {
		places := fmt.Sprintf("%d/%d", len(room.People), room.Capacity)
		c.println(string(room.Mode), room.Name, plaintext.Line(room.Level, 30), places, fmt.Sprint(room.Watchers), strings.Join(room.People, ", "))
	}
	if !c.admin || len(players) == 0 {
		return nil
	}
	c.println("\nNAME", "ADDRESS", "KEY", "FOR", "COMMAND")
	for _, p := range players {
		c.println(p.name, p.Address, cmp.Or(p.Identity, "guest"), time.Since(p.since).Round(time.Second).String(), plaintext.Line(p.Command, 40))
	}
	return nil
}

func (c *call) scores() error {
	const longest = 100
	c.println("PLACE", "NAME", "KEY", "ROUNDS", "WINS", "KILLS", "DEATHS")
	for i, s := range c.store.Leaderboard() {
		if i < longest || s.Identity == c.Identity {
			fmt.Fprintf(c.out, "%d\t%s\t%s\t%d\t%d\t%d\t%d\n", i+1, plaintext.Line(s.Name, 20), s.Tag(), s.Rounds, s.Wins, s.Kills, s.Deaths)
		}
	}
	return nil
}

// banned is why a visitor is kept out, or nil. Admins never are, so that they can lift a ban on their
// own address.
func (h *Host) banned(v server.Visitor) error {
	for _, ban := range h.store.Bans() {
		if covers(ban, v) && !h.isAdmin(v.Identity) {
			return errors.New("you are banned from this server " + banLasts(ban))
		}
	}
	return nil
}

func covers(ban profile.Ban, v server.Visitor) bool {
	return ban.Address == v.Address || ban.Identity == v.Identity && v.Identity != profile.Guest
}

func banLasts(ban profile.Ban) string {
	if ban.Until.IsZero() {
		return "for good"
	}
	return "until " + ban.Until.UTC().Format("2006-01-02 15:04 UTC")
}
