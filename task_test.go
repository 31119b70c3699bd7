package sapper_test

import (
	"context"
	"errors"
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestAPausedTaskHoldsItsFinderAndItsField(t *testing.T) {
	p, ctx := enginetest.LongWayRound(64, sapper.Rules{}, 0), t.Context()
	m, goals := p.Grid.ToMap(), []image.Point{p.Query.To}
	f, other := finderOf(m, p.Rules), finderOf(m, p.Rules)
	opts := sapper.FieldOptions{Reuse: enginetest.Must(f.FieldTo(ctx, goals, 0, sapper.FieldOptions{}))}
	task := f.NewTask(func() error { return errOf(f.FieldTo(ctx, goals, 0, opts)) })
	if done, err := task.Run(1); done || err != nil {
		t.Fatalf("got %t, %v", done, err)
	}
	for _, err := range []error{
		errOf(f.Shortest(ctx, p.Query, 0)), errOf(f.FieldTo(ctx, goals, 0, sapper.FieldOptions{})), f.SetIndex(nil),
		errOf(f.Matrix(ctx, goals, goals, 0, sapper.MatrixOptions{})), errOf(f.NewTask(func() error { return nil }).Run(1)),
		errOf(other.FieldTo(ctx, goals, 0, opts)),
	} {
		wantRefusal(t, err, "in the middle of a task")
	}
	wantRefusal(t, errOf(opts.Reuse.Totals(p.Query.From, 0)), "no finished search")

	if done, err := task.Run(math.MaxInt); !done || err != nil {
		t.Fatalf("got %t, %v", done, err)
	}
	if got, want := enginetest.Must(opts.Reuse.Totals(p.Query.From, 0)), shortest(f, p.Query, 0); got.Length != want.Length {
		t.Errorf("got %v, want %v", got.Length, want.Length)
	}
}

func TestATaskThatNeverBegins(t *testing.T) {
	f := finderOf(mapOf(".."), sapper.Rules{})
	task := f.NewTask(func() error { return errors.New("the job ran") })
	if done, err := task.Run(0); done || err != nil {
		t.Errorf("with no work: got %t, %v", done, err)
	}
	task.Drop()
	if done, err := task.Run(1); !done || !errors.Is(err, context.Canceled) {
		t.Errorf("once dropped: got %t, %v", done, err)
	}
	wantRefusal(t, errOf(f.NewTask(nil).Run(1)), "needs a job")
	wantRefusal(t, errOf(new(sapper.Task).Run(1)), "needs a job")
}

func TestAJobsPanicReachesItsCaller(t *testing.T) {
	f := finderOf(mapOf(".."), sapper.Rules{})
	task := f.NewTask(func() error { panic("the job's own") })
	defer func() {
		wantRefusal(t, errOf(task.Run(1)), "did not return")
		if got := recover(); got != "the job's own" || shortest(f, sapper.Query{To: image.Pt(1, 0)}, 0).Length != 1 {
			t.Errorf("got %v", got)
		}
	}()
	t.Error(task.Run(1))
}

func TestATasksJobMaySetTheIndex(t *testing.T) {
	m := mapOf("..")
	f, index := finderOf(m, sapper.Rules{}), enginetest.Must(sapper.NewIndex(t.Context(), m, sapper.Rules{}, sapper.IndexOptions{}))
	if _, err := f.NewTask(func() error { return f.SetIndex(index) }).Run(1); err != nil || !f.IndexIsUsable() {
		t.Errorf("got %v", err)
	}
}

func TestAForgottenTaskFreesItsGoroutineAndItsFinder(t *testing.T) {
	p := enginetest.LongWayRound(64, sapper.Rules{}, 0)
	f, ended := finderOf(p.Grid.ToMap(), p.Rules), make(chan struct{})
	done, err := f.NewTask(func() error {
		defer close(ended)
		err := errOf(f.Shortest(context.Background(), p.Query, 0))
		t.Error("the job went on after its task was collected")
		return err
	}).Run(1)
	if done || err != nil {
		t.Fatalf("got %t, %v", done, err)
	}
	want := shortest(finderOf(p.Grid.ToMap(), p.Rules), p.Query, 0)
	got, err := f.Shortest(t.Context(), p.Query, 0)
	for ; err != nil; got, err = f.Shortest(t.Context(), p.Query, 0) {
		wantRefusal(t, err, "in the middle of a task")
		runtime.GC()
	}
	<-ended
	if got.Length != want.Length {
		t.Errorf("got %v, want %v", got.Length, want.Length)
	}
}
