package sight

import (
	"fmt"
	"image"
	"math"

	"github.com/sapper/sapper/internal/hex"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A Smoother replaces walks with lines, and keeps its scratch memory between routes.
//
// From each waypoint it goes to about the furthest step that a line reaches for no more than the walks
// there. It finds that by doubling and then halving, so a route of n steps takes about n log n cells.
// That step lies past the corner that the route turns round, so a second pass pulls each waypoint back.
type Smoother struct {
	run   *run.Run
	world *model.World
	plain bool // only the floor matters, and it is of squares
	steps []model.Step
	sums  []float64 // by step, the cost of the walks up to it, each as a line
	kept  []int     // the steps that are waypoints
}

// onlyFloorMatters is the features that change neither where a line is clear nor what it costs.
const onlyFloorMatters = model.Diagonals | model.DiagonalFactor | model.Breaks | model.BreakLengths | model.Strengths |
	model.LargeBreaks | model.Jumps | model.LongJumps | model.FreeLinks | model.PricedLinks

// Smooth returns a route's waypoints, and by how much their length is less. The steps are in the map.
func (s *Smoother) Smooth(r *run.Run, w *model.World, steps []model.Step) (waypoints []model.Step, saved float64) {
	s.run, s.world, s.steps, s.plain = r, w, steps, w.Features(0).Within(onlyFloorMatters)
	defer func() { s.steps = nil }()
	saved = s.sumWalks()
	s.kept = run.Push(r, s.kept[:0], 0)
	for first := 0; first < len(steps)-1; {
		last := first + 1
		for steps[first+1].Action == model.Walk && last+1 < len(steps) && steps[last+1].Action == model.Walk {
			last++
		}
		saved += s.smoothWalks(first, last)
		first = last
	}
	waypoints = make([]model.Step, len(s.kept))
	for i, step := range s.kept {
		waypoints[i] = steps[step]
	}
	return waypoints, saved
}

// sumWalks checks each walk. It returns how much less they cost as lines, which is nothing unless a
// diagonal has a factor of its own.
func (s *Smoother) sumWalks() (saved float64) {
	w, steps := s.world, s.steps
	s.sums = run.Resize(s.run, s.sums[:0], len(steps))
	s.sums[0] = 0
	s.run.Worked(len(steps) / 4)
	for i := 1; i < len(steps); i++ {
		from, to := steps[i-1].At, steps[i].At
		if s.sums[i] = s.sums[i-1]; steps[i].Action != model.Walk {
			continue
		}
		if !w.MayWalk(from, to) {
			run.Abort(fmt.Errorf("the route has a walk from %d,%d to %d,%d, which the map and the rules do not allow", from.X, from.Y, to.X, to.Y))
		}
		cost := 1.0
		if !s.plain {
			if cost = w.CostAt(to); w.Rules.MeanCost && !w.LayerForbids(from) {
				cost = (cost + w.CostAt(from)) / 2
			}
		}
		if w.Layout == hex.None && from.X != to.X && from.Y != to.Y {
			saved, cost = saved+float64(cost*(w.Rules.Diagonal-math.Sqrt2)), cost*math.Sqrt2
		}
		s.sums[i] += float64(cost)
	}
	return saved
}

// smoothWalks keeps the waypoints after one step and up to another, and returns what they save.
// Between those are only walks, or else one move of any kind.
func (s *Smoother) smoothWalks(first, last int) (saved float64) {
	start := len(s.kept) - 1
	for at := first; at < last; {
		at = s.furthest(at, last)
		s.kept = run.Push(s.run, s.kept, at)
	}
	kept := s.kept[:start+1]
	for i := start + 1; i < len(s.kept); i++ {
		before, at := kept[len(kept)-1], s.kept[i]
		if i+1 < len(s.kept) {
			if at = s.pullBack(before, at, s.kept[i+1]); at == before {
				continue
			}
		}
		kept, saved = append(kept, at), saved+s.sums[at]-s.sums[before]-s.costOf(before, at, false)
	}
	s.kept = kept
	return saved
}

// furthest returns a step that a line from another may replace the walks to, such that it may not go one further.
func (s *Smoother) furthest(from, last int) int {
	reached, blocked := from+1, last+1
	for stride := 8; reached+1 < blocked; stride *= 2 {
		next := (reached + blocked) / 2
		if blocked > last {
			next = min(reached+stride, last)
		}
		if s.costOf(from, next, true) < math.Inf(1) {
			reached = next
		} else {
			blocked = next
		}
	}
	return reached
}

// pullBack returns the step to put in place of a waypoint between two others: an earlier one if the
// way by it is shorter, or the one before if there is no need of any.
func (s *Smoother) pullBack(before, at, after int) int {
	best, least := at, s.costOf(before, at, false)+s.costOf(at, after, false)
	if s.costOf(before, after, true) <= least*(1+rounding) {
		return before
	}
	for blocked := before; blocked+1 < best; {
		next := (blocked + best) / 2
		cost := s.costOf(next, after, true)
		if cost < least {
			cost += s.costOf(before, next, true)
		}
		if cost < least*(1-rounding) {
			best, least = next, cost
		} else {
			blocked = next
		}
	}
	return best
}

// rounding is the share by which two sums of the same costs may differ.
const rounding = 1e-12

// costOf returns that of the line between two steps, or of the move if they are neighbours. If it is
// asked to check, it is infinite unless the line is clear, and no dearer than the walks.
func (s *Smoother) costOf(first, last int, check bool) float64 {
	walked, from, to := s.sums[last]-s.sums[first], s.steps[first].At, s.steps[last].At
	if last == first+1 {
		return walked
	}
	if s.plain && !check {
		return distance(hex.None, from, to)
	}
	s.run.Worked(1 + (last-first)/16)
	if line := s.lineBetween(from, to); line.Clear && line.Cost <= walked+rounding*s.sums[last] {
		return min(line.Cost, walked)
	}
	return math.Inf(1)
}

func (s *Smoother) lineBetween(from, to image.Point) Line {
	if s.plain {
		return Line{Clear: isClearOnSquares(s.world, from, to), Cost: distance(hex.None, from, to)}
	}
	return Follow(s.world, from, to)
}
