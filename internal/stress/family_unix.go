//go:build unix

package stress

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// A family is a process and all that it starts: here, a process group and the
// strays that leave it.
type family struct {
	leader    *os.Process
	endStrays func()
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	endStrays := adoptStrays(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		endStrays()
		return nil, err
	}
	return &family{cmd.Process, endStrays}, nil
}

// untilHangUp ends a context when the terminal closes, of which a process group
// in the background hears nothing. Under nohup it does not.
func untilHangUp(ctx context.Context) (context.Context, context.CancelFunc) {
	if signal.Ignored(syscall.SIGHUP) {
		return ctx, func() {}
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}

// memory returns the bytes that the family holds, or 0 if that is unknown.
func (f *family) memory() int64 { return residentBytes(f.leader.Pid) }

// end kills what is left of the family, and returns once the leader has exited.
func (f *family) end(exited <-chan struct{}) {
	_ = syscall.Kill(-f.leader.Pid, syscall.SIGKILL) // Usually none is left.
	_ = f.leader.Kill()
	<-exited
	f.endStrays()
}
