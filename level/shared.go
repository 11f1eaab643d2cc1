package level

import "sync"

// Shared is a level's one value of type T, made by the first call that asks for it. In it another
// package keeps what it works out from the level alone, for as long as the level lives. Any goroutine
// may call it.
func Shared[T comparable](l *Level, first func(*Level) T) T {
	type key struct{} // another type for each T
	value, _ := l.shared.LoadOrStore(key{}, sync.OnceValue(func() T { return first(l) }))
	return value.(func() T)()
}
