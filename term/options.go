package term

import (
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"cellblock/term/paint"
)

// Options say how a Screen uses its terminal. The zero value suits most.
type Options struct {
	Mode      paint.Mode
	Painter   PainterKind
	Bandwidth Bandwidth     // the most that is sent; 0 leaves it to the link
	FPS       int           // the most frames a second; 0 means 60
	PlainKeys bool          // do not ask the terminal for key releases
	Mouse     bool          // report the mouse
	Record    io.Writer     // receives the session as asciicast v2
	Idle      time.Duration // Run ends with ErrIdle after this long without a key or the mouse; 0 is never

	Throttle Throttle // may be nil
}

// A Throttle holds a Screen to its share of a busy server. Its methods are called from Run's goroutine.
type Throttle interface {
	// Begin waits for a turn in which to make a frame or handle an event, and reports whether it came
	// before ctx ended. If so, End follows.
	Begin(ctx context.Context) bool
	End()
	// Limits is asked in each frame's turn. A bandwidth of 0 adds no limit.
	Limits() (Bandwidth, paint.Effort)
}

// A PainterKind is what turns frames into bytes.
type PainterKind uint8

// The painters.
const (
	Tuned PainterKind = iota // an Encoder
	Tcell                    // a TcellPainter
)

var painterNames = []string{Tuned: "tuned", Tcell: "tcell"}

func (k PainterKind) String() string { return painterNames[k] }

// Set implements pflag.Value.
func (k *PainterKind) Set(name string) error { return paint.SetByName(k, painterNames, name) }

// Type implements pflag.Value.
func (PainterKind) Type() string { return strings.Join(painterNames, "|") }

// A Bandwidth is bits a second. As text it is like "3.7Mbit" or "500kbit", and 0 is "auto".
type Bandwidth float64

// Units of bandwidth.
const (
	Kbit Bandwidth = 1e3
	Mbit Bandwidth = 1e6
	Gbit Bandwidth = 1e9
)

var bandwidthUnits = map[string]Bandwidth{"k": Kbit, "m": Mbit, "g": Gbit}

// BytesPerSecond is the same rate in bytes.
func (b Bandwidth) BytesPerSecond() float64 { return float64(b) / 8 }

func (b Bandwidth) String() string {
	switch {
	case b == 0:
		return "auto"
	case b < Mbit:
		return strconv.FormatFloat(float64(b/Kbit), 'f', -1, 32) + "kbit"
	}
	return strconv.FormatFloat(float64(b/Mbit), 'f', -1, 32) + "Mbit"
}

// Set implements pflag.Value. It wants a unit, since a bare number could mean any.
func (b *Bandwidth) Set(text string) error {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "auto" || text == "0" {
		*b = 0
		return nil
	}
	for _, suffix := range []string{"/s", "bit", "bps"} {
		text = strings.TrimSuffix(text, suffix)
	}
	number := strings.TrimRight(text, "kmg")
	count, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	rate := Bandwidth(count) * bandwidthUnits[text[len(number):]]
	if inRange := rate >= 10*Kbit && rate <= 1000*Gbit; err != nil || !inRange {
		return errors.New("want a rate of 10kbit or more, such as 500kbit or 3.7Mbit")
	}
	*b = rate
	return nil
}

// Type implements pflag.Value.
func (Bandwidth) Type() string { return "rate" }
