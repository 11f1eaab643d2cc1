package paint

import "math"

// λ is the squared error, summed over red, green and blue, that one byte is worth.
const (
	finestLambda   = 4       // below this the eye sees no gain in a moving picture
	coarsestLambda = 1 << 17 // at which only what is forced is painted
	busyLambda     = 28      // the finest at LowEffort: about 38 dB
	firstLambda    = 30
	firstDensity   = 20
)

// A rateControl chooses λ for each row so that a frame comes out at its budget, in one pass.
//
// Bytes fall about as the square root of λ, so bytes × √λ is a measure of a row's work that does not
// depend on λ. It is forecast from the row's density, its work per changed cell in the frame before, and
// the forecast is corrected by the rows already painted.
type rateControl struct {
	frames int
	lambda float64 // typical of the frame before

	cols          int
	cover         int     // bytes that a row never painted takes at the least
	finest        int     // λ
	slack         int     // bytes by which to pass the budget rather than leave a row out
	forced        int     // bytes that the rows left take at any λ
	left, done    int     // rows
	forecast      float64 // work in the rows left
	forecastError float64 // work beyond the forecast in the rows done
	work, bytes   float64 // in the rows done
}

// due reports whether a row is to be painted in this frame.
func (r *rateControl) due(row *rowState) bool {
	return row.lambda > max(int(r.lambda/2), 2*r.finest)
}

// cells is about how many of a row will need work.
func (r *rateControl) cells(row *rowState) float64 { return float64(max(row.pending, r.cols/8, 1)) }

func (r *rateControl) begin(rows []rowState, cols, cover, budget, finest int) {
	*r = rateControl{frames: r.frames + 1, lambda: r.lambda, cols: cols, cover: cover, slack: budget / 40, finest: finest}
	for y := range rows {
		if row := &rows[y]; r.due(row) {
			r.left++
			r.forced += min(row.unknown, r.cover)
			r.forecast += row.density * r.cells(row)
		}
	}
}

// next is λ for the next row, given the bytes that remain.
func (r *rateControl) next(remaining int) int {
	if remaining < -r.slack {
		return coarsestLambda
	}
	// The rows of evidence that the forecast counts for. For rows never painted it is a blind guess.
	priorRows := 10
	if r.forced > 0 {
		priorRows = 1
	}
	work := max(r.forecast+r.forecastError*float64(r.left)/float64(r.done+priorRows), r.forecast/4)
	// Counting in a little of what is past keeps the last rows from swinging wildly.
	const inertia = 0.1
	remaining = max(remaining-r.forced, remaining/8, 1)
	// Work over bytes is √λ.
	root := (work + inertia*r.work) / (float64(remaining) + inertia*r.bytes)
	return int(min(max(root*root+0.5, r.lambda/4, float64(r.finest)), coarsestLambda/4))
}

// spent records how a row came out.
func (r *rateControl) spent(row *rowState, lambda, bytes int) {
	forced := min(row.unknown, r.cover)
	row.lambda, bytes = lambda, max(bytes-forced, 0)
	r.forced -= forced
	work, forecast := float64(bytes)*math.Sqrt(float64(lambda)), row.density*r.cells(row)
	r.left--
	r.forecast -= forecast
	if lambda < coarsestLambda {
		r.done++
		r.forecastError += work - forecast
		r.work += work
		r.bytes += float64(bytes)
		row.density = (row.density + 3*work/r.cells(row)) / 4
		row.pending, row.unknown = 0, 0
	}
}

func (r *rateControl) end() {
	if r.bytes > 0 {
		r.lambda = r.work * r.work / (r.bytes * r.bytes) // since work = bytes × √λ
	} else {
		r.lambda /= 4 // nothing was worth its bytes, so look closer next time
	}
}

// scatter fills order with 0..len-1 so that neighbours in it lie far apart. Steps of the golden
// ratio spread most evenly, and a step that shares no factor with the length visits every row.
func scatter(order []int) []int {
	n := len(order)
	stride := int(float64(n)/math.Phi) + 1
	for gcd(stride, n) > 1 {
		stride++
	}
	for i := range order {
		order[i] = i * stride % n
	}
	return order
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
