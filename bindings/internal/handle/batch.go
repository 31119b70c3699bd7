//go:build !wasm

package handle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/parallel"
)

// A batch is a [Batch] that has been checked, with the caller's arrays for its answers.
type batch struct {
	query         sapper.Query
	cheapest      bool
	starts, goals []Point
	budgets       []int64
	stacks        []stack

	lengths []float64
	spent   []int64
	routes  []sapper.Route // nil unless they are wanted
}

// A stack has one layer of a map for each problem.
type stack struct {
	layer     int64
	first     unsafe.Pointer
	cellBytes uintptr
	values    int64 // in all
}

func stackOf[T any](layer int64, list List[T]) stack {
	return stack{layer, unsafe.Pointer(list.Items), unsafe.Sizeof(*list.Items), list.Count}
}

// SearchMany answers a batch.
func SearchMany(call *Call, h Handle, given *Batch, lengths *float64, spent *int64, routes *List[Route]) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		if given == nil || given.Count < 0 || given.Count > 0 && (lengths == nil || spent == nil) {
			return errNull
		}
		b, err := f.batchOf(given)
		if err != nil {
			return err
		}
		count := int(given.Count)
		b.lengths, b.spent = arrayOf(lengths, count), arrayOf(spent, count)
		if routes != nil {
			b.routes, b.query.TotalsOnly = make([]sapper.Route, count), false
		}
		workers, err := f.workersFor(b, min(parallel.Workers(cmp.Or(int(given.Workers), 1)), count))
		if err != nil {
			return err
		}
		err = in.onWorkers(func(ctx context.Context) error {
			return parallel.For(ctx, len(workers), count, func(worker, i int) error {
				if err := workers[worker].solve(ctx, b, i); err != nil {
					return fmt.Errorf("problem %d: %w", given.FirstNumber+int64(i), err)
				}
				return nil
			})
		})
		if err != nil || routes == nil {
			return err
		}
		return giveRoutes(routes, b.query.Avoid, b.routes...)
	})
}

func (f *finder) batchOf(given *Batch) (*batch, error) {
	b := &batch{cheapest: given.Cheapest != 0, budgets: []int64{given.Terms.Budget}}
	var errStarts, errGoals, errBudgets, errTerms error
	b.starts, errStarts = forEachOrAll(&given.Starts, given.Count, "starts")
	b.goals, errGoals = forEachOrAll(&given.Goals, given.Count, "goals")
	if given.Budgets.Count != 0 {
		b.budgets, errBudgets = forEachOrAll(&given.Budgets, given.Count, "budgets")
	}
	b.query, errTerms = f.queryUnder(&given.Terms)
	b.query.TotalsOnly = true
	for _, s := range []stack{
		stackOf(KindsLayer, given.Kinds), stackOf(TerrainLayer, given.Terrain), stackOf(CostsLayer, given.Costs), stackOf(HeightsLayer, given.Heights),
	} {
		switch cells := int64(f.board.cells()); {
		case s.values == 0:
			continue
		case s.first == nil:
			return nil, errNull
		case s.values%cells != 0 || s.values/cells != given.Count:
			return nil, fmt.Errorf("%d values are not %d layers of %d cells", s.values, given.Count, cells)
		case s.layer == CostsLayer && f.costsFrom != f.board:
			return nil, errors.New("the finder has costs of its own, which would hide those of the batch")
		}
		b.stacks = append(b.stacks, s)
	}
	return b, cmp.Or(errStarts, errGoals, errBudgets, errTerms)
}

func forEachOrAll[T any](list *List[T], problems int64, noun string) ([]T, error) {
	if list.Count != 1 && list.Count != problems {
		return nil, fmt.Errorf("there are %d %s for %d problems", list.Count, noun, problems)
	}
	return list.slice()
}

// A batchWorker has a Finder and, if the problems have layers of their own, a map that it overwrites for each.
type batchWorker struct {
	finder *sapper.Finder
	board  *board
}

func (f *finder) workersFor(b *batch, count int) ([]batchWorker, error) {
	if count == 1 && len(b.stacks) == 0 {
		return []batchWorker{{f.Finder, f.board}}, nil // which is warm
	}
	workers := make([]batchWorker, count)
	for i := range workers {
		own, index := f.board, f.index
		if len(b.stacks) > 0 {
			own, index = &board{Map: f.board.Clone()}, nil
		}
		finder, err := sapper.NewFinder(own.Map, f.rules)
		if err == nil {
			err = finder.SetIndex(index)
		}
		if err != nil {
			return nil, err
		}
		finder.SetMemoryLimit(max(cmp.Or(f.memoryLimit, sapper.DefaultMemoryLimit)/int64(count), 1))
		workers[i] = batchWorker{finder, own}
	}
	return workers, nil
}

func (w *batchWorker) solve(ctx context.Context, b *batch, i int) error {
	for _, s := range b.stacks {
		values := unsafe.Add(s.first, uintptr(i*w.board.cells())*s.cellBytes)
		if err := w.board.setLayer(s.layer, selection{size: w.board.Bounds().Max, all: true, values: values}); err != nil {
			return err
		}
	}
	q, search := b.query, (*sapper.Finder).Shortest
	q.From, q.To = ith(b.starts, i).toGo(), ith(b.goals, i).toGo()
	if b.cheapest {
		search = (*sapper.Finder).Cheapest
	}
	route, err := search(w.finder, ctx, q, ith(b.budgets, i))
	if errors.Is(err, sapper.ErrNoRoute) {
		route, err = sapper.Route{Length: math.Inf(1), Goal: sapper.NoGoal}, nil
	}
	b.lengths[i], b.spent[i] = route.Length, route.Spent
	if b.routes != nil {
		b.routes[i] = route
	}
	return err
}
