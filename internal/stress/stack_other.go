//go:build !unix || openbsd

package stress

import "os"

// raiseStack does nothing here. On Windows the linker sets a program's stack.
func raiseStack() bool { return false }

func looksLikeStackOverflow(state *os.ProcessState) bool {
	const windowsStackOverflow = 0xC00000FD
	return uint32(state.ExitCode()) == windowsStackOverflow
}
