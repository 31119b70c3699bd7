// Package dial is A* with a bucket queue (Dial, 1969). It serves four directions
// when nothing can be spent: terrain, whole numbers in a cost layer, several goals, and
// fields. Every cost must be at most 255 of the world's units. Those are tenths if a cost
// is 2.5, which is then 25.
//
// There is a bucket for each value of length plus estimate, and the buckets are
// emptied in rising order. The estimate is consistent, so a cell in the lowest
// bucket has its least length, and a goal is the nearest once the buckets below its
// own are empty. The cells of one bucket may be expanded in any order, so they are
// taken in batches, in which no branch depends on what a single cell finds. There is
// no closed set: a cell that improved is in the queue twice, and its second turn lowers nothing.
//
// What is stored for a cell is its mark: the least length on reaching it, before
// its own cost is paid. Every move out of a cell then offers its four neighbours
// the same number, and one search serves both ways. From the start, a cell's length
// is its mark plus its cost. Backward from the goals, it is its mark alone.
package dial

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine.
var Spec = &engine.Spec{
	Name:     "dial",
	Handles:  model.Costs | model.CostLayer | model.SeveralGoals | model.LengthLimit,
	Fits:     fits,
	New:      func() engine.Engine { return new(search) },
	NewField: func() engine.Field { return new(field) },
}

const (
	mostCost    = math.MaxUint8
	bucketCount = 512 // a ring of them will do, since a move raises a key by at most twice mostCost
	batchSize   = 64
)

// fits checks that a cost fits in a byte, the length of a route through every cell in
// 31 bits, and a coordinate in 16 bits.
func fits(_ *run.Run, p *engine.Problem) bool {
	g, dearest := p.World.Grid, p.World.LongestStraightMove().AtMost(mostCost+1)
	return dearest <= mostCost && uint64(len(g.Floor))*tileCells*dearest < math.MaxInt32 && max(g.Width, g.Height) < math.MaxUint16-2*border
}

// A node is a cell in the queue. From the bottom, it holds the cell's slot in the
// field, its x and its y, so that one addition makes a move in all three.
type node uint64

const (
	perX   node = 1 << 32
	perY   node = 1 << 48
	border      = 8 // added to x and y, to keep them positive
)

func (n node) slot() uint32 { return uint32(n) }

func (n node) point() image.Point { return image.Pt(int(uint16(n/perX))-border, int(n/perY)-border) }

type search struct {
	own      field // the marks of a query
	plan     engine.Plan
	buckets  [bucketCount][]node
	improved [8 * batchSize]node // twice the most, so that a mask can stand in for a bounds check
}

func (s *search) Fill(r *run.Run, p *engine.Problem, into engine.Field) { s.run(r, p, into.(*field)) }

func (s *search) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	if goal, found := s.run(r, p, &s.own); found {
		answer.AddFromField(p, &s.own, goal)
	}
	return true
}

// run returns the nearest goal.
func (s *search) run(r *run.Run, p *engine.Problem, f *field) (goal image.Point, found bool) {
	s.plan.Make(r, p)
	f.reset(r, p)
	for i := range s.buckets {
		s.buckets[i] = s.buckets[i][:0]
	}
	// The estimate is the Manhattan distance at the least cost, or 0 for a field.
	goals, perCell := s.plan.Goals, uint32(p.World.ShortestMove().AtMost(mostCost))*uint32(bit.If(p.Extent == engine.OneQuery))
	tooLong, waiting, key := rootMark+f.limit+1, 0, uint32(unreached)
	improved := s.improved[:0]
	for roots := s.plan.Roots; ; {
		for ; len(roots) > 0 && len(improved) < cap(improved); roots = roots[1:] {
			// No move leads into a goal that is not floor, so none is followed back from it.
			if root := f.addRoot(r, roots[0]); !f.backward || p.World.Grid.IsFloor(roots[0]) {
				improved = append(improved, root)
			}
		}
		for _, n := range improved {
			if !f.pages[n.slot()/tileCells].linked {
				f.link(r, n.slot()/tileCells)
			}
			dx, dy := goals.Apart(n.point())
			bound := f.leaving(n.slot()) + perCell*uint32(dx+dy)
			if bound >= tooLong {
				continue
			}
			if dx+dy == 0 && s.plan.StopsAt(p.World.CellOf(n.point())) {
				goal, found, tooLong = n.point(), true, bound
			}
			bucket := &s.buckets[bound%bucketCount]
			*bucket, waiting, key = run.Push(r, *bucket, n), waiting+1, min(key, bound)
		}
		if improved = improved[:0]; len(roots) > 0 {
			continue
		}
		for waiting > 0 && len(s.buckets[key%bucketCount]) == 0 {
			key++
		}
		if waiting == 0 || key >= tooLong {
			return goal, found
		}
		// The latest go first, so that among ties the search runs on to the goal.
		bucket := &s.buckets[key%bucketCount]
		batch := (*bucket)[max(len(*bucket)-batchSize, 0):]
		*bucket, waiting = (*bucket)[:len(*bucket)-len(batch)], waiting-len(batch)
		improved = s.expand(f, batch)
		r.Worked(len(batch))
	}
}

// expand lowers the marks beside a batch of cells, and returns the cells whose marks
// fell. A cell that is not floor has the mark 0, which nothing lowers.
func (s *search) expand(f *field, batch []node) []node {
	marks, count := f.marks, 0
	for _, here := range batch {
		length, page, edges := f.leaving(here.slot()), &f.pages[here.slot()/tileCells], &onEdge[here%tileCells]
		relax := func(next node) {
			mark := marks[next.slot()]
			s.improved[count&(len(s.improved)-1)], marks[next.slot()] = next, min(mark, length)
			count += bit.If(length < mark)
		}
		relax(here + (perX + 1) + page.over[model.East]&edges[model.East])
		relax(here - (perX + 1) + page.over[model.West]&edges[model.West])
		relax(here + (perY + 8) + page.over[model.South]&edges[model.South])
		relax(here - (perY + 8) + page.over[model.North]&edges[model.North])
	}
	return s.improved[:count]
}
