package console

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableColour asks the console to obey ANSI codes, which old ones cannot.
func enableColour(terminal *os.File) bool {
	console := windows.Handle(terminal.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
