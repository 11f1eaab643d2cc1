package cli

import (
	"image/png"
	"os"

	"github.com/spf13/cobra"

	"cellblock/level"
	"cellblock/level/format"
	"cellblock/level/texture"
	"cellblock/raycaster"
)

func renderCommand() *cobra.Command {
	window, from, output := size{160, 50}, camera{}, ""
	cmd := &cobra.Command{
		Use:  "render MAP|MODEL",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			m, err := format.Load(args[0])
			if err != nil {
				return err
			}
			place, world := m.Level.Start, m.Level.AtRest()
			if from.place != nil {
				place = *from.place
			}
			eye := raycaster.Camera{At: place.At.At(level.EyeHeight), Angle: place.Angle, FOV: 1.4}
			if sector := world.SectorAt(place.At); sector != level.None {
				eye.At.Z += world.Floor(sector)
			}
			picture := texture.NewImage(window.cols, 2*window.rows)
			new(raycaster.Renderer).Render(picture, &raycaster.Scene{World: world}, eye)
			file, err := os.Create(output)
			if err != nil {
				return err
			}
			defer file.Close()
			return png.Encode(file, picture)
		},
	}
	cmd.Flags().Var(&window, "size", "size in character cells")
	cmd.Flags().Var(&from, "camera", "metres east and north, and degrees to the left of east (default: the start)")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write a PNG file")
	return cmd
}
