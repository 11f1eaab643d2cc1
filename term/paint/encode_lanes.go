package paint

// lanes holds blue, green and red 22 bits apart. The sum of a row's colours fits, and multiplying by
// a colour laid out in reverse leaves their dot product in the top 20 bits.
type lanes uint64

const (
	eachLane  lanes = 1 | 1<<22 | 1<<44
	laneBytes       = 0xff * eachLane
)

func (i Ink) lanes() lanes { return lanes(i&0xff) | lanes(i&0xff00)<<14 | lanes(i&0xff0000)<<28 }
func (l lanes) Ink() Ink   { return Ink(l&0xff | l>>14&0xff00 | l>>28&0xff0000) }

func (l lanes) reversed() lanes { return l>>44 | l&(0xff<<22) | l<<44 }

// square is the sum of the squares of the channels.
func (l lanes) square() int64 { return int64(l * l.reversed() >> 44) }

// mix goes some sixteenths of the way to m.
func (l lanes) mix(m lanes, sixteenths int) lanes {
	return (l<<4 + (m-l)*lanes(sixteenths) + 8*eachLane) >> 4 & laneBytes
}

// distance is the squared error between two colours.
func distance(a, b lanes) int64 { return int64(((a-b)*(a.reversed()-b.reversed()) + 1<<43) >> 44) }

// mean divides a sum of n colours. It gives up a level or two where that saves a digit.
func (l lanes) mean(n uint32) Ink {
	channel := func(sum lanes) Ink {
		v := (uint32(sum)&(1<<22-1) + n/2) / n
		if v-100 < 2 {
			v = 99
		}
		if v-10 < 2 {
			v = 9
		}
		return Ink(v)
	}
	return channel(l>>44)<<16 | channel(l>>22)<<8 | channel(l)
}

// A swatch is a colour made ready for measuring against many pixels.
type swatch struct {
	twice  lanes // reversed
	square int64
}

func (l lanes) swatch() swatch { return swatch{2 * l.reversed(), l.square()} }

func (i Ink) swatch() swatch {
	if i == noInk {
		return swatch{square: never}
	}
	return i.lanes().swatch()
}

// miss is the distance to a pixel less the pixel's square, which is the same however it is painted.
func (s swatch) miss(pixel lanes) int64 { return s.square - int64(pixel*s.twice>>44) }

// apart is the distance between two swatches.
func (s swatch) apart(t swatch) int64 { return s.miss((t.twice >> 1).reversed()) + t.square }
