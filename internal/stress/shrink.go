package stress

import (
	"context"
	"image"
	"time"

	"github.com/sapper/sapper/internal/judge"
)

const (
	// shrinkTime bounds the shrinking of a failure that only large inputs cause.
	shrinkTime = 15 * time.Second
	// leastShrinkRuns are made even after that, or a slow starter would get hardly any.
	leastShrinkRuns = 20
)

// shrink applies edits for as long as one leaves a valid input that fails in the
// same way.
func (s *session) shrink(ctx context.Context, failure Trial) (Trial, error) {
	// Each step towards a smaller hang would otherwise cost a whole timeout.
	timeout := s.Timeout
	if failure.Verdict == Hung {
		timeout = min(timeout, max(4*s.quickest, timeout/20))
	}
	smallest, deadline, leastTried := failure, time.Now().Add(shrinkTime), len(s.tried)+leastShrinkRuns
	mayGoOn := func() bool {
		return time.Now().Before(deadline) || failure.Verdict != Hung && len(s.tried) < leastTried
	}
	chain := []Trial{failure}
	for shrunk := true; shrunk; {
		shrunk = false
		edits := editsOf(smallest.Input)
		for i := 0; i < len(edits) && mayGoOn(); i++ {
			in := edits[i]()
			if !in.Valid(ctx) || s.tried[digestOf(in)] {
				continue
			}
			trial, err := s.try(ctx, in, timeout)
			if err != nil {
				return Trial{}, err
			}
			if trial.Verdict == failure.Verdict && trial.ExtraText() == failure.ExtraText() {
				smallest, shrunk, edits = trial, true, editsOf(in)
				chain = append(chain, trial)
				i-- // The same edit may work again.
			}
		}
	}
	if failure.Verdict == Hung {
		return s.confirmHang(ctx, chain)
	}
	return smallest, nil
}

// confirmHang returns a late input of the chain that outlasts the full timeout,
// as the first one did. The last ones may be merely slow.
func (s *session) confirmHang(ctx context.Context, chain []Trial) (Trial, error) {
	for back := 1; back < len(chain); back *= 2 {
		again, err := s.try(ctx, chain[len(chain)-back].Input, s.Timeout)
		if err != nil || again.Verdict == Hung {
			return again, err
		}
	}
	return chain[0], nil
}

// An edit makes an input smaller or plainer.
type edit func() *judge.Input

// editsOf returns the boldest edits first.
func editsOf(in *judge.Input) []edit {
	if !in.Problem.HasGrid() {
		return lineEdits(in)
	}
	p, size := in.Problem, in.Size()
	edits := []edit{func() *judge.Input { return cleared(in, 0, cells(in)) }}
	// A barrier often goes only together with the charge that passes it.
	budgets := []int64{in.Budget}
	if lower := in.Budget - p.Price(); p.Budgets.Min <= lower && lower < in.Budget {
		budgets = append(budgets, lower)
	}
	for _, n := range halvings(max(size.X, size.Y) - 1) {
		for at := 0; at+n <= max(size.X, size.Y); at += max(n/2, 1) {
			for _, cut := range []image.Point{{0, n}, {n, 0}, {n, n}} {
				if size.X-cut.X < 1 || size.Y-cut.Y < 1 || cut.X > 0 && at+n > size.X || cut.Y > 0 && at+n > size.Y {
					continue
				}
				for _, budget := range budgets {
					edits = append(edits, func() *judge.Input { return without(in, at, cut, budget) })
				}
			}
		}
	}
	if in.Budget > p.Budgets.Min {
		for _, n := range halvings(int(in.Budget - p.Budgets.Min)) {
			edits = append(edits, func() *judge.Input { return p.Draw(size, in.Budget-int64(n), in.IsWall) })
		}
	}
	for _, n := range halvings(cells(in) / 2) {
		for at := 0; at < cells(in) && n*smallCells >= cells(in); at += n {
			edits = append(edits, func() *judge.Input { return cleared(in, at, n) })
		}
	}
	return edits
}

func lineEdits(in *judge.Input) (edits []edit) {
	add := func(from, to int64) {
		edits = append(edits, func() *judge.Input { return &judge.Input{Problem: in.Problem, From: from, To: to} })
	}
	add(in.From/2, in.To/2)
	for _, n := range halvings(int(max(in.From, in.To))) {
		less := int64(n)
		add(in.From-less, in.To)
		add(in.From, in.To-less)
		add(in.From-less, in.To-less)
	}
	return edits
}

// halvings returns n, then each power of two below it, down to 1.
func halvings(n int) (sizes []int) {
	if n > 0 {
		sizes = append(sizes, n)
	}
	for power := 1 << 30; power > 0; power /= 2 {
		if power < n {
			sizes = append(sizes, power)
		}
	}
	return sizes
}

// without leaves out cut.X columns and cut.Y rows, from the same index on.
func without(in *judge.Input, at int, cut image.Point, budget int64) *judge.Input {
	return in.Problem.Draw(in.Size().Sub(cut), budget, func(p image.Point) bool {
		if p.X >= at {
			p.X += cut.X
		}
		if p.Y >= at {
			p.Y += cut.Y
		}
		return in.IsWall(p)
	})
}

// cleared turns n cells to floor, in reading order.
func cleared(in *judge.Input, at, n int) *judge.Input {
	return in.Problem.Draw(in.Size(), in.Budget, func(p image.Point) bool {
		i := p.Y*in.Size().X + p.X
		return (i < at || i >= at+n) && in.IsWall(p)
	})
}
