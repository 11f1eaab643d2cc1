package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"cellblock/internal/game"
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
			"finds each exit, key or switch that cannot be reached.",
		Example: "  cellblock check mine.toml\n  cellblock check maps/*.cub models/*.obj",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			for _, path := range paths {
				summary, warnings, faults := check(path)
				if len(faults) > 0 {
					err = errReported
				} else {
					fmt.Fprintln(cmd.OutOrStdout(), source.Visible(path+": "+summary))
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

func check(path string) (summary string, warnings, faults []error) {
	if mesh.IsModel(path) {
		model, err := mesh.Load(path)
		if err != nil {
			return "", nil, []error{err}
		}
		return fmt.Sprintf("%s, %d vertices, %d faces", model.Format, model.Points, model.Faces), model.Warnings, nil
	}
	m, err := format.Load(path)
	if err != nil {
		return "", nil, []error{err}
	}
	summary = m.Format + ", " + m.Summary
	if m.Fault == nil {
		return summary, m.Warnings, nil
	}
	lost, known := game.Unreachable(m.Level)
	if !known {
		const cause = "the level is too large or too tangled to tell whether every exit, key and switch can be reached"
		m.Warnings = append(m.Warnings, &source.Error{File: path, Cause: cause})
	}
	for _, goal := range lost {
		faults = append(faults, m.Fault(goal.At, outOfReach(goal)))
	}
	return summary, m.Warnings, faults
}

func outOfReach(goal game.Goal) string {
	cause := "this " + strings.ReplaceAll(string(goal.Kind), "-", " ") + " cannot be reached from the start"
	if len(goal.LostOn) > int(game.Hard) {
		return cause
	}
	var names []string
	for _, d := range goal.LostOn {
		names = append(names, d.String())
	}
	return cause + " on " + strings.Join(names, " or ")
}
