package sapper

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/parallel"
)

// A Matrix holds the totals of the routes from each of some starts to each of some goals.
type Matrix struct {
	// Length[i][j] is that from the ith start to the jth goal. With no route it is +Inf, and Spent[i][j] is 0.
	Length [][]float64
	Spent  [][]int64
}

// MatrixOptions vary a matrix. The zero value asks for Shortest routes of any length, on all cores.
type MatrixOptions struct {
	// Cheapest, MaxLength and Avoid are as in [FieldOptions].
	Cheapest  bool
	MaxLength float64
	Avoid     []image.Point
	// Workers is how many goroutines search, and 0 means one for each core. In a [Task] there is one.
	Workers int
	// Progress, unless it is nil, is told the share of the rows that are done, from 0 to 1. The calls
	// come one at a time, from any of the workers.
	Progress func(share float64)
}

// Matrix finds the totals from each start to each goal, with one field for each start. Give it the same
// points twice for all their pairs.
//
// The workers share the Finder's memory limit. If a share is too small it goes on with fewer.
func (f *Finder) Matrix(ctx context.Context, starts, goals []image.Point, budget int64, opts MatrixOptions) (Matrix, error) {
	request := engine.Request{OrFrom: starts, Goals: goals, Avoid: opts.Avoid, MaxLength: opts.MaxLength, Budget: budget}
	if err := cmp.Or(f.checkFree(), f.check(ctx, &request)); err != nil {
		return Matrix{}, err
	}
	const bytesPerPair = 16
	if int64(len(starts))*int64(len(goals)) > f.searcher.MemoryLimit()/bytesPerPair {
		return Matrix{}, fmt.Errorf("%w: a matrix of %d×%d takes %d bytes for each pair", ErrMemoryLimit, len(starts), len(goals), bytesPerPair)
	}
	job := matrixJob{starts: starts, goals: goals, budget: budget, opts: opts}
	job.Matrix = Matrix{make([][]float64, len(starts)), make([][]int64, len(starts))}
	workers := min(parallel.Workers(opts.Workers), len(starts))
	for ; workers > 1 && f.task == nil; workers /= 2 {
		finders := make([]*Finder, workers)
		for i := range finders {
			finders[i] = &Finder{m: f.m, searcher: f.searcher.Sibling(f.searcher.MemoryLimit() / int64(workers))}
		}
		if err := job.fill(ctx, finders); !errors.Is(err, ErrMemoryLimit) {
			return job.result(err)
		}
	}
	return job.result(job.fill(ctx, []*Finder{f}))
}

type matrixJob struct {
	Matrix        // in which a row is nil until it is done
	starts, goals []image.Point
	budget        int64
	opts          MatrixOptions

	reporting sync.Mutex
	rowsDone  int
}

func (job *matrixJob) result(err error) (Matrix, error) {
	if err != nil {
		return Matrix{}, err
	}
	return job.Matrix, nil
}

// fill does the rows that are left, with a worker for each Finder.
func (job *matrixJob) fill(ctx context.Context, finders []*Finder) error {
	fields := make([]Field, len(finders))
	return parallel.For(ctx, len(finders), len(job.starts), func(worker, row int) error {
		if job.Length[row] != nil {
			return nil
		}
		opts := FieldOptions{Cheapest: job.opts.Cheapest, MaxLength: job.opts.MaxLength, Avoid: &job.opts.Avoid, FullBudgetOnly: true, Reuse: &fields[worker]}
		field, err := finders[worker].FieldFrom(ctx, job.starts[row], job.budget, opts)
		if err != nil {
			return err
		}
		return job.copyRow(row, field)
	})
}

func (job *matrixJob) copyRow(row int, field *Field) error {
	lengths, spent := make([]float64, len(job.goals)), make([]int64, len(job.goals))
	for i, goal := range job.goals {
		totals, err := field.Totals(goal, job.budget)
		if errors.Is(err, ErrNoRoute) {
			totals.Length = math.Inf(1)
		} else if err != nil {
			return err
		}
		lengths[i], spent[i] = totals.Length, totals.Spent
	}
	job.reporting.Lock()
	defer job.reporting.Unlock()
	job.Length[row], job.Spent[row] = lengths, spent
	if job.rowsDone++; job.opts.Progress != nil {
		job.opts.Progress(float64(job.rowsDone) / float64(len(job.starts)))
	}
	return nil
}
