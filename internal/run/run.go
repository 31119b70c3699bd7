// Package run holds what one search is lent: a meter for its memory, a way to be
// stopped, and containers that grow through that meter.
//
// A search that must stop does so by a panic, which [Run.Do] turns into an error,
// so that the hot loops need no error paths. An engine therefore tidies its
// scratch when it next starts, and must bear being stopped at any call that is
// given the Run.
package run

import (
	"context"

	"github.com/sapper/sapper/internal/kernel"
)

// A Run is lent to one search at a time. It outlives them, since it counts the
// scratch memory that they leave for the next.
type Run struct {
	Instructions kernel.InstructionSet // for the kernels
	// Limit is the most bytes of scratch memory, and Used is how many there are.
	Limit, Used int64

	ctx      context.Context //nolint:containedctx // It is held only during Do.
	watcher  Watcher
	workLeft int
	reserved int64
}

// A Watcher is told, every so often, how much work a search has done since it was
// last told. It may [Abort] the search.
type Watcher interface{ Watch(r *Run, work int) }

// workBetweenPauses is in the units of [Run.Worked].
const workBetweenPauses = 2048

type abort struct{ err error }

// Abort ends the search under way with an error.
func Abort(err error) { panic(abort{err}) }

// Do runs a search, and returns the error that aborted it, if any.
func (r *Run) Do(ctx context.Context, search func()) (err error) {
	defer func() {
		r.ctx, r.watcher = nil, nil
		switch cause := recover().(type) {
		case nil:
		case abort:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	r.ctx, r.workLeft, r.reserved = ctx, workBetweenPauses, 0
	search()
	return nil
}

// Catch runs a part of a search. If that aborts with the given error, the search goes on.
func (r *Run) Catch(err error, part func()) {
	defer func() {
		r.watcher = nil
		if cause := recover(); cause != nil && cause != (abort{err}) {
			panic(cause)
		}
	}()
	part()
}

// SetWatcher sets the watcher of the search under way. It may be nil.
func (r *Run) SetWatcher(w Watcher) { r.watcher = w }

// Worked counts work, in units of about one cell or tile visited. Every so often
// it aborts the search if its context has ended, and calls the watcher.
func (r *Run) Worked(units int) {
	if r.workLeft -= units; r.workLeft < 0 {
		r.pause()
	}
}

func (r *Run) pause() {
	work := workBetweenPauses - r.workLeft
	r.workLeft = workBetweenPauses
	if err := r.ctx.Err(); err != nil {
		Abort(err)
	}
	if r.watcher != nil {
		r.watcher.Watch(r, work)
	}
}
