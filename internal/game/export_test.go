package game

// The tests play the prison's cast, which imports this package, so they stand outside it. This is
// all that they see of the inside.

const (
	SpawnProtection = spawnProtection
	TrailStep       = trailStep
	NavReview       = navReview
	KeptEvents      = keptEvents
)

var Ticks, ShapeDigest = ticks, shapeDigest

func (g *Game) ReplaceNav() {
	g.site.nav.Store(g.site.newNav())
	g.adoptNav()
}
