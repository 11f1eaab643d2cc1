package cli

import "golang.org/x/sys/windows"

// showEscapes has the console act on the escape sequences in standard output, not print them.
func showEscapes() (undo func()) {
	var mode uint32
	if windows.GetConsoleMode(windows.Stdout, &mode) != nil { // a file or a pipe
		return func() {}
	}
	// A console that refuses is too old to show the picture in any way.
	_ = windows.SetConsoleMode(windows.Stdout, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	return func() { _ = windows.SetConsoleMode(windows.Stdout, mode) }
}
