package texture

import (
	"image"
	"maps"
	"slices"
	"sync"
)

// A recipe says how a built-in material is painted.
type recipe struct {
	size
	glow  float64
	paint func(*canvas)
}

// A size is that of one repeat, in texels and in metres.
type size struct {
	across, down  int
	width, height float64
}

var (
	square = size{128, 128, 2, 2}
	broad  = size{128, 128, 4, 4} // for ground and masonry, whose repeats would show
	storey = size{128, 256, 2, 4}
	lofty  = size{128, 256, 4, 8}
	leaf   = size{128, 128, 2, 2.5} // of a door
	low    = size{128, 64, 2, 1}
)

var recipes = map[string]recipe{
	"brick":     {square, 0, paintBrick},
	"stone":     {square, 0, paintStone},
	"sandstone": {broad, 0, paintSandstone},
	"slate":     {square, 0, paintSlate},
	"rubble":    {square, 0, paintRubble},
	"moss":      {broad, 0, paintMoss},
	"concrete":  {broad, 0, paintConcrete},
	"plaster":   {broad, 0, paintPlaster},
	"tile":      {square, 0, paintTile},
	"wood":      {square, 0, paintWood},
	"crate":     {square, 0, paintCrate},
	"emblem":    {storey, 0, paintEmblem},
	"xor":       {square, 0, paintXOR},

	"cement":    {broad, 0, paintCement},
	"flagstone": {broad, 0, paintFlagstone},
	"cobble":    {broad, 0, paintCobble},
	"checker":   {broad, 0, paintChecker},
	"grass":     {broad, 0, paintGrass},
	"dirt":      {broad, 0, paintDirt},
	"sand":      {broad, 0, paintSand},
	"rock":      {broad, 0, paintRock},
	"water":     {broad, 0, paintWater},
	"slime":     {broad, 0.9, paintSlime},
	"molten":    {broad, 1, paintMolten},

	"metal":   {square, 0, paintMetal},
	"rust":    {square, 0, paintRust},
	"plate":   {square, 0, paintPlate},
	"grating": {square, 0, paintGrating},
	"hazard":  {square, 0, paintHazard},
	"lift":    {square, 0, paintLift},
	"pipes":   {square, 0, paintPipes},
	"machine": {square, 0, paintMachine},
	"screens": {square, 1, paintScreens},
	"ceiling": {square, 0, paintCeiling},
	"light":   {square, 1, paintLight},

	"prison":        {lofty, 0, paintPrison},
	"sign":          {size{64, 256, 2, 8}, 0, paintSign},
	"tier":          {size{128, 128, 4, 3}, 0, paintTier},
	"cell-doors":    {size{128, 128, 4, 3}, 0, paintCellDoors},
	"facade":        {broad, 0, paintFacade},
	"window":        {square, 1, window(palette{0xe4cca0, 0xe0bc88})},
	"stained-glass": {square, 1, window(palette{0x3868d8, 0xe0b040, 0x3868d8, 0xc83840, 0x40a878, 0xc83840})},
	"lockers":       {square, 0, paintLockers},
	"beams":         {broad, 0, paintBeams},
	"steps":         {size{128, 32, 2, 0.5}, 0, paintSteps},

	"sewer":       {broad, 0, paintSewer},
	"outfall":     {broad, 0, paintOutfall},
	"slime-fall":  {broad, 1, cascade(palette{0x2f701c, 0x58a828, 0x98d83e, 0xd0f080})},
	"molten-fall": {broad, 1, cascade(palette{0xc03810, 0xf07018, 0xffb030, 0xffec98})},
	"waterfall":   {broad, 0.9, cascade(palette{0x2068b0, 0x3c98d8, 0x88d0f0, 0xe0f8ff})},
	"firebrick":   {square, 0, paintFirebrick},
	"girder":      {square, 0, paintGirder},
	"furnace":     {broad, 1, paintFurnace},

	"panel":       {broad, 0, paintPanel},
	"deck":        {square, 0, paintDeck},
	"servers":     {square, 1, paintServers},
	"conduit":     {square, 1, conduit(palette{0x142c60, 0x2078d8, 0x50d0ff, 0xe0fcff})},
	"conduit-red": {square, 1, conduit(palette{0x48101c, 0xc02028, 0xff6040, 0xffe0c0})},
	"lens":        {broad, 1, paintLens},
	"coolant":     {broad, 0.9, paintCoolant},

	"door":        {leaf, 0.8, paintDoor},
	"door-red":    {leaf, 0.9, lockedDoor(0xd8362c)},
	"door-blue":   {leaf, 0.9, lockedDoor(0x2f74f0)},
	"door-yellow": {leaf, 0.9, lockedDoor(0xf0c424)},
	"door-exit":   {leaf, 1, paintExitDoor},
	"jamb":        {square, 0, paintJamb},
	"bars":        {size{128, 128, 2, 3}, 0, paintBars},
	"railing":     {low, 0, paintRailing},
	"fence":       {square, 0, paintFence},
	"glass":       {square, 0, paintGlass},
}

// seeThrough are the materials that leave some of their canvas clear.
var seeThrough = []string{"bars", "railing", "fence", "glass"}

var builtins = sync.OnceValue(func() map[string]*Material {
	materials := make(map[string]*Material, len(recipes))
	for name, r := range recipes {
		materials[name] = r.material(name)
	}
	return materials
})

func (r recipe) material(name string) *Material {
	painted := Deferred(image.Pt(r.across, r.down), !slices.Contains(seeThrough, name), func() image.Image {
		c := newCanvas(r.across, r.down, name)
		r.paint(c)
		return c.emboss()
	})
	return &Material{Texture: painted, Name: name, Width: r.width, Height: r.height, Glow: r.glow}
}

// Builtin returns the built-in material of that name, or nil if there is none. Each is painted
// when first drawn, and shared from then on.
func Builtin(name string) *Material { return builtins()[name] }

// BuiltinNames lists the built-in materials in alphabetical order.
func BuiltinNames() []string { return slices.Sorted(maps.Keys(recipes)) }
