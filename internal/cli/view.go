package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cellblock/internal/ui/viewer"
	"cellblock/level/mesh"
	"cellblock/term"
)

func viewCommand() *cobra.Command {
	flags := terminalFlags{options: term.Options{Mouse: true}}
	var up upAxis
	cmd := &cobra.Command{
		Use:   "view [MODEL]",
		Short: "Turn an OBJ or Anim8or model in the terminal",
		Long: "Turn a model (.obj, .an8 or .vtx) in the terminal; without MODEL, a tank.\n\n" +
			"Drag or press the arrows to turn it; the wheel or + and - zoom. m, or 1 to 4, chooses points,\n" +
			"wireframe, hidden lines or lit faces. c switches back-face culling, space spins, r resets, q quits.\n" +
			"u stands up a model that lies on its side.",
		Example:           "  cellblock view\n  cellblock view teapot.obj\n  cellblock view ship.an8 --glyphs ascii",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions([]string{"obj", "obj3d", "an8", "vtx"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			name, model, err := loadModel(args)
			if err != nil {
				return err
			}
			for _, warning := range model.Warnings {
				fmt.Fprintln(cmd.ErrOrStderr(), warning)
			}
			return flags.onScreen(func(screen *term.Screen) error {
				// The Linux console's fonts have half blocks, but most have no braille.
				braille := func() bool { return !strings.HasPrefix(screen.Name(), "linux") && screen.Mode().Blocks() }
				return screen.Run(cmd.Context(), viewer.New(name, up.apply(model), braille))
			})
		},
	}
	flags.add(cmd)
	up.add(cmd)
	return cmd
}

func loadModel(args []string) (name string, model *mesh.Model, err error) {
	if len(args) == 0 {
		return "tank", viewer.Tank(), nil
	}
	model, err = mesh.Load(args[0])
	return filepath.Base(args[0]), model, err
}

// upAxis is the --up flag: "y", "z", or "" for the file's own.
type upAxis string

func (u *upAxis) add(cmd *cobra.Command) {
	cmd.Flags().Func("up", "the model's upright `AXIS`, y or z (default: y, or z for Tinkercad's files)", func(text string) error {
		*u = upAxis(strings.ToLower(text))
		if *u != "y" && *u != "z" {
			return errors.New("it must be y or z")
		}
		return nil
	})
}

func (u *upAxis) apply(model *mesh.Model) *mesh.Model {
	if *u == "" {
		return model
	}
	return model.WithZUp(*u == "z")
}
