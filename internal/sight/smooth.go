package sight

import (
	"fmt"
	"image"
	"math"

	"github.com/sapper/sapper/internal/geom"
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
	sums  []float64 // by step, the cost of its stretch's walks up to it, each as a line
	kept  []int     // the steps that are waypoints
}

// onlyFloorMatters is the features that change neither where a line is clear nor what it costs.
const onlyFloorMatters = model.Diagonals | model.DiagonalFactor | model.Breaks | model.BreakLengths | model.Strengths |
	model.LargeBreaks | model.Jumps | model.LongJumps | model.FreeLinks | model.PricedLinks

// Smooth returns a route's waypoints, and by how much their length is less. The steps are in the map.
func (s *Smoother) Smooth(r *run.Run, w *model.World, steps []model.Step) (waypoints []model.Step, saved float64) {
	s.run, s.world, s.steps, s.plain = r, w, steps, w.Features(0).Within(onlyFloorMatters)
	defer func() { s.steps = nil }()
	s.sums, s.kept = run.Resize(r, s.sums[:0], len(steps)), run.Push(r, s.kept[:0], 0)
	for first := 0; first < len(steps)-1; {
		last, lessAsLines := s.sumWalks(first)
		saved += lessAsLines + s.smoothWalks(first, last)
		first = last
	}
	waypoints = make([]model.Step, len(s.kept))
	for i, step := range s.kept {
		waypoints[i] = steps[step]
	}
	return waypoints, saved
}

// widestRange is how many times dearer than another a walk in one stretch may be. Beyond that the
// rounding of the dear walks would hide what a line does to the cheap ones.
const widestRange = 1 << 20

// sumWalks finds the stretch that begins at a step: a run of walks, or else one move of any kind. It
// also returns how much less the walks cost as lines, which is nothing unless a diagonal has a factor
// of its own.
func (s *Smoother) sumWalks(first int) (last int, saved float64) {
	least, most := math.Inf(1), 0.0
	s.sums[first], s.sums[first+1] = 0, 0
	for last = first; last+1 < len(s.steps) && s.steps[last+1].Action == model.Walk; last++ {
		from, to := s.steps[last].At, s.steps[last+1].At
		cost := s.costOfWalk(from, to)
		if s.world.FloorOf(from.Y) != s.world.FloorOf(to.Y) {
			break
		}
		if cost > 0 {
			least, most = min(least, cost), max(most, cost)
		}
		if most > widestRange*least {
			break
		}
		if s.world.Rules.IsOblong() {
			cost *= distance(s.world, from, to)
		} else if s.world.Layout == geom.Squares && from.X != to.X && from.Y != to.Y {
			saved, cost = saved+float64(cost*(s.world.Rules.Diagonal-math.Sqrt2)), cost*math.Sqrt2
		}
		s.sums[last+1] = s.sums[last] + float64(cost)
		if last%4 == 0 {
			s.run.Worked(1)
		}
	}
	return max(last, first+1), saved
}

// costOfWalk checks a walk, and returns its cost for each unit of distance.
func (s *Smoother) costOfWalk(from, to image.Point) float64 {
	w := s.world
	switch move, legal := w.StepBetween(from, to); {
	case !legal || move.Action != model.Walk:
		_, areNeighbours := w.DirectionBetween(from, to)
		if dx, dy := geom.Apart(from, to); max(dx, dy) > 1 && !areNeighbours {
			run.Abort(fmt.Errorf("the route leaves out the cells between %d,%d and %d,%d; smoothing needs every step, and not corners or waypoints", from.X, from.Y, to.X, to.Y))
		}
		run.Abort(fmt.Errorf("the route has a walk from %d,%d to %d,%d, which the map and the rules do not allow", from.X, from.Y, to.X, to.Y))
	case s.plain:
	case w.Rules.MeanCost && !w.LayerForbids(from):
		return (w.CostAt(from) + w.CostAt(to)) / 2
	default:
		return w.CostAt(to)
	}
	return 1
}

// smoothWalks keeps the waypoints of a stretch, but for its first step, and returns what they save.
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
			at = s.pullBack(before, at, s.kept[i+1])
			if at == before {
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
		return geom.Squares.Distance(from, to)
	}
	s.run.Worked(1 + (last-first)/16)
	if line := s.lineBetween(from, to); line.Clear && line.Cost <= walked+rounding*s.sums[last] {
		return min(line.Cost, walked)
	}
	return math.Inf(1)
}

func (s *Smoother) lineBetween(from, to image.Point) Line {
	if s.plain {
		return Line{Clear: s.world.StandsOnFloor(to) && isClearOnSquares(s.world, from, to), Cost: geom.Squares.Distance(from, to)}
	}
	return Follow(s.world, from, to)
}
