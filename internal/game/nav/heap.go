package nav

// A Heap gives back its items cheapest first. It is written out because container/heap allocates.
type Heap[T any] []entry[T]

type entry[T any] struct {
	cost int32
	item T
}

// Push adds an item.
func (heap *Heap[T]) Push(item T, cost int32) {
	h := append(*heap, entry[T]{})
	i := len(h) - 1
	for ; i > 0 && h[(i-1)/2].cost > cost; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i], *heap = entry[T]{cost, item}, h
}

// Pop takes the cheapest item, of which there must be one.
func (heap *Heap[T]) Pop() (item T, cost int32) {
	h := *heap
	top, last := h[0], h[len(h)-1]
	i := 0
	for child := 1; child < len(h)-1; child = 2*i + 1 {
		if h[child+1].cost < h[child].cost {
			child++
		}
		if h[child].cost >= last.cost {
			break
		}
		h[i], i = h[child], child
	}
	h[i], *heap = last, h[:len(h)-1]
	return top.item, top.cost
}
