//go:build unix && !openbsd

package stress

import (
	"os"
	"syscall"
)

const (
	// judgeStack is what many judges give. It is no more because glibc reserves as
	// much for every thread, and not unlimited because threads then get only 2 MiB.
	judgeStack = 256 << 20
	// stacksPerSpace leaves room for threads under a limit on the address space.
	stacksPerSpace = 32
)

// raiseStack raises this process's limit on the stack, which a solution inherits.
// It reports whether that is now as large as a judge's.
func raiseStack() bool {
	var stack, space syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &stack) != nil || syscall.Getrlimit(syscall.RLIMIT_AS, &space) != nil {
		return false
	}
	stack.Cur = max(stack.Cur, min(judgeStack, stack.Max, space.Cur/stacksPerSpace))
	return syscall.Setrlimit(syscall.RLIMIT_STACK, &stack) == nil && stack.Cur >= judgeStack
}

// looksLikeStackOverflow cannot tell one from any other bad address.
func looksLikeStackOverflow(state *os.ProcessState) bool {
	status, _ := state.Sys().(syscall.WaitStatus)
	const shellOffset = 128 // A shell exits with this plus the signal that killed its command.
	return status.Signal() == syscall.SIGSEGV || status.ExitStatus() == shellOffset+int(syscall.SIGSEGV)
}
