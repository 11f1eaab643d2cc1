package game

import "reflect"

// The tests play the prison's cast, which imports this package, so they stand outside it. This is
// all that they see of the inside.

const (
	SpawnProtection = spawnProtection
	TrailStep       = trailStep
	NavReview       = navReview
	KeptEvents      = keptEvents
)

var ShapeDigest, SavedForm = shapeDigest, reflect.TypeFor[savedGame]()

func (g *Game) ReplaceNav() {
	g.cache.nav.Store(g.cache.newNav())
	g.loadNav()
}
