// Package generate makes up levels and writes them in Cellblock's own format. It knows that
// format's text, and nothing of how it is read.
package generate

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// maxDepth is where levels stop growing harder.
const maxDepth = 20

// A generator holds a level while it is made.
type generator struct {
	*rand.Rand
	canvas
	depth int
	theme *theme
	rooms []*room // the first is the start
	links []link
	exit  *room
	lifts int
}

// Level is the text of a level. The same arguments give the same text. From depth 0 upwards,
// levels are larger and better guarded, and every fifth ends with a warden.
func Level(seed uint64, depth int) string {
	depth = max(depth, 0)
	m := generator{Rand: rand.New(rand.NewPCG(seed, uint64(depth))), canvas: newCanvas(), depth: min(depth, maxDepth)}
	m.theme = &themes[(seed+uint64(depth))%uint64(len(themes))]
	for !m.plan() {
	}
	m.spaceOut()
	for _, r := range m.rooms {
		m.build(r)
	}
	for _, l := range m.links {
		m.join(l)
	}

	boss := depth%5 == 4
	story := "Find the red key, and the way out."
	if slices.ContainsFunc(m.links, func(l link) bool { return l.key == "blue" }) {
		story = "Red key, blue key, then the way out."
	}
	switch {
	case boss:
		story += " The last door opens when the warden falls."
		m.addExit("warden")
	case m.chance(0.5):
		story += " A switch under a green light opens the last door."
		m.addExit("switch")
		m.addSwitch()
	default:
		m.addExit("")
	}
	m.addSecret()
	m.populate(boss)
	name := pick(m.Rand, adjectives) + " " + pick(m.Rand, m.theme.nouns)
	m.reinforce(boss)
	return fmt.Sprintf("# Generated from seed %d at depth %d.\nversion = 1\nname = %q\nstory = %q\n\n%s\n%s\n\n%s",
		seed, depth, name, story, m.sheets(), m.theme.weather, m.legend())
}

var adjectives = []string{"Silent", "Lower", "Forgotten", "Old", "Outer", "Broken", "Northern", "Sunken", "Last", "Hollow", "Bitter", "Upper"}

func pick[T comparable](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func (m *generator) chance(share float64) bool { return m.Float64() < share }

func shuffled[T comparable](random *rand.Rand, items []T) []T {
	items = slices.Clone(items)
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
