//go:build !unix

package term

const canSuspend = false

func stopJob() {}
