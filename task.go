package sapper

import (
	"context"
	"errors"

	"github.com/sapper/sapper/internal/run"
)

// ErrMapChanged ends a search in a [Task] if the map, or the cost layer, was edited between two slices.
var ErrMapChanged = errors.New("the map or the cost layer changed while the search was paused")

var errBusy = errors.New("the Finder is in the middle of a task; finish that, or drop it")

// A Task spreads a Finder's searches over frames, a slice at a time. The answers are those that
// the same calls give at once.
//
// Slices are counted in work and not in time, so the same task always ends in the same slice, unless
// it meets the memory limit. From its first slice until it ends, the Finder serves nothing else,
// and the task holds a goroutine. So either run a task to its end, or call [Task.Drop].
type Task struct {
	// Lockstep, if it is set before the first slice, makes the work the same on every kind of
	// processor too. It changes nothing on those that run the vector kernels. On the others it
	// slows one case several times: a break price in four directions, where all cells cost the same.
	Lockstep bool

	finder *Finder
	job    func() error

	// The job's goroutine and its caller's take turns, so only one is ever running.
	resume  chan int // the work of the next slice, or 0 to stop
	paused  chan struct{}
	running bool // it is the job's turn

	done     bool
	err      error
	panicked any
	work     int64
}

// NewTask returns a task that has not begun. The job calls any of the Finder's methods, such as
// [Finder.Shortest], [Finder.FieldTo] or [Finder.Repair], and keeps what they return.
func (f *Finder) NewTask(job func() error) *Task { return &Task{finder: f, job: job} }

// Run goes on with the job until its searches have done so much more work, or a little over. A
// unit of work is about one cell or one tile of 64, and takes 20 to 300 ns. Once the job has
// returned, Run reports that it is done, with the job's error.
func (t *Task) Run(work int) (done bool, err error) {
	switch {
	case t.done:
		return true, t.err
	case t.job == nil || t.finder.searcher == nil:
		return true, errors.New("a task needs a job, and a Finder that was made by NewFinder")
	case t.running || t.finder.task != nil && t.finder.task != t:
		return false, errBusy
	case work <= 0:
		return false, nil
	case t.resume == nil:
		t.resume, t.paused, t.finder.task = make(chan int), make(chan struct{}), t
		go t.serve()
	}
	t.takeTurn(work)
	return t.done, t.err
}

// Drop ends the task, if it has not ended. Its search returns [context.Canceled], with the same
// outcome as if its context had ended, and the Finder is free again.
func (t *Task) Drop() {
	if t.resume == nil && !t.done {
		t.done, t.err = true, context.Canceled
	}
	for !t.done && !t.running {
		t.takeTurn(0)
	}
}

// Work returns how much the task has done so far.
func (t *Task) Work() int64 { return t.work }

func (t *Task) takeTurn(work int) {
	t.running = true
	t.resume <- work
	<-t.paused
	if t.running = false; t.panicked != nil {
		panic(t.panicked)
	}
}

// serve is the job's goroutine. A coroutine from iter.Pull would switch faster, but ends the
// program if it is resumed on another locked thread, as a game engine's callbacks may be.
func (t *Task) serve() {
	searcher, err := t.finder.searcher, errors.New("the task's job did not return") // which stands if it panics
	defer func() {
		t.work += searcher.SetPace(run.Pace{})
		t.done, t.err, t.panicked, t.finder.task = true, err, recover(), nil
		t.paused <- struct{}{}
	}()
	searcher.SetPace(run.Pace{Pause: t.pause, Slice: <-t.resume, Lockstep: t.Lockstep})
	err = t.job()
}

// pause is called from within a search whose slice is over. It returns the work of the next.
func (t *Task) pause(worked int64) (int, error) {
	t.work += worked
	before := t.finder.searcher.Now()
	t.paused <- struct{}{}
	work := <-t.resume
	switch {
	case work == 0:
		return 0, context.Canceled
	case t.finder.searcher.Now() != before:
		return work, ErrMapChanged
	}
	return work, nil
}

// checkFree reports a call from outside a task that is under way.
func (f *Finder) checkFree() error {
	if f.task != nil && !f.task.running {
		return errBusy
	}
	return nil
}
