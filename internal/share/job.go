package share

import (
	"context"
	"iter"
	"time"
)

// jobSlice is about how long a job that can be divided keeps its turn.
const jobSlice = 2 * time.Millisecond

type accountKey struct{}

// With returns a context whose jobs are charged to an account.
func With(ctx context.Context, account *Account) context.Context {
	return context.WithValue(ctx, accountKey{}, account)
}

// From returns a context's account, or nil: away from a server there is nobody to share with.
func From(ctx context.Context) *Account {
	account, _ := ctx.Value(accountKey{}).(*Account)
	return account
}

// Do runs a job that cannot be divided, such as loading a level, in one turn of the context's account.
// If the context ends first, the job is not run. The caller must not be in a turn.
func Do[T any](ctx context.Context, job func() (T, error)) (result T, err error) {
	w := From(ctx).worker(true)
	if !w.Begin(ctx) {
		return result, context.Cause(ctx)
	}
	defer w.End()
	return job()
}

// Steps counts from 0 up to n for a job that can be divided, such as baking light. The body of the
// loop runs in turns of the context's account, and the loop ends early if the context does.
func Steps(ctx context.Context, n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		w, step := From(ctx).worker(true), 0
		turn := func() bool {
			defer w.End()
			for began := time.Now(); step < n && time.Since(began) < jobSlice; step++ {
				if !yield(step) {
					return false
				}
			}
			return true
		}
		for step < n && w.Begin(ctx) && turn() {
		}
	}
}
