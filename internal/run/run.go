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
	"math"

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
	reserved int64

	// Worked counts down from granted, which lasts until the next look or the end of the slice.
	granted, workLeft int
	sinceLook         int
	total             int64 // of all its searches

	pace    Pace
	inSlice int64 // the work that it has taken
}

// Unwatched returns a Run for a part of a search that another goroutine does, outside [Run.Do]. Nothing stops it.
func Unwatched(set kernel.InstructionSet) Run {
	return Run{Instructions: set, Limit: math.MaxInt64, ctx: context.Background()}
}

// A Pace cuts searches into slices. Under the zero Pace they never pause.
type Pace struct {
	// Pause is called when a slice is over, with the work that it took. It returns the work of the
	// next. An error aborts the search.
	Pause    func(worked int64) (int, error)
	Slice    int  // the work of the present one
	Lockstep bool // the choice of engine must not depend on the instruction set
}

// A Watcher is told, every so often, how much work a search has done since it was
// last told. It may [Abort] the search.
type Watcher interface{ Watch(r *Run, work int) }

// WorkBetweenLooks at the context is in the units of [Run.Worked].
const WorkBetweenLooks = 2048

type abort struct{ err error }

// Abort ends the search under way with an error.
func Abort(err error) { panic(abort{err}) }

// Do runs a search, and returns the error that aborted it, if any.
func (r *Run) Do(ctx context.Context, search func()) (err error) {
	defer func() {
		r.count()
		r.ctx, r.watcher = nil, nil
		switch cause := recover().(type) {
		case nil:
		case abort:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	r.ctx, r.sinceLook, r.reserved = ctx, 0, 0
	r.inSlice++ // so that a slice holds only so many searches, however short
	r.grant()
	r.Worked(0)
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
// it aborts the search if its context has ended, and calls the watcher. Slices
// change neither of those moments, nor anything else that an engine can see.
func (r *Run) Worked(units int) {
	r.workLeft -= units
	if r.workLeft < 0 {
		r.interrupt()
	}
}

func (r *Run) interrupt() {
	r.count()
	if r.pace.Pause != nil && r.inSlice >= int64(r.pace.Slice) {
		next, err := r.pace.Pause(r.inSlice)
		r.pace.Slice, r.inSlice = next, 0
		if err != nil {
			Abort(err)
		}
	}
	work := r.sinceLook
	if work <= WorkBetweenLooks {
		r.grant()
		return
	}
	r.sinceLook = 0
	r.grant()
	if err := r.ctx.Err(); err != nil {
		Abort(err)
	}
	if r.watcher != nil {
		r.watcher.Watch(r, work)
	}
}

func (r *Run) count() {
	work := r.granted - r.workLeft
	r.total += int64(work)
	r.sinceLook, r.inSlice, r.granted = r.sinceLook+work, r.inSlice+int64(work), r.workLeft
}

func (r *Run) grant() {
	r.granted = WorkBetweenLooks - r.sinceLook
	if r.pace.Pause != nil {
		r.granted = int(min(int64(r.granted), int64(r.pace.Slice)-r.inSlice-1))
	}
	r.workLeft = r.granted
}

// Work returns that of all the searches that have ended.
func (r *Run) Work() int64 { return r.total }

// SetPace is for the searches from now on. It returns the work since the last pause.
func (r *Run) SetPace(pace Pace) (worked int64) {
	worked, r.pace, r.inSlice = r.inSlice, pace, 0
	return worked
}

// IsPaced reports whether searches are cut into slices.
func (r *Run) IsPaced() bool { return r.pace.Pause != nil }

// MayNeedVectors reports whether an engine may be chosen that is slow without vector instructions.
// In lockstep, a processor that has none chooses as the others do.
func (r *Run) MayNeedVectors() bool { return r.Instructions != kernel.PureGo || r.pace.Lockstep }
