package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/crypto/ssh"

	"cellblock/internal/match"
	"cellblock/internal/profile"
	"cellblock/internal/server"
)

type serveFlags struct {
	listen, data, maps, keys string
	limits                   server.Limits
	skill                    difficulty
	frags                    int
	round                    time.Duration
	noBots                   bool
}

func serveCommand() *cobra.Command {
	s := serveFlags{limits: server.DefaultLimits()}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Let others play over SSH",
		Long:  "Let others play over SSH, alone or together. They need only an ssh client, and you need no sshd\nand no accounts.",
		Example: "  cellblock serve                                  for this machine only\n" +
			"  cellblock serve --listen :2222                   for anybody who can reach it\n" +
			"  cellblock serve --listen :2222 --authorized-keys friends.txt",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return s.serve(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&s.listen, "listen", "127.0.0.1:2222", "the `ADDRESS` to listen on; :2222 is every address")
	flags.StringVar(&s.data, "data", "", "keep the host key, saves and scores in `DIR` (default: your usual data folder)")
	flags.StringVar(&s.maps, "maps", "", "also offer the levels in `DIR`")
	flags.StringVar(&s.keys, "authorized-keys", "", "admit only the public keys in `FILE`")
	flags.IntVar(&s.limits.Players, "max-players", s.limits.Players, "the most players at once")
	flags.IntVar(&s.limits.PerAddress, "max-per-address", s.limits.PerAddress, "the most connections from one address, loopback apart")
	flags.IntVar(&s.limits.FPS, "fps", s.limits.FPS, "the most frames a second for each player")
	flags.Var(&s.limits.Bandwidth, "bandwidth", "the most to send to each player")
	flags.DurationVar(&s.limits.Idle, "idle", s.limits.Idle, "disconnect a player who presses nothing for this long")
	s.skill.add(cmd, "how hard the enemies of co-op are")
	flags.IntVar(&s.frags, "frag-limit", match.DefaultFragLimit, "the kills that win a round of deathmatch")
	flags.DurationVar(&s.round, "time-limit", match.DefaultTimeLimit, "the longest round of deathmatch")
	flags.BoolVar(&s.noBots, "no-bots", false, "leave the empty places of a deathmatch empty")
	return cmd
}

func (s *serveFlags) check(cmd *cobra.Command) error {
	switch {
	case s.limits.Players < 1 || s.limits.PerAddress < 1 || s.frags < 1:
		return errors.New("--max-players, --max-per-address and --frag-limit must be at least 1")
	case s.limits.FPS < 1 || s.limits.FPS > 120:
		return errors.New("--fps must be from 1 to 120")
	case s.limits.Idle < time.Second || s.round < time.Second:
		return errors.New("--idle and --time-limit must be at least 1s")
	case s.keys != "" || cmd.Flags().Changed("authorized-keys"): // an unset shell variable must not open the door
		_, err := server.AuthorizedKeys(s.keys)
		if err != nil {
			return fmt.Errorf("--authorized-keys: %w", err)
		}
	}
	return nil
}

func (s *serveFlags) serve(cmd *cobra.Command) (err error) {
	settleEnvironment()
	ctx, release := untilStopped(cmd.Context())
	defer release()
	// A line of the log would otherwise kill the server once the pipe that it goes to has closed.
	_, releasePipe := signal.NotifyContext(ctx, syscall.SIGPIPE)
	defer releasePipe()

	if err := s.check(cmd); err != nil {
		return err
	}
	if s.data == "" {
		if s.data, err = profile.DefaultDir(); err != nil {
			return fmt.Errorf("%w; name a data folder with --data", err)
		}
	}
	log := server.NewLog(cmd.ErrOrStderr())
	own, err := loadFolder(s.maps, log)
	if err != nil {
		return err
	}
	key, err := server.HostKey(filepath.Join(s.data, "ssh_host_ed25519_key"))
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", listenAddress(s.listen))
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	rooms := own.rooms()
	rooms.Difficulty, rooms.FragLimit, rooms.TimeLimit, rooms.NoBots = s.skill.Difficulty, s.frags, s.round, s.noBots
	h := newHost(profile.Open(s.data), rooms, own, log)
	s.invite(cmd.OutOrStdout(), listener.Addr().(*net.TCPAddr), key)

	server.Serve(ctx, listener, server.Config{HostKey: key, AuthorizedKeys: s.keys, Limits: s.limits, Handler: h.welcome, Log: log})

	timing := h.lobby.Timing()
	log.Info("stopped", "ticks", timing.Ticks, "late", timing.Late, "lost", timing.Lost)
	return lastSaves(h.store)
}

// listenAddress reads a bare port as one on loopback.
func listenAddress(text string) string {
	if _, err := strconv.Atoi(text); err == nil || text == "" {
		return "127.0.0.1:" + cmp.Or(text, "2222")
	}
	return text
}

func (s *serveFlags) invite(w io.Writer, at *net.TCPAddr, key ssh.Signer) {
	name := at.IP.String()
	if hostname, err := os.Hostname(); err == nil && at.IP.IsUnspecified() {
		name = hostname
	}
	fmt.Fprintf(w, "Cellblock is listening on %v. To play:\n\n", at)
	fmt.Fprintf(w, "  ssh -p %d %s\n", at.Port, name)
	fmt.Fprintf(w, "  ssh -t -p %d %s deathmatch\n", at.Port, name)
	fmt.Fprintf(w, "  ssh -t -p %d %s coop\n\n", at.Port, name)
	switch {
	case at.IP.IsLoopback():
		fmt.Fprintf(w, "Only this machine can connect. To let others in: cellblock serve --listen :%d\n", at.Port)
	case s.keys == "":
		fmt.Fprintln(w, "Anybody who can reach this port can play. To admit only friends, use --authorized-keys.")
	}
	fmt.Fprintf(w, "Host key %s\nData in %s\n\n", ssh.FingerprintSHA256(key.PublicKey()), s.data)
}
