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
	if !started {
		err = withUsage(err, cmd, args)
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

// withUsage adds what would be right to a fault in the command line.
func withUsage(err error, cmd *cobra.Command, args []string) error {
	if cmd.HasParent() {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	}
	if _, missing := os.Stat(args[0]); missing == nil {
		return fmt.Errorf("%s is no command; `cellblock play %[1]s` plays it", args[0])
	}
	return errors.New(strings.TrimSpace(err.Error())) // it may end in a list of suggestions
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
