//go:build !windows

package cli

func showEscapes() (undo func()) { return func() {} }
