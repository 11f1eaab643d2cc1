package game

// dice is a SplitMix64 generator. It is written out so that its state is one number to save, and
// so that no release of Go can change a replay.
type dice uint64

// roll is a number from 0 up to 1.
func (d *dice) roll() float64 {
	*d += 0x9e3779b97f4a7c15
	z := uint64(*d)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return float64((z^z>>31)>>11) / (1 << 53)
}

// either is a number from -1 up to 1.
func (d *dice) either() float64 { return 2*d.roll() - 1 }

// Roll is a number from 0 up to 1, from the game's own dice.
func (g *Game) Roll() float64 { return g.hidden.Dice.roll() }
