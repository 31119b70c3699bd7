package search_test

import (
	"context"
	"errors"
	"image"
	"math"
	"reflect"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

// sliced makes a call in slices, and returns the work that had been done after each.
func sliced(ctx context.Context, c call, f *enginetest.Finder, p enginetest.Problem, work int) (answer any, done []int64) {
	task := f.NewTask(func() (err error) {
		answer, err = c(ctx, f, p)
		return err
	})
	task.Lockstep = true
	for over := false; !over; done = append(done, task.Work()) {
		over = enginetest.Must(task.Run(work))
	}
	return answer, done
}

// Lockstep games need a task to end in the same slice on every machine, whatever its Finder did before.
func TestSlicesChangeNeitherTheAnswerNorTheWork(t *testing.T) {
	eachSampleRules(t, func(t *testing.T, rules sapper.Rules) {
		const slice, mostOver = 100, 600
		p := enginetest.LongWayRound(64, rules, 3)
		used := enginetest.NewRig(p)
		for name, call := range calls {
			fresh := enginetest.NewRig(p).Finders[0]
			want := enginetest.Must(call(t.Context(), used.Finders[0], p))
			_, whole := sliced(t.Context(), call, fresh, p, math.MaxInt)
			var first []int64
			for _, f := range used.Finders {
				got, done := sliced(t.Context(), call, f, p, slice)
				if first == nil {
					first = done
				}
				if !reflect.DeepEqual(got, want) || done[len(done)-1] != whole[0] || !reflect.DeepEqual(done, first) {
					t.Errorf("%s in %v: got %v after %v, want %v after %v, and %d in all", name, f.Instructions, got, done, want, first, whole[0])
				}
			}
			for i, before := range append([]int64{0}, first[:len(first)-1]...) {
				if work := first[i] - before; work > slice+mostOver || work < slice && i < len(first)-1 {
					t.Errorf("%s: slice %d takes %d units of work", name, i, work)
				}
			}
		}
	})
}

func TestTaskLeavesTheFinderUsable(t *testing.T) {
	eachSampleRules(t, func(t *testing.T, rules sapper.Rules) {
		p, corner := enginetest.LongWayRound(32, rules, 3), image.Pt(0, 31)
		r := enginetest.NewRig(p)
		f := r.Finders[len(r.Finders)-1]
		for name, call := range calls {
			want := enginetest.Must(call(t.Context(), f, p))
			for wantErr, interrupt := range map[error]func(*sapper.Task){
				context.Canceled: (*sapper.Task).Drop,
				sapper.ErrMapChanged: func(*sapper.Task) {
					enginetest.Must(0, errors.Join(r.Map.Set(corner, enginetest.Wall), r.Map.Set(corner, p.Grid.At(corner))))
				},
			} {
				task := f.NewTask(func() error { _, err := call(t.Context(), f, p); return err })
				enginetest.Must(task.Run(1))
				interrupt(task)
				if done, err := task.Run(math.MaxInt); !done || !errors.Is(err, wantErr) {
					t.Errorf("%s: got %t, %v, want %v", name, done, err, wantErr)
				}
				if got, err := call(t.Context(), f, p); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%s after %v: got %v, %v, want %v", name, wantErr, got, err, want)
				}
			}
		}
	})
}
