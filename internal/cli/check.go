package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"cellblock/internal/plaintext"
	"cellblock/level/format"
	"cellblock/level/mesh"
	"cellblock/level/source"
)

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE...",
		Short: "Read maps and models, and say what is wrong",
		Long: "Check prints a line for each sound file, with its format and counts. Errors and warnings go to\n" +
			"standard error as file:line: cause, and any error makes the status 1. In a Cellblock level it also\n" +
			"finds each exit, key or switch that cannot be reached, and warns of locks that nothing opens.",
		Example: "  cellblock check mine.toml\n  cellblock check maps/*.cub models/*.obj",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			for _, path := range paths {
				summary, warnings, faults := checkFile(path)
				if len(faults) > 0 {
					err = errReported
				} else {
					fmt.Fprintln(cmd.OutOrStdout(), plaintext.Visible(path+": "+summary))
				}
				for _, fault := range faults {
					fmt.Fprintln(cmd.ErrOrStderr(), fault)
				}
				for _, warning := range warnings {
					fmt.Fprintln(cmd.ErrOrStderr(), "warning:", warning)
				}
			}
			return err
		},
	}
}

func checkFile(path string) (summary string, warnings, faults []error) {
	if mesh.IsModel(path) {
		model, err := mesh.Load(path)
		if err != nil {
			return "", nil, []error{err}
		}
		return fmt.Sprintf("%s, %d vertices, %d faces", model.Format, model.Points, model.Faces), model.Warnings, nil
	}
	m, err := format.Load(path)
	if err != nil {
		return "", nil, source.Split(err)
	}
	warnings, faults = checkPlay(m)
	return m.Format + ", " + m.Summary, warnings, faults
}
