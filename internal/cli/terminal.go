package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"cellblock/term"
	"cellblock/term/paint"
)

// terminalFlags are those of every command that takes over the terminal.
type terminalFlags struct {
	options term.Options
	record  string
}

func (t *terminalFlags) add(cmd *cobra.Command) {
	addModeFlags(cmd, &t.options.Mode)
	flags := cmd.Flags()
	addChoice(cmd, &t.options.Painter, "painter", "the `NAME` of what turns frames into bytes")
	flags.Var(&t.options.Bandwidth, "bandwidth", "send at most this `RATE`, such as 6Mbit")
	flags.BoolVar(&t.options.PlainKeys, "plain-keys", false, "do not ask the terminal for key releases")
	flags.StringVar(&t.record, "record", "", "record to a new asciicast `FILE`")
}

func addModeFlags(cmd *cobra.Command, mode *paint.Mode) {
	addChoice(cmd, &mode.Color, "color", "the `DEPTH` of colour")
	addChoice(cmd, &mode.Glyphs, "glyphs", "the `KIND` of picture")
}

// settleEnvironment returns the environment that the user gave, and changes the process's to the one
// that tcell needs. A command that uses tcell calls it once, at its start.
func settleEnvironment() term.Env {
	given := term.LocalEnv()
	for name, value := range term.NeutralEnv() {
		_ = os.Setenv(name, value) // only a malformed name fails
	}
	return given
}

// userName is what Unix or Windows calls the user.
func userName() string { return cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"), "you") }

// onScreen hands the process's terminal to run.
func (t *terminalFlags) onScreen(run func(*term.Screen) error) (err error) {
	terminal, err := term.Local(settleEnvironment())
	if err != nil {
		return err
	}
	options := t.options
	if t.record != "" {
		file, failure := os.OpenFile(t.record, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if failure != nil {
			return failure
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		options.Record = file
	}
	screen := term.NewScreen(terminal, options)
	err = run(screen)
	if why := screen.Fallback(); why != "" && options.Mode.Glyphs == paint.TruePixels {
		fmt.Fprintln(os.Stderr, why)
	}
	return err
}
