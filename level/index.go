package level

type sectorIndex struct{}
type baking struct{}
