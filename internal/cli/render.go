package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cellblock/internal/ui"
	"cellblock/internal/ui/viewer"
	"cellblock/level"
	"cellblock/level/mesh"
	"cellblock/level/source"
	"cellblock/level/texture"
	"cellblock/term"
	"cellblock/term/paint"
)

type renderFlags struct {
	window size
	from   *level.Place
	mode   paint.Mode
	output string
	scale  int
	up     upAxis
	chosen levelFlags
}

func renderCommand() *cobra.Command {
	r := renderFlags{window: size{80, 24}}
	cmd := &cobra.Command{
		Use:   "render MAP|MODEL",
		Short: "Draw one frame, as coloured text or a PNG, or a flight as a GIF",
		Example: "  cellblock render maze.cub\n" +
			"  cellblock render mine.toml --size 160x50 --camera 9,-5,90 -o view.png\n" +
			"  cellblock render mine.toml --size 160x50 --scale 4 -o flight.gif",
		Args:              needs("a level, a map file or a model", cobra.ExactArgs(1)),
		ValidArgsFunction: completeLevels,
		RunE: func(cmd *cobra.Command, args []string) error {
			if notice := r.unmet(); notice != "" {
				fmt.Fprintln(cmd.ErrOrStderr(), notice)
			}
			data, warnings, err := r.render(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			for _, warning := range warnings {
				fmt.Fprintln(cmd.ErrOrStderr(), warning)
			}
			if r.output != "" {
				return os.WriteFile(r.output, data, 0o666)
			}
			defer showEscapes()()
			_, err = cmd.OutOrStdout().Write(data)
			return err
		},
	}
	addModeFlags(cmd, &r.mode)
	r.up.add(cmd)
	r.chosen.add(cmd)
	cmd.Flags().Var(&r.window, "size", "size in character cells, each of which is 1 by 2 pixels")
	cmd.Flags().Func("camera", "look from `X,Y,DEGREES`: metres east and north, and degrees left of east (default: the start)", func(text string) (err error) {
		r.from, err = parseCamera(text)
		return err
	})
	cmd.Flags().StringVarP(&r.output, "output", "o", "", "write `FILE`.png, or FILE.gif for a flight through a map")
	cmd.Flags().IntVar(&r.scale, "scale", 1, "draw each pixel of a PNG or a GIF this many times as large")
	return cmd
}

// unmet says which flag the output cannot follow, if any.
func (r *renderFlags) unmet() string {
	switch text := r.output == ""; {
	case text && r.mode.Glyphs == paint.TruePixels:
		return "No true pixels: render prints text. For a picture, give -o FILE.png."
	case !text && (r.mode.Color == paint.Color256 || r.mode.Color == paint.Color16):
		return fmt.Sprintf("--color %v is for text: a picture is in full colour. To see it, leave out -o.", r.mode.Color)
	case !text && !r.mode.Blocks():
		return fmt.Sprintf("--glyphs %v is for text: a picture is in half blocks or fine glyphs. To see it, leave out -o.", r.mode.Glyphs)
	}
	return ""
}

func (r *renderFlags) render(ctx context.Context, name string) (data []byte, warnings []error, err error) {
	const maxSide = 4096
	kind := strings.ToLower(filepath.Ext(r.output))
	switch {
	case r.output != "" && kind != ".png" && kind != ".gif":
		return nil, nil, errors.New("the output's name must end in .png or .gif")
	case r.scale < 1 || r.scale > maxSide/max(r.window.cols, 2*r.window.rows):
		return nil, nil, fmt.Errorf("--scale must be at least 1, and the picture at most %d pixels a side", maxSide)
	}
	if r.output == "" {
		r.mode = term.LocalEnv().Resolve(r.mode)
	}
	frame := r.newFrame(r.window.rows)
	if mesh.IsModel(name) {
		if kind == ".gif" || r.from != nil {
			return nil, nil, errors.New("a GIF and --camera are for maps, not models")
		}
		model, err := mesh.Load(name)
		if err != nil {
			return nil, nil, err
		}
		picture := texture.NewImage(frame.PixelSize(frame.Bounds()))
		viewer.Still(picture, r.up.apply(model).Mesh)
		paint.Blit(frame, frame.Bounds(), picture.Pixels)
		data, err = r.encode(frame)
		return data, model.Warnings, err
	}

	o, l, err := r.chosen.load(ctx, []string{name})
	if err != nil {
		return nil, nil, err
	}
	place := l.Start
	if r.from != nil {
		place = *r.from
		if l.SectorAt(place.At) == level.None {
			low, high := l.Bounds.Min, l.Bounds.Max
			return nil, nil, &source.Error{File: name, Cause: fmt.Sprintf("the camera is in solid rock; the map spans %g,%g to %g,%g", low.X, low.Y, high.X, high.Y)}
		}
	}
	if kind == ".gif" {
		data, err = r.flightGIF(o.Cast, l, place)
	} else {
		ui.Still(frame, o.Cast, l, place, r.mode)
		data, err = r.encode(frame)
	}
	return data, o.warnings, err
}

// newFrame returns a frame with as many samples as the glyphs have a use for, within a limit on memory.
func (r *renderFlags) newFrame(rows int) *paint.Frame {
	const mostPixels = 8 << 20
	frame, scale := paint.NewFrame(r.window.cols, rows), r.mode.Scale()
	for scale > 1 && 2*r.window.cols*rows*scale*scale > mostPixels {
		scale /= 2
	}
	frame.SetScale(scale)
	return frame
}

func (r *renderFlags) encode(frame *paint.Frame) ([]byte, error) {
	if r.output == "" {
		return r.mode.AppendLines(nil, frame), nil
	}
	enlarged := texture.NewImage(frame.Cols*r.scale, 2*frame.Rows*r.scale)
	for i := range frame.Cols * frame.Rows {
		block, left, top := frame.Block(i%frame.Cols, i/frame.Cols), i%frame.Cols*r.scale, i/frame.Cols*2*r.scale
		for y := range 2 * r.scale {
			for x := range r.scale {
				enlarged.Pixels[(top+y)*enlarged.Width+left+x] = texture.RGB(uint32(block.Colors[block.Side(x, y, r.scale)]))
			}
		}
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, enlarged)
	return encoded.Bytes(), err
}
