package cli

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"cellblock/internal/plaintext"
	"cellblock/level/format/generate"
	"cellblock/level/source"
)

//go:embed new_level.toml
var starterLevel string

func newCommand() *cobra.Command {
	random, seed, depth := false, uint64(0), uint16(0)
	cmd := &cobra.Command{
		Use:     "new FILE",
		Short:   "Write a level to start from",
		Long:    "New writes a small commented level, or a generated one. It never overwrites a file.",
		Example: "  cellblock new mine.toml\n  cellblock new maze.toml --random --seed 7",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, seeded := starterLevel, cmd.Flags().Changed("seed")
			if !seeded {
				seed = rand.Uint64N(1_000_000)
			}
			if random || seeded || cmd.Flags().Changed("depth") {
				text = generate.Level(seed, int(depth))
			}
			if err := create(args[0], text); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), plaintext.Visible(fmt.Sprintf("Wrote %s. Play it with: cellblock play %[1]s", args[0])))
			return nil
		},
	}
	cmd.Flags().BoolVar(&random, "random", false, "write a generated level")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "which generated level (default: any)")
	cmd.Flags().Uint16Var(&depth, "depth", 0, "how large and hard the generated level is, from 0; it levels off at 20")
	return cmd
}

func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return &source.Error{File: path, Cause: "it already exists, and has been left as it is"}
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
