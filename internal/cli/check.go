package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"cellblock/internal/episode"
	"cellblock/internal/episode/wads"
	"cellblock/internal/plaintext"
	"cellblock/level/format"
	"cellblock/level/mesh"
	"cellblock/level/source"
)

func checkCommand() *cobra.Command {
	search := wads.Search{Folders: wads.Folders()}
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Read maps, episodes, WADs and models, and say what is wrong",
		Long: "Check prints a line for each valid file, with its format and counts. Errors and warnings go to\n" +
			"standard error as file:line: cause, and any error makes the status 1. In a Cellblock level it also\n" +
			"finds each exit, key or switch that cannot be reached, and warns of what has no effect.",
		Example: "  cellblock check mine.toml\n  cellblock check episode.zip\n  cellblock check maps/*.cub models/*.obj",
		Args:    needs("a file to check", cobra.ArbitraryArgs),
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			for _, path := range paths {
				for _, found := range checkPath(wads.Locate(path, search.Folders), search) {
					found.print(cmd)
					if len(found.faults) > 0 {
						err = errReported
					}
				}
			}
			return err
		},
	}
	cmd.Flags().StringVar(&search.IWAD, "iwad", "", "the IWAD `FILE` that a PWAD is laid over")
	return cmd
}

// A finding is what check has to say of one file.
type finding struct {
	path, summary    string
	warnings, faults []error
}

func (f *finding) print(cmd *cobra.Command) {
	if len(f.faults) == 0 {
		fmt.Fprintln(cmd.OutOrStdout(), plaintext.Visible(f.path+": "+f.summary))
	}
	for _, fault := range f.faults {
		fmt.Fprintln(cmd.ErrOrStderr(), fault)
	}
	for _, warning := range f.warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
	}
}

func checkPath(path string, search wads.Search) []finding {
	switch {
	case wads.Is(source.Root{}, path):
		return checkWAD(path, search)
	case episode.Is(source.Root{}, path):
		return checkEpisode(path)
	case mesh.IsModel(path):
		return []finding{checkModel(path)}
	}
	m, err := format.Load(path)
	return []finding{checkMap(path, m, err)}
}

func checkModel(path string) finding {
	model, err := mesh.Load(path)
	if err != nil {
		return finding{path: path, faults: []error{err}}
	}
	return finding{path: path, summary: fmt.Sprintf("%s, %d vertices, %d faces", model.Format, model.Points, model.Faces), warnings: model.Warnings}
}

// checkMap takes what came of reading a map.
func checkMap(path string, m *format.Map, err error) finding {
	if err != nil {
		return finding{path: path, faults: source.Split(err)}
	}
	warnings, faults := checkPlay(m)
	return finding{path, m.Format + ", " + m.Summary, warnings, faults}
}
