package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/crypto/ssh"

	"cellblock/internal/episode"
	"cellblock/internal/host"
	"cellblock/internal/match"
	"cellblock/internal/profile"
	"cellblock/internal/server"
)

type serveFlags struct {
	host                  host.Config
	listen, data, metrics string
	proxies               []string
	limits                server.Limits
	skill                 difficulty
}

func serveCommand() *cobra.Command {
	s := serveFlags{limits: server.DefaultLimits(runtime.GOMAXPROCS(0))}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Let others play over SSH",
		Long:  "Let others play over SSH, alone or together. They need only an ssh client, and you need no sshd\nand no accounts. SIGHUP reads the keys, the maps and the message again.",
		Example: "  cellblock serve                                  for this machine only\n" +
			"  cellblock serve --listen :2222                   for anybody who can reach it\n" +
			"  cellblock serve --listen :2222 --authorized-keys friends.txt",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return s.serve(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&s.listen, "listen", "127.0.0.1:2222", "the `ADDRESS` to listen on; :2222 is every address")
	flags.StringVar(&s.data, "data", "", "keep the host key, saves and scores in `DIR` (default: your usual data folder)")
	flags.StringVar(&s.host.Maps, "maps", "", "also offer the levels, episodes and WADs in `DIR`")
	flags.StringSliceVar(&s.host.Arenas, "arenas", nil, "the `NAMES` of the arenas that deathmatch plays in turn, parted by commas")
	flags.StringVar(&s.host.Name, "name", "", "the server's `NAME`, for its title screen")
	flags.StringVar(&s.host.MessageFile, "motd", "", "show the message in `FILE` to players as they arrive")
	flags.StringVar(&s.host.Admins, "admins", "", "let the public keys in `FILE` kick, ban, back up and more")
	flags.BoolVar(&s.host.NoChat, "no-chat", false, "turn chat off")
	flags.StringVar(&s.metrics, "metrics", "", "serve Prometheus's /metrics, and /healthz, on `ADDRESS`")
	flags.StringSliceVar(&s.proxies, "proxy-from", nil, "believe the PROXY protocol from `CIDR`, and from nowhere else")
	flags.StringVar(&s.host.Keys, "authorized-keys", "", "admit only the public keys in `FILE`")
	flags.IntVar(&s.limits.Players, "max-players", s.limits.Players, "the most players at once")
	flags.IntVar(&s.limits.PerAddress, "max-per-address", s.limits.PerAddress, "the most connections from one address, loopback apart")
	flags.IntVar(&s.limits.FPS, "fps", s.limits.FPS, "the most frames a second for each player")
	flags.Var(&s.limits.Bandwidth, "bandwidth", "the most to send to each player")
	flags.Var(&s.limits.Uplink, "uplink", "the most to send in all, shared out among the players")
	flags.DurationVar(&s.limits.Idle, "idle", s.limits.Idle, "disconnect a player who presses nothing for this long")
	s.skill.add(cmd, "the `SKILL` of co-op's enemies")
	flags.IntVar(&s.host.Rooms.FragLimit, "frag-limit", match.DefaultFragLimit, "the kills that win a round of deathmatch")
	flags.DurationVar(&s.host.Rooms.TimeLimit, "time-limit", match.DefaultTimeLimit, "the longest round of deathmatch")
	flags.BoolVar(&s.host.Rooms.NoBots, "no-bots", false, "leave the empty places of a deathmatch empty")
	return cmd
}

func (s *serveFlags) check(cmd *cobra.Command) error {
	switch {
	case s.limits.Players < 1 || s.limits.PerAddress < 1 || s.host.Rooms.FragLimit < 1:
		return errors.New("--max-players, --max-per-address and --frag-limit must be at least 1")
	case s.limits.FPS < 1 || s.limits.FPS > 120:
		return errors.New("--fps must be from 1 to 120")
	case s.limits.Idle < time.Second || s.host.Rooms.TimeLimit < time.Second:
		return errors.New("--idle and --time-limit must be at least 1s")
	}
	for flag, path := range map[string]string{"authorized-keys": s.host.Keys, "admins": s.host.Admins} {
		if !cmd.Flags().Changed(flag) { // not whether it is empty: an unset shell variable must not open the door
			continue
		}
		keys, err := server.AuthorizedKeys(path)
		if err == nil && len(keys) == 0 {
			err = fmt.Errorf("%s admits no keys", path)
		}
		if err != nil {
			return fmt.Errorf("--%s: %w", flag, err)
		}
	}
	return nil
}

// networks reads addresses with or without a prefix length.
func networks(texts []string) (all []netip.Prefix, err error) {
	for _, text := range texts {
		network, err := netip.ParsePrefix(text)
		if address, failure := netip.ParseAddr(text); failure == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--proxy-from: %q is not like 192.0.2.1 or 192.0.2.0/24", text)
		}
		all = append(all, network)
	}
	return all, nil
}

// logWait is how long the last lines of the log may hold up the end.
const logWait = 200 * time.Millisecond

func (s *serveFlags) serve(cmd *cobra.Command) error {
	settleEnvironment()
	debug.SetGCPercent(25) // frames allocate nothing, so collecting early costs little and keeps the process small
	// No signal kills the process from here on, so that a second one cannot cut the last saves short.
	ctx, release := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer release()
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	defer signal.Stop(hangUps)
	// A line of the log would otherwise kill the server once the pipe that it goes to has closed.
	_, releasePipe := signal.NotifyContext(ctx, syscall.SIGPIPE)
	defer releasePipe()
	log := server.NewLog(cmd.ErrOrStderr())
	defer log.Flush(logWait)
	return s.run(ctx, cmd, log, hangUps)
}

// run serves until ctx ends, and then waits for the last saves.
func (s *serveFlags) run(ctx context.Context, cmd *cobra.Command, log *server.Log, hangUps <-chan os.Signal) error {
	proxies, err := networks(s.proxies)
	if err := cmp.Or(err, s.check(cmd)); err != nil {
		return err
	}
	s.data = cmp.Or(s.data, profile.DefaultDir())
	if s.data == "" {
		return errors.New("there is no data folder; name one with --data")
	}
	s.host.Episodes, s.host.Rooms.Difficulty = episode.BuiltIn(), s.skill.Difficulty
	store := profile.Open(s.data)
	h, err := host.New(ctx, s.host, store, log)
	if err != nil {
		return err
	}
	config := h.ServerConfig(s.limits)
	config.Proxies = proxies
	config.HostKey, err = server.HostKey(filepath.Join(s.data, "ssh_host_ed25519_key"))
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", listenAddress(s.listen))
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	srv := server.New(config)
	if s.metrics != "" {
		web, err := net.Listen("tcp", listenAddress(s.metrics))
		if err != nil {
			return fmt.Errorf("--metrics: %w", err)
		}
		log.Info("serving metrics", "address", web.Addr().String())
		defer h.ServeMetrics(web, srv)()
	}
	s.invite(cmd.OutOrStdout(), listener.Addr().(*net.TCPAddr), config.HostKey)
	go func() { // not waited for: a level that is being read must not hold up the end
		for {
			select {
			case <-hangUps:
				h.Reload(ctx)
			case <-ctx.Done():
				return
			}
		}
	}()

	srv.Serve(ctx, listener)

	timing := h.Lobby().Timing()
	log.Info("stopped", "ticks", timing.Ticks, "late", timing.Late, "lost", timing.Lost)
	if err := lastSaves(store); err != nil {
		log.Error("not saved", "error", err) // printing it could wait for ever, if nobody reads the log
		return errReported
	}
	return nil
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
	case s.host.Keys == "":
		fmt.Fprintln(w, "Anybody who can reach this port can play. To admit only friends, use --authorized-keys.")
	}
	fmt.Fprintf(w, "Host key %s\nData in %s\n\n", ssh.FingerprintSHA256(key.PublicKey()), s.data)
}
