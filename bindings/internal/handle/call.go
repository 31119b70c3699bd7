package handle

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"unsafe"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
)

// Host is what differs between C and WebAssembly. The program that exports the functions sets it first.
var Host struct {
	// Allocate returns memory that the caller can read, aligned to eight bytes, or nil if there is none.
	Allocate func(bytes int) unsafe.Pointer
	// ShouldStop runs a [Call]'s hook.
	ShouldStop func(*Call) bool
	// Wording names an option that an error advises.
	Wording advice.Wording
	// MostCellsWithNumbers, unless it is 0, keeps a layer of costs, heights or steps within the address space.
	MostCellsWithNumbers int
}

// A Status is how a call ended.
type Status = int32

// The statuses.
const (
	OK Status = iota
	NoRoute
	Invalid
	MemoryLimit
	StaleField
	Busy
	Stopped
	FileError
	Internal
	MapChanged
)

// A Call carries the caller's hook for stopping, and takes the message of an error.
type Call struct {
	ShouldStop, Data uintptr
	Message          [1024]byte
}

var (
	errBusy      = errors.New("is in use by another thread")
	errInTask    = errors.New("the finder is in the middle of a task; finish that, or drop it")
	errTaskEnded = errors.New("the task has ended")
	errNull      = errors.New("a pointer that is needed is NULL, or a count is negative")
	errNoMemory  = errors.New("there is not enough memory")
	errInternal  = errors.New("a fault in Sapper")
)

// An invocation is one call under way. It holds the objects that the call has claimed.
type invocation struct {
	stopper
	unlocks []sync.Locker
}

var invocations = sync.Pool{New: func() any { return new(invocation) }}

// serve runs a function's body, and turns its error, or its panic, into a status.
func serve(call *Call, body func(*invocation) error) (status Status) {
	in := invocations.Get().(*invocation)
	in.stopper = stopper{Context: context.Background(), call: call}
	defer func() {
		if cause := recover(); cause != nil {
			status = call.fail(fmt.Errorf("%w: %v", errInternal, cause))
		}
		for _, lock := range in.unlocks {
			lock.Unlock()
		}
		clear(in.unlocks)
		in.call, in.unlocks = nil, in.unlocks[:0]
		invocations.Put(in)
	}()
	if err := body(in); err != nil {
		return call.fail(err)
	}
	return OK
}

func (c *Call) fail(err error) Status {
	if c != nil {
		message := advice.Reword(err, Host.Wording).Error()
		if errors.Is(err, sapper.ErrStaleField) {
			message += "; have a finder repair it"
		}
		message = strings.ToValidUTF8(message[:min(len(message), len(c.Message)-1)], "")
		c.Message[copy(c.Message[:], message)] = 0
	}
	return statusOf(err)
}

func statusOf(err error) Status {
	switch {
	case errors.Is(err, sapper.ErrNoRoute):
		return NoRoute
	case errors.Is(err, sapper.ErrMemoryLimit), errors.Is(err, errNoMemory):
		return MemoryLimit
	case errors.Is(err, sapper.ErrStaleField):
		return StaleField
	case errors.Is(err, errBusy), errors.Is(err, errInTask):
		return Busy
	case errors.Is(err, sapper.ErrMapChanged):
		return MapChanged
	case errors.Is(err, context.Canceled):
		return Stopped
	case errors.Is(err, errInternal):
		return Internal
	}
	if _, isFile := errors.AsType[*fs.PathError](err); isFile {
		return FileError
	}
	return Invalid
}
