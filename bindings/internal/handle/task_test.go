package handle

import (
	"runtime"
	"sync"
	"testing"
	"unsafe"
)

var eight = walkingIn(8)

func fieldTask(t *testing.T, f Handle) (task Handle) {
	t.Helper()
	want(t, OK, TaskField(nil, f, &FieldQuery{Ends: listOf(Point{}), Terms: noLimit}, 0, &task))
	t.Cleanup(func() { Release(task) })
	return task
}

func TestATaskHoldsItsFinderUntilItEnds(t *testing.T) {
	_, f := openGround(t, 100, eight)
	var progress Progress
	var routes List[Route]
	var move Move
	task, slices := fieldTask(t, f), 0
	for ; progress.Done == 0; slices++ {
		want(t, Busy, Search(nil, f, queryTo(1, 1), &routes))
		want(t, OK, TaskRun(nil, task, 100, &progress))
	}
	want(t, OK, FieldNext(nil, progress.Field, &Point{5, 5}, 0, &move))
	if slices < 10 || progress.Work < 1000 || move.To != (Point{4, 4}) {
		t.Errorf("got %+v after %d slices and %d units of work", move, slices, progress.Work)
	}
	want(t, OK, Search(nil, f, queryTo(1, 1), &routes))
	want(t, Invalid, TaskRun(nil, task, 100, &progress))
}

func TestAnEditEndsATask(t *testing.T) {
	for _, layer := range []int64{KindsLayer, CostsLayer} {
		m, f := openGround(t, 100, eight)
		var progress Progress
		task, cell, wall, cost := fieldTask(t, f), listOf(Point{3, 3}), uint8(1), 2.0
		want(t, OK, TaskRun(nil, task, 100, &progress))
		want(t, OK, MapSet(nil, m, layer, &cell, map[int64]unsafe.Pointer{KindsLayer: unsafe.Pointer(&wall), CostsLayer: unsafe.Pointer(&cost)}[layer]))
		want(t, MapChanged, TaskRun(nil, task, 100, &progress))
		if progress.Done == 0 {
			t.Error("the task goes on")
		}
		want(t, OK, Search(nil, f, queryTo(1, 1), new(List[Route])))
	}
}

func TestReleasingATaskEndsItsGoroutines(t *testing.T) {
	_, f := openGround(t, 200, eight)
	before := runtime.NumGoroutine()
	for range 50 {
		task := fieldTask(t, f)
		want(t, OK, TaskRun(nil, task, 10, new(Progress)))
		var other sync.WaitGroup
		other.Go(func() { TaskRun(nil, task, 500, new(Progress)) })
		Release(task)
		other.Wait()
	}
	if after := runtime.NumGoroutine(); after > before+10 {
		t.Errorf("%d goroutines have become %d", before, after)
	}
}
