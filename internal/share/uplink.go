package share

import (
	"cmp"
	"slices"
)

// A Flow is what one player is sent. Rates are in any one unit.
type Flow struct {
	Address string
	Used    float64 // lately
	Allowed float64 // lately, and after Divide from now on
}

const (
	// A flow that uses this much of what it is allowed would take more.
	hungryShare = 0.7
	// Any other is expected to grow by no more than this factor before the next division.
	headroom = 1.2
)

// Divide shares a link out among flows. Each address has an equal claim, which its flows split, and
// what one leaves unused goes to the rest. No flow is allowed more than most.
func Divide(link, most float64, flows []Flow) {
	sharing := map[string]float64{}
	for _, f := range flows {
		sharing[f.Address]++
	}
	type claim struct{ wanted, weight float64 }
	claims := make([]claim, len(flows))
	for i, f := range flows {
		claims[i] = claim{min(f.Used*headroom, most), 1 / sharing[f.Address]}
		if f.Used >= hungryShare*f.Allowed {
			claims[i].wanted = most
		}
	}
	slices.SortFunc(claims, func(a, b claim) int { return cmp.Compare(a.wanted/a.weight, b.wanted/b.weight) })

	// level ends as what a whole address may have: the modest are served, and the rest split what is left.
	left, weights, level := link, float64(len(sharing)), 0.0
	for _, c := range claims {
		level = left / weights
		if c.wanted > level*c.weight {
			break
		}
		left, weights = left-c.wanted, weights-c.weight
	}
	for i, f := range flows {
		flows[i].Allowed = min(level/sharing[f.Address], most)
	}
}
