package cli

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"cellblock/internal/game"
	"cellblock/internal/plaintext"
	"cellblock/internal/ui"
	"cellblock/level"
	"cellblock/level/texture"
	"cellblock/term"
	"cellblock/term/paint"
)

// A bench flies through a level with each painter.
type bench struct {
	window    size
	mode      paint.Mode
	bandwidth term.Bandwidth
	busy      bool
	save      string
	truth     bool

	chosen levelFlags
	cast   *game.Cast
	level  *level.Level
}

// A benchResult is one painter's flight. All but worstError are means for a frame.
type benchResult struct {
	bytes, allocations float64
	whole, paint       time.Duration // of CPU
	meanError          float64       // squared, for a colour channel
	worstError         float64
}

type benchPainter interface {
	Encode(dst []byte, f *paint.Frame, budget int) []byte
}

func benchCommand() *cobra.Command {
	b := bench{window: size{160, 50}}
	cmd := &cobra.Command{
		Use:   "bench [MAP]",
		Short: "Time a fixed flight through each painter",
		Long: fmt.Sprintf("Fly a fixed path of %d frames at %d a second, half walking and half turning, through each painter.\n"+
			"A frame's CPU time is its ticks, rendering and painting; nothing is written to a terminal.", ui.FlightFrames, ui.FlightFPS),
		Example: "  cellblock bench\n" +
			"  cellblock bench mine.toml --size 160x50 --bandwidth 3.7Mbit --save casts",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeLevels,
		RunE: func(cmd *cobra.Command, args []string) error {
			o, l, err := b.chosen.load(cmd.Context(), args)
			if err != nil {
				return err
			}
			for _, warning := range o.warnings {
				fmt.Fprintln(cmd.ErrOrStderr(), warning)
			}
			b.cast, b.level = o.Cast, l
			settleEnvironment()
			return b.run(cmd.OutOrStdout())
		},
	}
	addModeFlags(cmd, &b.mode)
	b.chosen.add(cmd)
	cmd.Flags().Var(&b.window, "size", "size in character cells")
	cmd.Flags().Var(&b.bandwidth, "bandwidth", "the most for the tuned painter to send, such as 6Mbit; auto is a link without limit")
	cmd.Flags().BoolVar(&b.busy, "busy", false, "draw and paint with less effort, as on a busy server")
	cmd.Flags().StringVar(&b.save, "save", "", "write tcell.cast and tuned.cast in `DIR`")
	cmd.Flags().BoolVar(&b.truth, "truth", false, "with --save, also write frames 5, 15, 25... in DIR/truth, at 4 by 8 pixels a cell")
	return cmd
}

func (b *bench) run(out io.Writer) error {
	const maxCells = 500 * 250 // tcell needs 200 bytes for each
	if b.window.cols*b.window.rows > maxCells {
		return fmt.Errorf("--size may have at most %d cells", maxCells)
	}
	if b.save != "" {
		if err := os.MkdirAll(b.save, 0o777); err != nil {
			return err
		}
	}
	if b.truth {
		if err := b.saveTruth(); err != nil {
			return err
		}
	}
	// Each painter flies twice: once to be judged and recorded, which also bakes the light and
	// draws the art, and once for the clock.
	var tcell, tuned benchResult
	for _, flight := range []func(string, benchPainter, *benchResult) error{b.judge, b.clock} {
		baseline, err := term.NewTcellPainter(b.mode)
		if err != nil {
			return err
		}
		err = flight("tcell", baseline, &tcell)
		baseline.Close()
		if err != nil {
			return err
		}
		if err := flight("tuned", b.tuned(), &tuned); err != nil {
			return err
		}
	}
	return b.report(out, tcell, tuned)
}

func (b *bench) tuned() benchPainter {
	if b.mode.Glyphs == paint.TruePixels {
		return term.NewImagePainter(b.mode)
	}
	encoder := paint.NewEncoder(b.mode)
	encoder.Effort = b.effort()
	return encoder
}

func (b *bench) effort() paint.Effort {
	if b.busy {
		return paint.LowEffort
	}
	return paint.FullEffort
}

// saveTruth writes every tenth frame as the renderer draws it at its best, to judge the painters by.
func (b *bench) saveTruth() error {
	if b.save == "" {
		return errors.New("--truth needs --save")
	}
	folder := filepath.Join(b.save, "truth")
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	flight, frame := ui.NewFlight(b.cast, b.level), paint.NewFrame(b.window.cols, b.window.rows)
	frame.SetScale(4)
	picture := texture.NewImage(frame.PixelSize(frame.Bounds()))
	for i := range ui.FlightFrames {
		flight.Step()
		if i%10 != 5 {
			continue
		}
		flight.Draw(frame, paint.Mode{Glyphs: paint.TruePixels})
		for i, c := range frame.Plane {
			picture.Pixels[i] = texture.RGB(uint32(c))
		}
		var encoded bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%03d.png", i)), encoded.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// A benchFlight holds a painter to a bandwidth over the whole flight. As on a real link, what one
// frame overspends comes out of the next, and little can be saved up.
type benchFlight struct {
	*ui.Flight
	frame   *paint.Frame
	painter benchPainter
	detail  paint.Detail
	means   paint.Means // the same for every frame, and with no times, so that every run is alike
	owed    int         // bytes
}

func (b *bench) fly(painter benchPainter) *benchFlight {
	means := paint.Means{Mode: b.mode, Cells: b.window.cols * b.window.rows, Budget: math.MaxInt32, Effort: b.effort(), Interval: time.Second / ui.FlightFPS}
	if b.bandwidth != 0 {
		means.Budget = int(min(max(b.bandwidth.BytesPerSecond()/ui.FlightFPS, 1), math.MaxInt32))
	}
	return &benchFlight{Flight: ui.NewFlight(b.cast, b.level), frame: paint.NewFrame(b.window.cols, b.window.rows), painter: painter, means: means}
}

func (f *benchFlight) next() {
	f.Step()
	f.frame.SetScale(f.detail.Scale(f.means))
	f.frame.Effort = f.means.Effort
	f.Draw(f.frame, f.means.Mode)
}

func (f *benchFlight) send(dst []byte) []byte {
	perFrame := f.means.Budget
	dst = f.painter.Encode(dst, f.frame, max(perFrame-f.owed, perFrame/2, 1))
	f.owed = max(f.owed+len(dst)-perFrame, -perFrame/20)
	return dst
}

// judge counts a painter's bytes and errors, and records it if asked to.
func (b *bench) judge(name string, painter benchPainter, r *benchResult) (err error) {
	var cast *term.Recording
	if b.save != "" {
		file, failure := os.Create(filepath.Join(b.save, name+".cast"))
		if failure != nil {
			return failure
		}
		cast = term.NewRecording(file, b.window.cols, b.window.rows)
		defer func() { err = errors.Join(cast.Err(), file.Close()) }()
	}
	const wrapOff, restore = "\x1b[?25l\x1b[?7l", "\x1b[m\x1b[?7h\x1b[?25h"
	flight, data := b.fly(painter), []byte(wrapOff)
	for i := range ui.FlightFrames {
		flight.next()
		data = flight.send(data)
		if i == ui.FlightFrames-1 {
			data = append(data, restore...)
		}
		r.bytes += float64(len(data)) / ui.FlightFrames
		if encoder, lossy := painter.(*paint.Encoder); lossy {
			squared := encoder.MeanSquaredError()
			r.meanError, r.worstError = r.meanError+squared/ui.FlightFrames, max(r.worstError, squared)
		}
		if cast != nil {
			cast.Output(time.Duration(i)*time.Second/ui.FlightFPS, data)
		}
		data = data[:0]
	}
	return nil
}

// clock measures a painter's CPU time and allocations, after a first frame that sizes the buffers.
func (b *bench) clock(_ string, painter benchPainter, r *benchResult) error {
	const frames, roomForACell = ui.FlightFrames - 1, 64
	flight := b.fly(painter)
	flight.next()
	data := flight.send(make([]byte, 0, roomForACell*flight.means.Cells))

	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := cpuTime()
	for range frames {
		flight.next()
		drawn := cpuTime()
		data = flight.send(data[:0])
		r.paint += cpuTime() - drawn
	}
	r.whole, r.paint = (cpuTime()-start)/frames, r.paint/frames
	runtime.ReadMemStats(&after)
	r.allocations = float64(after.Mallocs-before.Mallocs) / frames
	return nil
}

func (b *bench) report(out io.Writer, tcell, tuned benchResult) error {
	fmt.Fprintf(out, "%s, %v, %d frames, bandwidth %v. For each frame:\n\n", plaintext.Visible(b.level.Name), &b.window, ui.FlightFrames, b.bandwidth)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "painter\tbytes\tMbit/s\tframe ms\tpaint ms\tallocations\tPSNR dB\tworst dB\t")
	for i, r := range []benchResult{tcell, tuned} {
		fmt.Fprintf(table, "%s\t%.0f\t%.2f\t%.2f\t%.2f\t%.0f\t%s\t%s\t\n", []string{"tcell", "tuned"}[i], r.bytes, r.bytes*8*ui.FlightFPS/1e6,
			r.whole.Seconds()*1000, r.paint.Seconds()*1000, r.allocations, psnr(r.meanError), psnr(r.worstError))
	}
	times := func(a, b time.Duration) float64 { return float64(a) / float64(max(b, 1)) }
	fmt.Fprintf(table, "saving\t%.1fx\t\t%.1fx\t%.1fx\t\n", tcell.bytes/tuned.bytes, times(tcell.whole, tuned.whole), times(tcell.paint, tuned.paint))
	return table.Flush()
}

func psnr(meanSquaredError float64) string {
	if meanSquaredError == 0 {
		return "exact"
	}
	return fmt.Sprintf("%.1f", 10*math.Log10(255*255/meanSquaredError))
}
