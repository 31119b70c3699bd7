package handle

import (
	"context"
	"time"
)

const timeBetweenAsks = 20 * time.Millisecond

// A stopper is a context that asks the caller's hook whether to stop. A search looks at its
// context's Err every few thousand cells, so the hook runs on the calling thread, where Python
// handles its signals, and a short query starts no goroutine.
type stopper struct {
	context.Context //nolint:containedctx // It supplies the methods that searches do not call.
	call            *Call
	asked           time.Time
	stopped         bool
}

func (s *stopper) hasHook() bool { return s.call != nil && s.call.ShouldStop != 0 }

func (s *stopper) Err() error {
	switch {
	case !s.hasHook() || s.stopped:
	case s.asked.IsZero():
		s.asked = time.Now()
	case time.Since(s.asked) >= timeBetweenAsks:
		s.stopped = Host.ShouldStop(s.call)
		s.asked = time.Now()
	}
	if s.stopped {
		return context.Canceled
	}
	return nil
}

// onWorkers runs a job that looks at its context from several goroutines. This one only asks the hook.
func (s *stopper) onWorkers(job func(context.Context) error) error {
	if !s.hasHook() {
		return job(context.Background())
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var err error
	ended := make(chan any)
	go func() {
		defer func() { ended <- recover() }()
		err = job(ctx)
	}()
	for ticks := time.Tick(timeBetweenAsks); ; {
		select {
		case <-ticks:
			if ctx.Err() == nil && Host.ShouldStop(s.call) {
				cancel()
			}
		case cause := <-ended:
			if cause != nil {
				panic(cause)
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return err
		}
	}
}
