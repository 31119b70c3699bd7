// Package parallel shares numbered jobs among goroutines, for packages that take no dependency.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns how many goroutines to use if so many were asked for, where 0 or less means one
// for each core.
func Workers(asked int) int {
	const most = 1024 // each may hold scratch memory
	if asked > 0 {
		return min(asked, most)
	}
	return runtime.GOMAXPROCS(0)
}

// For calls job with each number below count, and with that of the worker that it runs on. It stops
// at the first error, or when the context ends, and returns once no job is running.
func For(ctx context.Context, workers, count int, job func(worker, i int) error) error {
	var (
		next    atomic.Int64
		failure atomic.Pointer[error]
		group   sync.WaitGroup
	)
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < count && failure.Load() == nil; i = int(next.Add(1)) - 1 {
			err := ctx.Err()
			if err == nil {
				err = job(worker, i)
			}
			if err != nil {
				failure.CompareAndSwap(nil, new(err))
			}
		}
	}
	for worker := 1; worker < min(workers, count); worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	if group.Wait(); failure.Load() != nil {
		return *failure.Load()
	}
	return nil
}
