package paint

// lanes holds blue, green and red at bits 0, 22 and 44, so that one machine operation works on all
// three. Sums of up to 4096 colours fit.
//
// Multiplying by a colour laid out in reverse is a dot product: blue×blue, green×green and red×red
// all land at bit 44, and the other products fall below it or off the top.
type lanes uint64

const (
	eachLane  lanes = 1 | 1<<22 | 1<<44
	laneBytes       = 0xff * eachLane
)

func (i Ink) lanes() lanes { return lanes(i&0xff) | lanes(i&0xff00)<<14 | lanes(i&0xff0000)<<28 }
func (l lanes) ink() Ink   { return Ink(l&0xff | l>>14&0xff00 | l>>28&0xff0000) }

func (l lanes) reversed() lanes { return l>>44 | l&((1<<22-1)<<22) | l<<44 }

// square is the sum of the squares of the channels.
func (l lanes) square() int64 { return int64(l * l.reversed() >> 44) }

// mix goes some sixteenths of the way to m. Lanes of m-l may be negative, but each borrow is repaid
// by the sum, in which none is.
func (l lanes) mix(m lanes, sixteenths int) lanes {
	return (l<<4 + (m-l)*lanes(sixteenths) + 8*eachLane) >> 4 & laneBytes
}

// dot multiplies two colours, of which the second is reversed. Their lanes may be negative, and so may
// the products below bit 44; adding half a unit keeps those from borrowing from the result.
func dot(l, reversed lanes) int64 { return int64(l*reversed+1<<43) >> 44 }

// distance is the squared error between two colours.
func distance(a, b lanes) int64 { return int64(((a-b)*(a.reversed()-b.reversed()) + 1<<43) >> 44) }

// mean divides a sum of n colours.
func (l lanes) mean(n uint32) Ink {
	channel := func(sum lanes) Ink { return Ink((uint32(sum)&(1<<22-1) + n/2) / n) }
	return channel(l>>44)<<16 | channel(l>>22)<<8 | channel(l)
}

// A refColor is a colour made ready for measuring against many pixels.
type refColor struct {
	twice  lanes // reversed
	square int64
}

func (l lanes) refColor() refColor { return refColor{2 * l.reversed(), l.square()} }

func (i Ink) refColor() refColor {
	if i == noInk {
		return refColor{square: infinite / 8}
	}
	return i.lanes().refColor()
}

// relError is the distance to a pixel less the pixel's square, which is the same however it is painted:
// |s-p|² - |p|² = |s|² - 2s·p, which takes one multiplication.
func (s refColor) relError(pixel lanes) int64 { return s.square - int64(pixel*s.twice>>44) }

// apart is the distance between two such colours.
func (s refColor) apart(t refColor) int64 { return s.relError((t.twice >> 1).reversed()) + t.square }
