package sapper

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/parallel"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search"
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
	// Facing is the way that the unit faces at each start.
	Facing Side
	// Workers is how many goroutines search, and 0 means one for each core. In a [Task] there is one.
	Workers int
	// Progress, unless it is nil, is told the share of the rows that are done, from 0 to 1. The calls
	// come one at a time, from any of the workers.
	Progress func(share float64)
}

// Matrix finds the totals from each start to each goal. Give it the same points twice for all their pairs.
// It answers a few by queries, and the rest by queries or by a field for each start, whichever is then seen to be faster.
//
// The workers share the Finder's memory limit. If a share is too small it goes on with fewer.
func (f *Finder) Matrix(ctx context.Context, starts, goals []image.Point, budget int64, opts MatrixOptions) (Matrix, error) {
	request := engine.Request{OrFrom: starts, Goals: goals, Avoid: opts.Avoid, MaxLength: opts.MaxLength, Budget: budget}
	if opts.Cheapest {
		request.Question = engine.Cheapest
	}
	if err := cmp.Or(f.checkFree(), f.check(ctx, &request, opts.Facing)); err != nil {
		return Matrix{}, err
	}
	const bytesPerPair = 16
	if int64(len(starts))*int64(len(goals)) > f.searcher.MemoryLimit()/bytesPerPair {
		return Matrix{}, fmt.Errorf("a matrix of %d×%d takes %d bytes for each pair: %w",
			len(starts), len(goals), bytesPerPair, run.PastLimit(f.searcher.MemoryLimit(), advice.SearchLimit))
	}
	own := &search.Worker{Searcher: f.searcher}
	matrix, err := own.NewMatrix(ctx, &request)
	if err != nil {
		return Matrix{}, err
	}
	job := matrixJob{matrix: matrix, progress: opts.Progress, done: make([]bool, len(starts))}
	count := min(parallel.Workers(opts.Workers), len(starts))
	for ; count > 1 && f.task.Load() == nil && matrix.IsWorthSharing(f.searcher); count /= 2 {
		workers := make([]*search.Worker, count)
		for i := range workers {
			workers[i] = &search.Worker{Searcher: f.searcher.Sibling(f.searcher.MemoryLimit() / int64(count))}
		}
		if err := job.fill(ctx, workers); !errors.Is(err, ErrMemoryLimit) {
			return job.result(err)
		}
	}
	return job.result(job.fill(ctx, []*search.Worker{own}))
}

type matrixJob struct {
	matrix   *search.Matrix
	progress func(share float64)
	done     []bool // by row

	reporting sync.Mutex
	rowsDone  int
}

func (job *matrixJob) result(err error) (Matrix, error) {
	if err != nil {
		return Matrix{}, err
	}
	return Matrix{job.matrix.Length, job.matrix.Spent}, nil
}

// fill does the rows that are left.
func (job *matrixJob) fill(ctx context.Context, workers []*search.Worker) error {
	return parallel.For(ctx, len(workers), len(job.done), func(worker, row int) error {
		if job.done[row] {
			return nil
		}
		if err := workers[worker].FillRow(ctx, job.matrix, row); err != nil {
			return err
		}
		job.reporting.Lock()
		defer job.reporting.Unlock()
		job.done[row], job.rowsDone = true, job.rowsDone+1
		if job.progress != nil {
			job.progress(float64(job.rowsDone) / float64(len(job.done)))
		}
		return nil
	})
}
