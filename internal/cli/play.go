package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"cellblock/internal/episode"
	"cellblock/internal/profile"
	"cellblock/internal/ui"
	"cellblock/maps"
	"cellblock/term"
)

type playFlags struct {
	terminalFlags
	data string
}

func (p *playFlags) add(cmd *cobra.Command) {
	p.terminalFlags.add(cmd)
	cmd.Flags().StringVar(&p.data, "data", "", "keep settings and saves in `DIR` (default: your usual data folder)")
}

func playCommand() *cobra.Command {
	var flags playFlags
	var skill difficulty
	cmd := &cobra.Command{
		Use:   "play [MAP]",
		Short: "Go straight into a built-in level or a map file",
		Long: "Go straight into a built-in level or a map file; without MAP, the first level.\n" +
			"A file is loaded again each time that it is saved.",
		Example:           "  cellblock play\n  cellblock play " + maps.Campaign()[0] + " --difficulty hard\n  cellblock play maze.cub --color 256",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeLevels,
		RunE: func(cmd *cobra.Command, args []string) error {
			start := ui.Start{Difficulty: skill.Difficulty}
			if at, found := episode.BuiltInLevel(levelArgument(args)); found {
				start.At = at
				return flags.play(cmd, start)
			}
			loaded, err := loadMap(args[0])
			if err != nil {
				return err
			}
			ctx, stop := context.WithCancel(cmd.Context())
			defer stop()
			start.At = singleEpisode(loaded).First(0)
			start.Warning, start.Reloads = firstWarning(loaded.Warnings), watch(ctx, loaded.Files)
			return flags.play(cmd, start)
		},
	}
	flags.add(cmd)
	skill.add(cmd, "how hard the enemies are")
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

func (p *playFlags) play(cmd *cobra.Command, start ui.Start) error {
	// Frames allocate nothing, so collecting early costs no time and keeps the process small.
	debug.SetGCPercent(20)
	ctx, release := untilStopped(cmd.Context())
	defer release()
	store := profile.Open(p.data)
	me := store.Profile(profile.Local)
	err := p.onScreen(func(screen *term.Screen) error {
		return ui.Run(ctx, screen, ui.Config{
			Profile: me, Start: start,
			Name:     userName(),
			Episodes: episode.BuiltIn(), Open: openEpisode, Arenas: episode.Arenas().Positions(),
		})
	})
	if failure := cmp.Or(lastSaves(store), me.Err()); failure != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "cellblock:", failure)
	}
	return err
}
