package profile

// common is what all of a store's players have in common. It is small, so a store keeps it in
// memory. Like a record, it also serves as a change.
type common struct {
	standings map[string]Standing // by identity
	owners    map[string]string   // identities, by folded name
	bans      map[string]*Ban     // nil is one that was lifted
}

func (c *common) apply(change common) {
	merge(&c.standings, change.standings, Standing.plus)
	merge(&c.owners, change.owners, func(first, _ string) string { return first })
	merge(&c.bans, change.bans, func(_, changed *Ban) *Ban { return changed })
}

// A batch is changes that are written together. However fast they come, it holds no more than the
// store would.
type batch struct {
	common
	records map[string]record // by identity
}

func (b *batch) empty() bool {
	return len(b.records)+len(b.standings)+len(b.owners)+len(b.bans) == 0
}

func (b *batch) add(later batch) {
	b.apply(later.common)
	if b.records == nil {
		b.records = map[string]record{}
	}
	for identity, change := range later.records {
		sum := b.records[identity]
		sum.apply(change)
		b.records[identity] = sum
	}
}
