package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"cellblock/internal/episode"
	"cellblock/internal/episode/wads"
	"cellblock/internal/profile"
	"cellblock/internal/sound"
	"cellblock/internal/sound/speaker"
	"cellblock/internal/ui"
	"cellblock/term"
)

type playFlags struct {
	terminalFlags
	data string
	mute bool
}

func (p *playFlags) add(cmd *cobra.Command) {
	p.terminalFlags.add(cmd)
	cmd.Flags().BoolVar(&p.mute, "mute", false, "play no sound")
	cmd.Flags().StringVar(&p.data, "data", "", "keep settings and saves in `DIR` (default: your usual data folder)")
}

// startSound gives nil if the player has asked for none, or is at another machine.
func (p *playFlags) startSound() *sound.Mixer {
	mixer := new(sound.Mixer)
	if p.mute || !speaker.Start(mixer) {
		return nil
	}
	return mixer
}

func playCommand() *cobra.Command {
	var flags playFlags
	var chosen levelFlags
	var skill difficulty
	var from cell
	cmd := &cobra.Command{
		Use:   "play [MAP]",
		Short: "Go straight into a built-in level, a map file, an episode or a WAD",
		Long: "Go straight into a built-in level, a map file, an episode's folder or zip, or a Doom WAD; without MAP,\n" +
			"the first level. A file is loaded again each time that it is saved.",
		Example: "  cellblock play\n  cellblock play drains --difficulty hard\n  cellblock play mine.toml --at 7,3\n" +
			"  cellblock play mymap.wad --iwad doom2.wad --level MAP07",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeLevels,
		RunE: func(cmd *cobra.Command, args []string) error {
			defer collectLater().Stop()
			o, at, err := chosen.choose(args)
			if err != nil {
				return err
			}
			// A fault in the level is told before the terminal is taken over. The game shares this load.
			l, err := at.Load(cmd.Context())
			if err != nil {
				return err
			}
			defer runtime.KeepAlive(l)
			start := ui.Start{At: at, Difficulty: skill.Difficulty, Warning: firstWarning(o.warnings)}
			start.Place, err = from.placeIn(l)
			if err != nil {
				return err
			}
			ctx, stop := context.WithCancel(cmd.Context())
			defer stop()
			if len(args) > 0 && len(o.sources) > 0 {
				start.Reloads = watch(ctx, o.sources, func() (opened, error) { return open(wads.Locate(args[0], wads.Folders()), chosen.iwad) })
			}
			return flags.play(cmd, start)
		},
	}
	flags.add(cmd)
	chosen.add(cmd)
	skill.add(cmd, "the enemies' `SKILL`")
	cmd.Flags().Func("at", "start in the cell at `COL,ROW` of the level's grid, counted from 0", from.set)
	return cmd
}

func firstWarning(warnings []error) string {
	switch len(warnings) {
	case 0:
		return ""
	case 1:
		return warnings[0].Error()
	}
	return fmt.Sprintf("%v (and %d more; see cellblock check)", warnings[0], len(warnings)-1)
}

// collectLater holds the garbage collector back while a game starts, which allocates much. After that
// frames allocate nothing, so collecting early costs them no time and keeps the process small.
func collectLater() *time.Timer {
	debug.SetGCPercent(800)
	return time.AfterFunc(200*time.Millisecond, func() {
		debug.SetGCPercent(20)
		debug.FreeOSMemory()
	})
}

func (p *playFlags) play(cmd *cobra.Command, start ui.Start) error {
	ctx, release := untilStopped(cmd.Context())
	defer release()
	data := cmp.Or(p.data, profile.DefaultDir())
	store := profile.Open(data)
	me := store.Profile(profile.Local)
	err := p.onScreen(func(screen *term.Screen) error {
		return ui.Run(ctx, screen, ui.Config{
			Profile: me, Start: start, Mixer: p.startSound(),
			Name:     userName(),
			Episodes: episode.BuiltIn(), Open: reopen,
			Installed: func() []*episode.Episode { return installed(data) },
		})
	})
	if failure := cmp.Or(lastSaves(store), me.Err()); failure != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "cellblock:", failure)
	}
	return err
}
