package handle

import (
	"cmp"
	"context"
	"fmt"

	"github.com/sapper/sapper"
)

// A Progress says how far a task has come and, once it is done, what it has found.
type Progress struct {
	Done, Work int64
	Routes     List[Route]
	Field      Handle
}

// A task is a [sapper.Task] of one call. Its finder's lock guards it too.
type task struct {
	finder *finder
	target *field // that it writes, if any
	job    func() error
	give   func(*Progress) error // what the job has found
	begun  *sapper.Task          // nil until the first slice, since the finder may be made again before that
}

func (*task) noun() string { return "task" }

func (t *task) register(h *Handle) {
	t.finder.task.Store(t)
	*h = newHandle(t)
}

// TaskSearch makes a task of [Search].
func TaskSearch(call *Call, h Handle, query *Query, taskHandle *Handle) Status {
	return onFinder(call, h, func(_ *invocation, f *finder) error {
		q, err := f.questionOf(query)
		if err = cmp.Or(err, need(taskHandle)); err != nil {
			return err
		}
		var routes []sapper.Route
		t := &task{finder: f, give: func(p *Progress) error { return giveRoutes(&p.Routes, routes...) }}
		t.job = func() (err error) {
			routes, err = f.answer(context.Background(), &q)
			return err
		}
		t.register(taskHandle)
		return nil
	})
}

// TaskField makes a task of [FieldSearch].
func TaskField(call *Call, h Handle, q *FieldQuery, reuse Handle, taskHandle *Handle) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		target, o, err := f.prepareField(in, q, reuse)
		if err = cmp.Or(err, need(taskHandle)); err != nil {
			return err
		}
		t := &task{finder: f, target: target, job: func() error { return f.fill(context.Background(), target, o) }}
		t.give = func(p *Progress) error {
			p.Field = target.named(reuse)
			return nil
		}
		t.register(taskHandle)
		return nil
	})
}

// TaskRepair makes a task of [FieldRepair].
func TaskRepair(call *Call, h, fieldHandle Handle, taskHandle *Handle) Status {
	return onFinder(call, h, func(_ *invocation, f *finder) error {
		target, err := lookUp[*field](fieldHandle)
		if err = cmp.Or(err, need(taskHandle)); err != nil {
			return err
		}
		t := &task{finder: f, target: target, job: func() error { return f.repair(context.Background(), target) }}
		t.give = func(p *Progress) error {
			p.Field = fieldHandle
			return nil
		}
		t.register(taskHandle)
		return nil
	})
}

// TaskRun runs one slice.
func TaskRun(call *Call, h Handle, work int64, progress *Progress) Status {
	return serve(call, func(in *invocation) error {
		t, err := lookUp[*task](h)
		if err = cmp.Or(err, need(progress)); err != nil {
			return err
		}
		progress.Done, progress.Field = 0, 0
		progress.Routes.set(nil, 0)
		if work < 1 {
			return fmt.Errorf("a slice's work must be at least 1, not %d", work)
		}
		if err := t.claim(in); err != nil {
			return err
		}
		done, err := t.run(int(work))
		if t.begun != nil {
			progress.Work = t.begun.Work()
		}
		if !done {
			return err
		}
		progress.Done = 1
		t.finder.task.Store(nil)
		if err != nil {
			return err
		}
		return t.give(progress)
	})
}

func (t *task) claim(in *invocation) error {
	f := t.finder
	if err := in.claim(f, writing); err != nil {
		return err
	}
	if f.task.Load() != t {
		return errTaskEnded
	}
	if err := f.claim(in); err != nil || t.target == nil {
		return err
	}
	return in.claim(t.target, writing)
}

func (t *task) run(work int) (done bool, err error) {
	switch {
	case t.begun == nil:
		if err := t.finder.catchUp(); err != nil {
			return true, err
		}
		t.begun = t.finder.NewTask(t.job)
	case t.finder.lacksCosts():
		t.begun.Drop()
		return true, sapper.ErrMapChanged
	}
	return t.begun.Run(work)
}

// drop ends a task whose handle is released. It waits for any slice that is under way, which calls no hook.
func (t *task) drop() {
	if t.finder.task.Load() != t {
		return
	}
	t.finder.lock.Lock()
	defer t.finder.lock.Unlock()
	if t.target != nil {
		t.target.lock.Lock()
		defer t.target.lock.Unlock()
	}
	if t.begun != nil {
		t.begun.Drop()
	}
	t.finder.task.CompareAndSwap(t, nil)
}
