// Package cli is the commands and their flags. It joins the other packages and holds no rules.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"cellblock/internal/plaintext"
	"cellblock/internal/ui"
	"cellblock/level/source"
)

// version is stamped by the release script.
var version string

// versionOf is the stamp, or else the version that the go command recorded for the module.
func versionOf(stamp string, build *debug.BuildInfo) string {
	if stamp == "" && build != nil && build.Main.Version != "(devel)" {
		stamp = build.Main.Version
	}
	return cmp.Or(stamp, "development build")
}

// errReported ends a command with status 1 when it has already said what is wrong.
var errReported = errors.New("already reported")

// Main runs a command line and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	cobra.MousetrapHelpText = "" // or a double click on Windows would be refused
	root := rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if !started { // the command line is at fault
		err = fmt.Errorf("%s\n%s", strings.TrimSpace(err.Error()), usageHint(cmd, args))
	}
	if !errors.Is(err, errReported) {
		message := "cellblock: " + err.Error()
		if _, placed := errors.AsType[*source.Error](err); placed {
			message = err.Error()
		}
		for line := range strings.SplitSeq(strings.ReplaceAll(message, "\t", "  "), "\n") {
			fmt.Fprintln(stderr, plaintext.Visible(line))
		}
	}
	return 1
}

// usageHint says how a command is called.
func usageHint(cmd *cobra.Command, args []string) string {
	if cmd.HasParent() {
		return fmt.Sprintf("Usage: %s; see %s --help", cmd.UseLine(), cmd.CommandPath())
	}
	if _, err := os.Stat(args[0]); err == nil {
		return "To play that file: cellblock play " + args[0]
	}
	return "See cellblock --help"
}

func rootCommand() *cobra.Command {
	var flags playFlags
	build, _ := debug.ReadBuildInfo() // nil if there is none
	root := &cobra.Command{
		Use:   "cellblock",
		Short: "A first-person shooter for the terminal",
		Example: `  cellblock                        the title screen
  cellblock play                   straight into the first level
  cellblock play freedoom1.wad     play a Doom WAD, an episode or a map file
  cellblock serve                  let others play over SSH
  cellblock new mine.toml          start a level of your own
  cellblock view teapot.obj        turn a model`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			defer collectLater().Stop()
			return flags.play(cmd, ui.Start{})
		},
		Version:       versionOf(version, build),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	flags.add(root)
	root.AddCommand(
		playCommand(),
		mapsCommand(),
		renderCommand(),
		benchCommand(),
		checkCommand(),
		newCommand(),
		viewCommand(),
		serveCommand(),
	)
	return root
}
