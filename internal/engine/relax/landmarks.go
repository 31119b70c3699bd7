package relax

import (
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/index/landmark"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// WithLandmarks describes the engine for queries on a map whose index has landmarks. It searches
// from the goals alone, since their bounds are so near the truth that it then keeps close to the route.
// They are rounded, so a key may fall below an earlier one, which the search bears.
var WithLandmarks = &engine.Spec{
	Name:              "relax with landmarks",
	Handles:           Unpriced,
	Fits:              func(r *run.Run, p *engine.Problem) bool { return p.Index.Landmarks != nil && fits(r, p) },
	MissesSealedStart: true,
	New:               func() engine.Engine { return new(aimedSearches) },
}

type aimedSearches struct {
	narrow aimedSearch[uint32]
	wide   aimedSearch[uint64]
}

func (s *aimedSearches) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	return s.narrow.solve(r, p, answer) || s.wide.solve(r, p, answer)
}

type aimedSearch[L kernel.Lane] struct {
	Search[L]
	lengths Lengths[L]
}

// An aim bounds the units from a query's start to the cells on the edges of patches.
type aim struct {
	tables     *landmark.Tables // nil unless there are landmarks
	atStart    []kernel.Strip
	perQuantum float64
	quanta     kernel.Strip
}

func (s *aimedSearch[L]) solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	f := &s.lengths
	if !weigh[L](&f.Weights, p) {
		return false
	}
	s.prepareAimed(r, p, f)
	limit := f.Gauge.Covering(p.Limit())
	atStart, _ := s.seekStart(r, min(limit, f.Gauge.Reach))
	units := uint64(atStart - kernel.Origin[L]())
	if units > min(limit, f.Gauge.Reach) {
		return limit <= f.Gauge.Reach || s.fitted()
	}
	switch length := f.Gauge.Length(units); {
	case p.Limit().Less(length):
	case p.Steps:
		steps, _ := f.trace(answer.BeginWalk(p.From), position[L]{p.From, atStart})
		answer.AddWalk(p.World.Float(length), steps, false)
		p.World.StraightenShort(p.Features, steps)
	default:
		answer.Add(p.World.Float(length), 0, 0)
	}
	return true
}

// prepareAimed is prepare for a query's search from its goals, with landmarks.
func (s *Search[L]) prepareAimed(r *run.Run, p *engine.Problem, f *Lengths[L]) {
	s.prepare(r, p, f, true)
	tables := p.Index.Landmarks
	perQuantum := min(tables.Quantum()*f.Gauge.PerLength(), float64(kernel.Unreached[L]()>>16)) // the most quanta must fit a lane
	s.aim = aim{tables: tables, atStart: tables.StartValues(s.aim.atStart[:0], p.From), perQuantum: perQuantum}
	s.queue.reset(r, uint64(max(p.World.LeastCost()*f.Gauge.PerLength()/4, perQuantum))) // keys differ little, so buckets must be narrow
}

// boundBeside returns the least bound of the cells that a visit has lowered on one side of a patch,
// given the lengths that they had.
func (s *Search[L]) boundBeside(r *run.Run, p *patch[L], side int, old *[8]L) L {
	a, place := &s.aim, int(p.place)
	if side == int(geom.East) || side == int(geom.South) {
		place += int(s.field.placeSteps[side])
	}
	strips := a.tables.Row(place)
	if side <= int(geom.West) {
		strips = a.tables.Column(place)
	}
	kernel.GreatestExcess(r.Instructions, &a.quanta, strips, a.atStart)
	least := ^L(0)
	for i, length := range &p.Edges[side&3] {
		bound := length + L(int64(float64(a.quanta[i])*a.perQuantum))
		least = min(least, bound|L(bit.If(length < old[i])-1))
	}
	return least
}
