package cli

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cellblock/internal/episode"
	"cellblock/internal/plaintext"
	"cellblock/level/format/generate"
	"cellblock/level/mesh"
	"cellblock/level/source"
	"cellblock/maps"
)

// starter is the episode that new writes. Its first level is also the one that it writes alone.
//
//go:embed starter
var starter embed.FS

type newFlags struct {
	random, episode bool
	from            string
	seed            uint64
	depth           uint16
}

func newCommand() *cobra.Command {
	var flags newFlags
	cmd := &cobra.Command{
		Use:   "new FILE|DIR",
		Short: "Write a level or an episode to start from",
		Long:  "New writes a small commented level, a generated one, a built-in one, or a folder with an episode.\nIt never overwrites a file.",
		Example: "  cellblock new mine.toml\n  cellblock new maze.toml --random --seed 7\n" +
			"  cellblock new mine.toml --from foundry\n  cellblock new --episode mine",
		Args: needs("a name for the new file, such as mine.toml", cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.random = flags.random || cmd.Flags().Changed("seed") || cmd.Flags().Changed("depth")
			if !cmd.Flags().Changed("seed") {
				flags.seed = rand.Uint64N(1_000_000)
			}
			if err := flags.write(args[0]); err != nil {
				return err
			}
			name := args[0]
			if _, builtIn := episode.FindLevel(episode.BuiltIn(), name); builtIn {
				name = "./" + name // or play would take the built-in level
			}
			fmt.Fprintln(cmd.OutOrStdout(), plaintext.Visible(fmt.Sprintf("Wrote %s. Play it with: cellblock play %s", args[0], name)))
			return nil
		},
	}
	cmd.Flags().BoolVar(&flags.episode, "episode", false, "write a folder with an episode of two levels")
	cmd.Flags().StringVar(&flags.from, "from", "", "write a copy of the built-in `LEVEL`")
	cmd.Flags().BoolVar(&flags.random, "random", false, "write a generated level")
	cmd.Flags().Uint64Var(&flags.seed, "seed", 0, "which generated level (default: any)")
	cmd.Flags().Uint16Var(&flags.depth, "depth", 0, "how large and hard the generated level is, from 0; it levels off at 20")
	_ = cmd.RegisterFlagCompletionFunc("from", func(cmd *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return completeLevels(cmd, nil, typed)
	})
	return cmd
}

func (f *newFlags) write(path string) error {
	var text []byte
	var err error
	switch {
	case f.episode && f.from != "" || f.random && (f.episode || f.from != ""):
		return errors.New("choose one of --episode, --from and --random")
	case f.episode:
		return createEpisode(path)
	case mesh.IsModel(path) || slices.Contains([]string{".wad", ".zip"}, strings.ToLower(filepath.Ext(path))):
		return &source.Error{File: path, Cause: "new writes a Cellblock level, so end its name in .toml"}
	case f.from != "":
		text, err = maps.Text(strings.ToLower(f.from))
		if err != nil {
			return fmt.Errorf("%w; `cellblock maps` lists them", err)
		}
	case f.random:
		text = []byte(generate.Level(f.seed, int(f.depth)))
	default:
		text, _ = starter.ReadFile("starter/one.toml") // it is embedded
	}
	return create(path, text)
}

func createEpisode(folder string) error {
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		return &source.Error{File: folder, Cause: "it already has files in it, and has been left as it is"}
	}
	files, _ := fs.Sub(starter, "starter") // it is embedded
	return os.CopyFS(folder, files)
}

func create(path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return &source.Error{File: path, Cause: "it already exists, and has been left as it is"}
	}
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}
