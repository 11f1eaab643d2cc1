//go:build !unix

package term

import "context"

const canSuspend = false

func stopJob(context.Context) {}
