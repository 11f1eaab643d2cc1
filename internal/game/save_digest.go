package game

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"

	"cellblock/level"
)

// A digester sums up text and numbers, the latter to the millimetre.
type digester []byte

func (d *digester) add(text string, numbers ...float64) {
	*d = append(binary.AppendUvarint(*d, uint64(len(text))), text...)
	for _, n := range numbers {
		// The offset keeps round numbers clear of the rounding, where processors could disagree.
		*d = binary.AppendVarint(*d, int64(math.Floor(min(n, 1e9)*1000+0.37)))
	}
}

func (d *digester) sum() string {
	sum := sha256.Sum256(*d)
	return hex.EncodeToString(sum[:16])
}

// addShape adds all of a level that a save rests on. Looks and things may change freely.
func (d *digester) addShape(l *level.Level) {
	for _, s := range l.Sectors {
		d.add("sector", float64(s.EndWall), s.Floor, s.Headroom(), float64(s.Lift), float64(s.Secret))
	}
	for i := range l.Walls {
		d.add("", l.Walls[i].A.X, l.Walls[i].A.Y)
	}
	for _, p := range l.Panels {
		d.add(fmt.Sprintf("%s %t %t", p.Tag, p.Door, p.Hidden), p.A.X, p.A.Y, p.B.X, p.B.Y, p.Bottom, p.Top, float64(p.Key))
	}
	for _, lift := range l.Lifts {
		d.add(lift.Tag, lift.Low, lift.High)
	}
	// A save knows triggers, actions and spaces by their order.
	for _, t := range l.Triggers[:l.Explicit] {
		d.add("trigger", float64(t.When), float64(t.Switch), float64(len(t.Spaces)), t.Line.A.X, t.Line.A.Y)
		for _, a := range t.Actions {
			d.add("action", float64(a.Do), float64(a.Part), float64(a.Copies), min(math.Ceil(a.Delay), 1))
			for index := range a.Subjects() {
				d.add("", float64(index))
			}
		}
	}
}

func shapeDigest(l *level.Level) string {
	type digest string
	return string(level.Shared(l, func(l *level.Level) digest {
		var d digester
		d.addShape(l)
		return digest(d.sum())
	}))
}
