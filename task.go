package sapper

import (
	"context"
	"errors"
	"runtime"

	"github.com/sapper/sapper/internal/run"
)

// ErrMapChanged ends a search in a [Task] if the map, or the cost layer, was edited between two slices.
var ErrMapChanged = errors.New("the map or the cost layer changed while the search was paused")

var errBusy = errors.New("the Finder is in the middle of a task; finish that, or drop it")

// A Task spreads a Finder's searches over frames, a slice at a time. The answers are those that
// the same calls give at once.
//
// Slices are counted in work and not in time, so the same task always ends in the same slice, unless
// it meets the memory limit. From its first slice until it ends, the Finder serves nothing else.
//
// [Task.Drop] frees the Finder at once. The garbage collector does so too, once neither the program
// nor the job refers to the task. The job then runs only its deferred calls, as in [runtime.Goexit].
// Like any cleanup, those run beside the program, and not in turns with it.
type Task struct {
	// Lockstep, if it is set before the first slice, makes the work the same on every kind of
	// processor too. It changes nothing on those that run the vector kernels. On the others it
	// slows one case several times: a break price in four directions, where all cells cost the same.
	Lockstep bool

	state *taskState
}

// A taskState is all that a task's goroutine refers to. That leaves out the Task, or it could never be collected.
type taskState struct {
	finder *Finder
	job    func() error

	// The job's goroutine and its caller's take turns, so only one is ever running.
	resume    chan int // the work of the next slice, or 0 to stop; closed once the Task is collected
	paused    chan struct{}
	running   bool // it is the job's turn
	forgotten bool

	done     bool
	err      error
	panicked any
	work     int64
}

// NewTask returns a task that has not begun. The job calls any of the Finder's methods, such as
// [Finder.Shortest], [Finder.FieldTo] or [Finder.Repair], and keeps what they return.
func (f *Finder) NewTask(job func() error) *Task {
	return &Task{state: &taskState{finder: f, job: job}}
}

// Run goes on with the job until its searches have done so much more work, or a little over. A
// unit of work is about one cell or one tile of 64, and takes 20 to 300 ns. Once the job has
// returned, Run reports that it is done, with the job's error.
func (t *Task) Run(work int) (done bool, err error) {
	defer runtime.KeepAlive(t)
	s := t.state
	switch {
	case s != nil && s.done:
		return true, s.err
	case s == nil || s.job == nil || s.finder.searcher == nil:
		return true, errors.New("a task needs a job, and a Finder that was made by NewFinder")
	case s.running || s.resume == nil && s.finder.task.Load() != nil:
		return false, errBusy
	case work <= 0:
		return false, nil
	case s.resume == nil:
		s.resume, s.paused = make(chan int), make(chan struct{})
		s.finder.task.Store(s)
		runtime.AddCleanup(t, func(resume chan int) { close(resume) }, s.resume)
		go s.serve(t.Lockstep)
	}
	s.takeTurn(work)
	return s.done, s.err
}

// Drop ends the task, if it has not ended. Its search returns [context.Canceled], with the same
// outcome as if its context had ended, and the Finder is free again.
func (t *Task) Drop() {
	defer runtime.KeepAlive(t)
	switch s := t.state; {
	case s == nil || s.done:
	case s.resume == nil:
		s.done, s.err = true, context.Canceled
	default:
		for !s.done && !s.running {
			s.takeTurn(0)
		}
	}
}

// Work returns how much the task has done so far.
func (t *Task) Work() int64 {
	defer runtime.KeepAlive(t)
	if t.state == nil {
		return 0
	}
	return t.state.work
}

func (s *taskState) takeTurn(work int) {
	s.running = true
	s.resume <- work
	<-s.paused
	s.running = false
	if s.panicked != nil {
		panic(s.panicked)
	}
}

// serve is the job's goroutine. A coroutine from iter.Pull would switch faster, but ends the
// program if it is resumed on another locked thread, as a game engine's callbacks may be.
func (s *taskState) serve(lockstep bool) {
	f, err := s.finder, errors.New("the task's job did not return") // which stands if it panics
	defer func() {
		s.work += f.searcher.SetPace(run.Pace{})
		s.done, s.err, s.panicked = true, err, recover()
		f.task.Store(nil)
		if !s.forgotten {
			s.paused <- struct{}{}
		}
	}()
	f.searcher.SetPace(run.Pace{Pause: s.pause, Slice: <-s.resume, Lockstep: lockstep})
	err = s.job()
}

// pause is called from within a search whose slice is over. It returns the work of the next.
func (s *taskState) pause(worked int64) (int, error) {
	s.work += worked
	searcher := s.finder.searcher
	before := searcher.Now()
	s.paused <- struct{}{}
	work, isWanted := <-s.resume
	switch {
	case !isWanted:
		// It is nobody's turn, so the rest of the job would race with the program.
		s.forgotten = true
		searcher.ForgetTrial()
		runtime.Goexit()
	case work == 0:
		return 0, context.Canceled
	case searcher.Now() != before:
		return work, ErrMapChanged
	}
	return work, nil
}

// checkFree reports a call from outside a task that is under way.
func (f *Finder) checkFree() error {
	if s := f.task.Load(); s != nil && !s.running {
		return errBusy
	}
	return nil
}
