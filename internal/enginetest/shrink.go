package enginetest

import (
	"fmt"
	"image"
	"iter"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// A Check compares what a rig answers with what the oracle does.
type Check func(*Rig, Problem) error

// run turns a panic into an error, so that it too is shrunk.
func (c Check) run(r *Rig, p Problem) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return c(r, p)
}

// Verify ends the test, with the smallest problem that still fails, unless the
// check passes. The rig must hold the problem's grid and rules.
func Verify(t *testing.T, c Check, r *Rig, p Problem) {
	t.Helper()
	err := c.run(r, p)
	if err == nil {
		return
	}
	if c.run(r.renew(p), p) == nil {
		t.Fatalf("a used solver fails where a new one does not: %v\n%v", err, p)
	}
	deadline := time.Now().Add(5 * time.Second)
	for shrunk := true; shrunk && time.Now().Before(deadline); {
		shrunk = false
		for q := range p.simpler() {
			if !q.isValid() {
				continue
			}
			if failure := c.run(r.renew(q), q); failure != nil {
				p, err, shrunk = q, failure, true
			}
			if shrunk || time.Now().After(deadline) {
				break
			}
		}
	}
	t.Fatalf("%v\n%v", err, p)
}

// isValid is false if making the problem simpler has made its rules clash, as by
// cutting a column out from between two fences on hexagons.
func (p Problem) isValid() (valid bool) {
	defer func() { valid = recover() == nil }() // as a map does that cannot take its shape, or a fence
	Must(sapper.NewFinder(p.Grid.ToMap(), p.Rules))
	return true
}

// simpler yields problems that are a little smaller or plainer than p.
func (p Problem) simpler() iter.Seq[Problem] {
	return func(yield func(Problem) bool) {
		for _, q := range p.plainer() {
			if q.String() != p.String() && !yield(q) {
				return
			}
		}
		for n := 64; n > 0; n /= 2 {
			for x := 0; x < max(p.Grid.Size.X, p.Grid.Size.Y); x += n {
				for axis := range 2 {
					if q, ok := p.withoutLines(axis, x, n); ok && !yield(q) {
						return
					}
				}
			}
		}
		for i, c := range p.Grid.Cells {
			if c == Floor {
				continue
			}
			q := p
			q.Grid = p.Grid.Clone()
			if q.Grid.Cells[i] = Floor; !yield(q) {
				return
			}
		}
	}
}

// plainer returns the problem with each of its features turned off in turn.
func (p Problem) plainer() []Problem {
	var all []Problem
	for _, change := range []func(*Problem){
		func(q *Problem) { q.Trial = nil },
		func(q *Problem) { q.Query.OrTo = nil },
		func(q *Problem) { q.Query.MaxLength = 0 },
		func(q *Problem) { q.Rules.Terrain = nil },
		func(q *Problem) { q.Rules.Moves, q.Query.Facing = sapper.Four, sapper.AnySide },
		func(q *Problem) { q.Rules.BreakPrice = 0 },
		func(q *Problem) { q.Rules.JumpPrice, q.Rules.JumpSpan = 0, 0 },
		func(q *Problem) { q.Query.GoalRadius, q.Query.InSight = 0, false },
		func(q *Problem) { q.Query.InSight = false },
		func(q *Problem) { q.Query.Avoid = nil },
		func(q *Problem) { q.OrFrom = nil },
		func(q *Problem) { q.HeadStarts = nil },
		func(q *Problem) { q.Rules.BreakLength = 0 },
		func(q *Problem) { q.Rules.Diagonal = 0 },
		func(q *Problem) { q.Rules.Costs = nil },
		func(q *Problem) { q.Rules.MeanCost = false },
		func(q *Problem) { q.Grid = q.Grid.Clone(); q.Grid.Fences = nil },
		func(q *Problem) { q.Grid = q.Grid.Clone(); q.Grid.Links = q.Grid.Links[:len(q.Grid.Links)/2] },
		func(q *Problem) { q.Grid = q.Grid.Clone(); q.Grid.Links = q.Grid.Links[(len(q.Grid.Links)+1)/2:] },
		func(q *Problem) { q.Rules.TurnLength = 0 },
		func(q *Problem) { q.Query.Facing = sapper.AnySide },
		func(q *Problem) { q.Rules.ClimbLength, q.Rules.DropLength = 0, 0 },
		func(q *Problem) { q.Rules.MaxClimb, q.Rules.MaxDrop = 0, 0 },
		func(q *Problem) { q.Rules.Tobler, q.Rules.RunScale = false, 0 },
		func(q *Problem) { q.Rules.Steps = nil },
		func(q *Problem) { q.Rules.CellWidth, q.Rules.CellHeight = 0, 0 },
		func(q *Problem) { q.Rules.Vertical = 0 },
		func(q *Problem) { q.Grid = q.Grid.Clone(); q.Grid.Heights = nil },
		func(q *Problem) { q.Grid = q.Grid.Clone(); q.Grid.Shape.Wrap = sapper.NoWrap },
		func(q *Problem) { q.Grid = q.Grid.Clone(); q.Grid.Shape.Depth = 0 },
		func(q *Problem) { q.Budget /= 2 },
	} {
		q := p
		change(&q)
		all = append(all, q)
	}
	return all
}

// withoutLines cuts out n columns or, along axis 1, rows, unless the problem names a point in them.
func (p Problem) withoutLines(axis, first, n int) (Problem, bool) {
	along := func(at *image.Point) *int { return [2]*int{&at.X, &at.Y}[axis] }
	cut := func(at image.Point) bool { return *along(&at) >= first && *along(&at) < first+n }
	named, size := append(textbook.Goals(p.Query), p.Query.From), p.Grid.Size
	for _, e := range p.Trial {
		named = append(named, e.At)
	}
	if first+n > *along(&size) || slices.ContainsFunc(named, cut) {
		return p, false
	}
	*along(&size) -= n
	return p.moved(size, func(at image.Point) image.Point {
		if cut(at) {
			*along(&at) = -1
		} else if *along(&at) > first {
			*along(&at) -= n
		}
		return at
	}), true
}
