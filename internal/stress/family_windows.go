package stress

import (
	"context"
	"os"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A family is a process and all that it starts: here, a job object, whose
// processes are killed when it is closed.
type family struct {
	leader *os.Process
	job    windows.Handle
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	// This fails for a process that has already exited, which needs no job.
	_ = cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return &family{cmd.Process, job}, nil
}

// memory returns the most bytes that the family has held, or 0 if that is unknown.
func (f *family) memory() int64 {
	var usage windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	_ = windows.QueryInformationJobObject(f.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&usage)), uint32(unsafe.Sizeof(usage)), nil)
	return int64(usage.PeakJobMemoryUsed)
}

// end kills what is left of the family, and returns once the leader has exited.
func (f *family) end(exited <-chan struct{}) {
	_ = windows.CloseHandle(f.job)
	_ = f.leader.Kill()
	<-exited
}

// untilHangUp has nothing to watch for: the job ends with this process.
func untilHangUp(ctx context.Context) (context.Context, context.CancelFunc) { return ctx, func() {} }
