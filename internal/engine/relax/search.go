package relax

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A Search is the scratch memory and the state of the algorithm, in one direction.
type Search[L kernel.Lane] struct {
	kernel    kernel.Relax[L]
	queue     agenda
	parked    []int32 // the patches whose keys were past the limit when their turns came
	moves     []model.Move
	sheets    sheetWriter[L]
	problem   *engine.Problem
	field     *Lengths[L]
	breakable []uint64    // a bitmap of the walls that may be entered
	start     image.Point // of a query that is searched backward; otherwise far outside the map
	meeting   *meeting[L] // nil unless another search comes from the other end
	other     *Lengths[L] // of that one
	aim       aim
}

// workPerVisit is in the units of Run.Worked.
const workPerVisit = 8

// prepare begins a search with no roots and no estimate. It overwrites the lengths, but not their weights.
func (s *Search[L]) prepare(r *run.Run, p *engine.Problem, f *Lengths[L], backward bool) {
	s.attach(r, p, f, backward)
	f.reset(r, p, backward)
	s.sheets.begin(r, p, f)
}

// attach is the part of prepare that leaves the lengths alone.
func (s *Search[L]) attach(r *run.Run, p *engine.Problem, f *Lengths[L], backward bool) {
	if s.problem == nil { // a Search keeps to one layout
		placeEdgeCells(&s.kernel, p.World.Layout)
	}
	s.problem, s.field, s.parked, s.start, s.meeting = p, f, s.parked[:0], image.Pt(-1<<28, -1<<28), nil
	if backward && p.Extent == engine.OneQuery {
		s.start = p.From
	}
	s.kernel.Diagonals, s.kernel.DistanceCount = p.Features&(model.Diagonals|model.Hexagons) != 0, 0
	s.breakable, s.kernel.Seen, s.aim.tables = p.World.Grid.Wall, [8]L{}, nil
	s.moves = run.Grow(r, s.moves[:0], p.World.MostMoves(backward))
	s.emptyQueue(r)
}

// emptyQueue makes the buckets about as wide as a move, which is little beside a patch. Where
// the estimate is poor, or there is none, keys differ more, and wider ones will do.
func (s *Search[L]) emptyQueue(r *run.Run) {
	width := s.field.Gauge.Units(s.problem.World.LeastCost(), 0)
	if s.problem.Features.Has(model.Costs) || s.problem.Extent != engine.OneQuery {
		width *= 8
	}
	s.queue.reset(r, width)
}

// plant queues the roots: the goals of a backward search, and otherwise the starts.
func (s *Search[L]) plant(r *run.Run) {
	roots, first := s.problem.Goals, 0
	if !s.field.backward {
		s.plantRoot(r, s.problem.From, 0)
		roots, first = s.problem.OrFrom, 1
	}
	for i, root := range roots {
		r.Worked(1)
		s.plantRoot(r, root, first+i)
	}
}

func (s *Search[L]) plantRoot(r *run.Run, at image.Point, i int) {
	f, length := s.field, kernel.Origin[L]()
	if f.handicapped {
		length += L(f.Gauge.Units(s.problem.Handicaps[i], 0))
	}
	p := s.lower(r, at, length)
	if p == nil || s.problem.Extent == engine.OneQuery {
		return
	}
	if p.roots == 0 {
		p.roots, _ = f.sheets.take(r)
		*f.sheets.all[p.roots] = f.patches.all[0].Lengths
	}
	f.sheets.all[p.roots][p.cellOf(at)] = length
}

// notQueued is greater than any key.
const notQueued = math.MaxUint64

// next takes a patch from the queue, and returns nil if none is left whose key is below the
// limit, in units. It parks the others.
func (s *Search[L]) next(r *run.Run, limit uint64) *patch[L] {
	for id := s.queue.pop(r); id >= 0; id = s.queue.pop(r) {
		switch p := s.field.patches.all[id]; {
		case p.key == notQueued: // it was queued again, with a lower key
		case p.key < limit:
			return p
		default:
			s.parked = run.Push(r, s.parked, id)
		}
	}
	return nil
}

// seekStart runs a backward search, which has been prepared, until it has the least length of a query's
// start or no route is within the limit. It returns that length, and the number of visits.
func (s *Search[L]) seekStart(r *run.Run, limit uint64) (atStart L, visits int) {
	s.estimateBy(s.distanceFrom(s.start), kernel.Distance[L]{})
	s.plant(r)
	atStart, horizon := kernel.Unreached[L](), limit+1
	for next := s.next(r, horizon); next != nil; next = s.next(r, horizon) {
		visits++
		if s.visit(r, next); next.holds(s.start) {
			atStart = min(atStart, next.Lengths[next.cellOf(s.start)])
			horizon = min(horizon, uint64(atStart-kernel.Origin[L]()))
		}
	}
	return atStart, visits
}

// unpark is for a search that goes on to a higher limit.
func (s *Search[L]) unpark(r *run.Run) {
	s.next(r, 0)
	s.emptyQueue(r)
	for _, id := range s.parked {
		if key := s.field.patches.all[id].key; key != notQueued {
			s.queue.push(r, key, id)
		}
	}
	s.parked = s.parked[:0]
}

// fitted reports whether a search that has stopped has given every cell that it can reach a length
// within the gauge's reach.
func (s *Search[L]) fitted() bool {
	for _, id := range s.parked {
		if s.field.patches.all[id].key != notQueued {
			return false
		}
	}
	return s.kernel.Most() <= s.field.Gauge.Reach
}

func (s *Search[L]) visit(r *run.Run, p *patch[L]) {
	f, k := s.field, &s.kernel
	r.Worked(workPerVisit)
	if s.queue.lastKey, p.key = p.key, notQueued; !p.loaded {
		s.load(r, p)
	}
	if p.leaping == 0 {
		k.Visit(r.Instructions, &p.Patch)
		p.Seeds = 0
	} else {
		s.visitLeaping(r, p)
	}
	for sides := uint8(k.Lowered) & p.sides; sides != 0; sides &= sides - 1 {
		side := bits.TrailingZeros8(sides) & 3
		place := p.place + f.placeSteps[side]
		next := f.patchAt[place]
		if next == 0 {
			heading := &geom.Headings[side]
			next = f.add(r, int(place), p.x+int32(pitch*heading.X), p.y+int32(pitch*heading.Y))
		}
		neighbour, bound := f.patches.all[next], k.Bounds[side]
		if s.aim.tables != nil {
			bound = max(bound, s.boundBeside(r, p, side, &neighbour.Edges[side^1]))
		}
		neighbour.Edges[side^1] = p.Edges[side]
		s.enqueue(r, next, neighbour, bound)
	}
	if s.meeting != nil && s.other.patchAt[p.place] != 0 {
		s.meeting.compare(p.place)
	}
}

func (s *Search[L]) enqueue(r *run.Run, id int32, p *patch[L], bound L) {
	if key := uint64(bound - kernel.Origin[L]()); key < p.key {
		p.key = key
		s.queue.push(r, key, id)
	}
}

// lower gives a cell a length, if that is less than it has. It then returns the cell's owner.
func (s *Search[L]) lower(r *run.Run, at image.Point, length L) *patch[L] {
	f := s.field
	place := f.placeOf(at)
	id := f.patchAt[place]
	if id == 0 {
		id = f.add(r, place, int32(at.X/pitch*pitch), int32(at.Y/pitch*pitch))
	}
	p := f.patches.all[id]
	cell := p.cellOf(at)
	if length >= p.Lengths[cell] {
		return nil
	}
	p.Lengths[cell], p.Seeds = length, p.Seeds|1<<cell
	s.enqueue(r, id, p, length+s.estimateAt(at))
	if s.meeting != nil {
		s.meeting.offer(at, length+s.other.ownerOf(at).Lengths[cell], p.place)
	}
	return p
}
