//go:build !unix && !windows

package stress

import (
	"context"
	"errors"
	"os/exec"
)

// A family is a process and all that it starts, which this system cannot track.
type family struct{}

func startFamily(*exec.Cmd) (*family, error) { return nil, errors.ErrUnsupported }

func (*family) memory() int64 { return 0 }

func (*family) end(<-chan struct{}) {}

func untilHangUp(ctx context.Context) (context.Context, context.CancelFunc) { return ctx, func() {} }
