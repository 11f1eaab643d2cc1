package paint

// moments are all that matters of a cell's 4 by 8 samples: its error in any shape and any two
// colours follows from them.
type moments struct {
	mean lanes
	// For each split, by how much the sum of the samples on side A exceeds its share of the whole
	// cell's, in fours. The lanes are signed.
	excess [splitCount]lanes
}

// A fitter holds what least squares needs to know of a split. With w the share of a sample that is on
// side A, the best contrast between the sides is excess / variance, where variance is Σ(w - mean w)².
// It takes excess² / variance off the error.
type fitter struct {
	area     lanes
	gain     int64 // from the square of an excess in fours to 256ths of error
	toA, toB int32 // from excess to each side's distance from the mean, in 65536ths
}

var fitters = func() (table [splitCount]fitter) {
	for i := range table {
		share := float64(areas[i]) / 8
		variance := 32 * share * (1 - share)
		if splits[i].bisects() {
			variance -= 2 // eight samples have a w² of ¼, not ½
		}
		table[i] = fitter{lanes(areas[i]), int64(4096/variance + 0.5), int32(65536 * (1 - share) / variance), int32(-65536 * share / variance)}
	}
	return table
}()

// A Block is a cell of picture as a block character shows it.
type Block struct {
	Colors [2]Color
	mask   uint64
}

// Side says which colour is at a pixel, in a cell that is scale pixels across and twice as many down.
func (b Block) Side(x, y, scale int) int {
	return int(^b.mask >> (8*((4*y+2)/scale) + (8*x+4)/scale) & 1)
}

// Block fits fine glyphs to a cell of the plane. At a Scale of 1 they are half blocks.
func (f *Frame) Block(x, y int) Block {
	c := f.At(x, y)
	if f.Scale == 1 || c.Glyph != Pixels {
		return Block{[2]Color{c.Fg, c.Bg}, splits[halves].mask}
	}
	l := f.fit(x, y, new(moments))
	return Block{[2]Color{l.fg.RGB(), l.bg.RGB()}, splits[l.glyph].mask}
}

// fit returns the split and the two colours that are nearest to a cell of the plane, and leaves the
// cell's moments in m.
func (f *Frame) fit(x, y int, m *moments) termCell {
	var sums [splitCount]lanes
	stride := f.Cols * f.Scale
	pixels := f.Plane[2*y*f.Scale*stride+x*f.Scale:]
	if f.Scale != 4 {
		var samples [32]Color
		for row := range 8 {
			line := pixels[row*f.Scale/4*stride:]
			*(*[4]Color)(samples[4*row:]) = [4]Color{line[0], line[f.Scale/4], line[f.Scale/2], line[3*f.Scale/4]}
		}
		return m.fit(&sums, sumSides(&sums, samples[:], 4))
	}
	return m.fit(&sums, sumSides(&sums, pixels, stride))
}

// sumSides adds up 4 by 8 pixels on side A of each split, and returns the sum of them all.
func sumSides(sums *[splitCount]lanes, pixels []Color, stride int) (total lanes) {
	// Two neighbouring columns are summed in a pair of words, one for red and blue and one for green.
	const redBlue, green = 0x00ff00ff00ff00ff, 0x0000ff000000ff00
	first := func(rb, g uint64) lanes { return lanes(rb&0xffff | rb&0xffff0000<<28 | g&0xffffff00<<14) }
	both := func(rb, g uint64) lanes { return first(rb+rb>>32, g+g>>32) }
	var leftRB, leftG, rightRB, rightG uint64
	var below [8]lanes // the sum of the last 1, 2, 3... rows
	var corner lanes
	for row := range below {
		p := (*[4]Color)(pixels[(7-row)*stride:])
		left, right := uint64(p[0])|uint64(p[1])<<32, uint64(p[2])|uint64(p[3])<<32
		leftRB, leftG, rightRB, rightG = leftRB+left&redBlue, leftG+left&green, rightRB+right&redBlue, rightG+right&green
		below[row] = both(leftRB+rightRB, leftG+rightG)
		if row == 3 {
			corner = both(leftRB, leftG)
		}
	}
	total = below[7]
	upper, quarter, half := total-below[3], first(leftRB, leftG), both(leftRB, leftG)
	threeQuarters := half + first(rightRB, rightG)
	between := func(a, b lanes) lanes { return (a + b) >> 1 & (0x3fff * eachLane) }
	sums[halves] = upper
	sums[lower1], sums[lower2], sums[lower3], sums[lower5], sums[lower6], sums[lower7] = below[0], below[1], below[2], below[4], below[5], below[6]
	sums[left2], sums[left4], sums[left6] = quarter, half, threeQuarters
	sums[left1], sums[left3], sums[left5], sums[left7] = between(0, quarter), between(quarter, half), between(half, threeQuarters), between(threeQuarters, total)
	sums[bottomLeft], sums[bottomRight], sums[topLeft], sums[topRight] = corner, below[3]-corner, half-corner, upper-half+corner
	sums[diagonal] = sums[topLeft] + sums[bottomRight]
	sums[seamed] = upper
	return total
}

// fit sets the moments from the sums of a cell's sides, and returns the best split.
func (m *moments) fit(sums *[splitCount]lanes, total lanes) termCell {
	m.mean = (total + 16*eachLane) >> 5 & laneBytes
	best := m.weighSplits(sums, total)
	// A split that takes less than one level from each sample's error is not to be seen.
	const visible = 32 * 3 * 256
	if best>>5 < visible {
		return termCell{halves, m.mean.ink(), m.mean.ink()}
	}
	i := 31 - rune(best&31)
	var a, b Ink
	for shift := 44; shift >= 0; shift -= 22 {
		side, whole := int32(sums[i]>>shift&0x3fff), int32(total>>shift&0x3fff)
		excess, mean := (8*side-int32(fitters[i].area)*whole)>>3, whole<<11+1<<15
		a = a<<8 | Ink(min(max((mean+excess*fitters[i].toA)>>16, 0), 255))
		b = b<<8 | Ink(min(max((mean+excess*fitters[i].toB)>>16, 0), 255))
	}
	return termCell{i, a, b}
}

// weighSplits sets the excesses. It returns the most that a split takes off the error, above five bits
// of its index, which is complemented so that the first wins a tie. It is kept apart so that it has the
// registers to itself, and its maximum is not compiled to a branch.
//
//go:noinline
func (m *moments) weighSplits(sums *[splitCount]lanes, total lanes) (best int64) {
	const bias = 512 * eachLane // keeps the lanes positive while they are shifted
	for i := range fitters {
		excess := (8*sums[i] - fitters[i].area*total + 32*bias + 16*eachLane) >> 5 & (0x3ff * eachLane)
		m.excess[i] = excess - bias
		best = max(best, distance(excess, bias)*fitters[i].gain<<5|int64(31-i))
	}
	return best
}

// errorOf is the error of showing a cell of picture, less that of showing just the mean.
func (m *moments) errorOf(shown termCell) int64 {
	a, b, i := shown.fg.lanes(), shown.bg.lanes(), shown.glyph
	area := areas[i&31]
	sum := area*distance(m.mean, a) + (8-area)*distance(m.mean, b) - 2*dot(m.excess[i], a.reversed()-b.reversed())
	return sum - bisecting[i&31]&(distance(a, b)/2)
}

// bisecting is all ones for the splits that bisect samples.
var bisecting = func() (table [32]int64) {
	for i := range splits {
		if splits[i].bisects() {
			table[i] = -1
		}
	}
	return table
}()

// choose finds the best of all shapes for the cell in a pen, and in that pen reversed.
func (m *moments) choose(fg, bg lanes, p *prices) (choices [2]choice) {
	inFg, inBg, across := distance(m.mean, fg), distance(m.mean, bg), fg.reversed()-bg.reversed()
	blend := distance(fg, bg) / 2
	// Putting side A in the foreground adds some amount to the error of the background alone.
	// Putting it in the background takes as much from the error of the foreground alone.
	aInFg, aInBg := choice(infinite), choice(infinite)
	try := func(i rune) {
		added, less := areas[i]*(inFg-inBg)-2*dot(m.excess[i], across), bisecting[i]&blend
		aInFg, aInBg = min(aInFg, choice((added-less)<<8|int64(i)<<2)), min(aInBg, choice((-added-less)<<8|int64(i)<<2))
	}
	try(halves)
	for i := lower7; i < splitCount; i++ {
		try(i)
	}
	onBg, onFg := choice((8*inBg+p.block)<<8), choice((8*inFg+p.block)<<8)
	choices[0] = min(choice(8*inBg<<8), onFg|choice(fullBlock), onFg+aInBg|choice(sideB))
	choices[1] = min(choice(8*inFg<<8), onBg|choice(fullBlock), onBg+aInFg|choice(sideB))
	for i := lower1; i < lower7; i++ {
		try(i)
	}
	return [2]choice{min(choices[0], onBg+aInFg|choice(sideA)), min(choices[1], onFg+aInBg|choice(sideA))}
}
