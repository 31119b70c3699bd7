package handle

import (
	"cmp"
	"context"
	"fmt"

	"github.com/sapper/sapper"
)

// A task is a [sapper.Task] of one call. Its finder's lock guards it too.
type task struct {
	finder *finder
	target *field // that it writes, if any
	*sapper.Task
	give func(*Progress) error // what the job has found
}

func (*task) noun() string { return "task" }

func (t *task) register(job func() error, h *Handle) {
	t.Task = t.finder.NewTask(job)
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
		t := &task{finder: f, give: func(p *Progress) error { return giveRoutes(&p.Routes, q.query.Avoid, routes...) }}
		t.register(func() (err error) {
			routes, err = f.answer(context.Background(), &q)
			return err
		}, taskHandle)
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
		t := &task{finder: f, target: target}
		t.give = func(p *Progress) error {
			p.Field = target.named(reuse)
			return nil
		}
		t.register(func() error { return f.fill(context.Background(), target, o) }, taskHandle)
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
		t := &task{finder: f, target: target}
		t.give = func(p *Progress) error {
			p.Field = fieldHandle
			return nil
		}
		t.register(func() error { return f.Repair(context.Background(), &target.Field) }, taskHandle)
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
		done, err := t.Run(int(work))
		progress.Work = t.Work()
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
	t.Drop()
	t.finder.task.CompareAndSwap(t, nil)
}
