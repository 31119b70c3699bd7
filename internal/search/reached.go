package search

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// The engines say on which cell a route ends. This file finds the goal, or the start, that the cell stands for.

// A goalPick finds the goal that a route has reached. Of those that its last cell serves, that has the least
// handicap, then lies nearest, and then comes first.
type goalPick struct {
	goalRange
	at image.Point

	// The best so far.
	index    int // or model.NoGoal
	handicap float64
	gap      int64
}

func pickAt(within goalRange, at image.Point) goalPick {
	return goalPick{goalRange: within, at: at, index: model.NoGoal, handicap: math.Inf(1)}
}

// show shows it a goal. They may come in any order.
func (k *goalPick) show(index int, goal image.Point, handicap float64) {
	if goal != k.at && k.reach == 0 || handicap > k.handicap {
		return
	}
	gap := k.CrowFlies(k.at, goal)
	isBetter := handicap < k.handicap || gap < k.gap || gap == k.gap && index < k.index
	if isBetter && k.serves(k.at, goal) {
		k.index, k.handicap, k.gap = index, handicap, gap
	}
}

// nameGoals says which of a query's goals each route has reached, if it has its steps.
func (s *Searcher) nameGoals(w *model.World, request *engine.Request, answer *engine.Answer) {
	for i := range answer.Routes {
		route := &answer.Routes[i]
		if len(route.Steps) == 0 {
			route.Goal = model.NoGoal
			continue
		}
		end := route.Steps[len(route.Steps)-1].At
		route.Goal = slices.Index(request.Goals, end)
		if route.Goal >= 0 {
			continue
		}
		s.run.Worked(len(request.Goals) / 16)
		pick := pickAt(rangeOf(w, request), end)
		for index, goal := range request.Goals {
			pick.show(index, goal, 0)
		}
		route.Goal = pick.index
	}
}

// An endTable lists a field's ends by band of cells in reading order, so that a route need not look through thousands to find its own.
type endTable struct {
	last    []int32 // by band, 1 more than the index of an end, or 0
	earlier []int32 // by end, the same for the one before it in its band
	shift   int     // from a cell's number to its band
}

// endsPerBand trades the time to clear the table against that to look through a band.
const endsPerBand = 2

func (t *endTable) bytes() int64 { return run.Bytes(t.last) + run.Bytes(t.earlier) }

func (t *endTable) fill(r *run.Run, request *engine.Request, shape *geom.Topology) {
	count := request.RootCount()
	t.shift = bits.Len(uint(shape.Cells()/count) * endsPerBand)
	t.last, t.earlier = run.Resize(r, t.last, shape.Cells()>>t.shift+1), run.Resize(r, t.earlier, count)
	clear(t.last)
	r.Worked(count / 32)
	for i := range count {
		band := shape.CellOf(request.Root(i)) >> t.shift
		t.earlier[i], t.last[band] = t.last[band], int32(i+1)
	}
}

// EndAt returns the index of the end that a route has reached on a cell. It is given the field's request, which has several.
func (f *Field) EndAt(request *engine.Request, at image.Point) int {
	t, pick := &f.ends, pickAt(blindRangeOf(&f.topology, request), at)
	if request.InSight {
		pick.seenIn = f.outlook.open()
		defer f.outlook.lock.Unlock()
	}
	first, last := pick.CellOf(at), pick.CellOf(at)
	switch {
	case pick.reach == 0:
	case pick.Wrap&geom.WrapY != 0:
		first, last = 0, pick.Cells()-1
	default:
		first, last = max(at.Y-pick.reach, 0)*pick.Width, min(at.Y+pick.reach+1, pick.Height)*pick.Width-1
	}
	for _, link := range t.last[first>>t.shift : last>>t.shift+1] {
		for ; link != 0; link = t.earlier[link-1] {
			i := int(link - 1)
			pick.show(i, request.Root(i), request.HandicapAsGiven(i))
		}
	}
	return pick.index
}
