package labels

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/queue"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// An order is the queue of labels, by their bounds and then by what they have spent. Where the cheapest route is
// wanted, it goes in rounds: one for each amount spent.
type order struct {
	estimate
	calendar  queue.Calendar
	perUnit   float64 // buckets
	perAmount float64 // buckets for what is spent; 0 in rounds

	inRounds bool
	amount   uint32     // of the round under way
	later    queue.Ties // the labels of later rounds
	waiting  []int32    // by their number in that queue
}

// bucketsPerMove trades the time of passing over empty buckets against that of expanding a label too soon.
// Lengths are mostly whole moves apart, so the buckets between serve to sort tied labels by what they have spent.
const bucketsPerMove = 16

func (o *order) reset(r *run.Run, p *engine.Problem, keeping engine.Keeping) {
	o.estimate.reset(p)
	charge, _ := p.World.Prices(p.Features, p.Budget)
	o.perUnit, o.perAmount = bucketsPerMove/usualMove(p), 1/float64(max(charge, 1))
	o.inRounds, o.amount = charge > 0 && (keeping == engine.KeepCheapest || p.Question == engine.Cheapest), 0
	if o.inRounds {
		o.later.Reset(r)
		o.waiting, o.perAmount = run.Resize(r, o.waiting[:0], 1), 0
	}
	o.calendar.Reset(r, 0, 1)
}

// usualMove returns the units of a straight one on open ground. If that is nearly free, it goes by a few cells on the map's diagonal.
func usualMove(p *engine.Problem) float64 {
	const samples, cheapestShare = 4, 1.0 / 4
	w := p.World
	cost, sampled := w.LeastTerrainCost*w.Outliers.Rest, math.Inf(1)
	for i := 0; p.Features.Has(model.Costs) && i < samples; i++ {
		if c := w.CostAt(w.Bounds().Max.Mul(2*i + 1).Div(2 * samples)); c > 0 {
			sampled = min(sampled, c)
		}
	}
	if sampled < math.Inf(1) {
		cost = max(cost, cheapestShare*sampled)
	}
	if cost == 0 {
		cost = 1
	}
	return cost * min(w.Rules.CellWidth, w.Rules.CellHeight) * w.Scale.UnitsInOne()
}

// bucketOf returns the first in which a label with some bound may be.
func (o *order) bucketOf(bound float64) uint64 {
	const last = 1 << 62
	if bucket := bound * o.perUnit; bucket < last {
		return uint64(int64(bucket))
	}
	return last
}

// push is told whether the label has beaten one that was expanded. Such repeats leave in their exact order, which keeps them few.
func (o *order) push(r *run.Run, id int32, bound float64, spent uint32, isRepeat bool) {
	key := o.bucketOf(bound) + uint64(min(int64(float64(spent)*o.perAmount), bucketsPerMove-1))
	switch key := max(key, o.calendar.Current()); {
	case o.inRounds && spent != o.amount:
		o.later.Push(r, queue.Entry{High: uint64(spent), ID: int32(len(o.waiting))})
		o.waiting = run.Push(r, o.waiting, id)
	case isRepeat:
		o.calendar.PushInOrder(r, key, math.Float64bits(bound), id)
	default:
		o.calendar.Push(r, key, id)
	}
}

// pop returns the next label, or -1.
func (o *order) pop(r *run.Run, f *store) int32 {
	id := o.calendar.Pop(r)
	for id < 0 && o.inRounds && !o.later.Empty() {
		o.beginRound(r, f)
		id = o.calendar.Pop(r)
	}
	return id
}

func (o *order) beginRound(r *run.Run, f *store) {
	o.calendar.Reset(r, 0, 1)
	o.amount = uint32(o.later.Least().High)
	for !o.later.Empty() && o.later.Least().High == uint64(o.amount) {
		r.Worked(1)
		id := o.waiting[o.later.Pop().ID]
		if l := f.labels.At(id); l.state != beaten {
			o.push(r, id, o.bound(l.at(), l.units, l.spent), l.spent, false)
		}
	}
}

// An estimate is that of [shortcut.OpenGround], in float64s. It allows only for the jumps that a route can still pay for.
type estimate struct {
	shortcut.OpenGround
	shortcut.Rates[float64] // 0 for no estimate
	topology                *geom.Topology
	layout                  geom.Layout
	goals                   geom.Box
	fromExits               float64 // to the goals
	isSimple                bool    // it is on squares, with no bypass, no fold and no extras

	budget        float64
	jumpsLeave    float64 // the least share of the way
	gainPerAmount float64 // the most that jumps can take off the way, for what they spend
}

func (e *estimate) reset(p *engine.Problem) {
	*e = estimate{}
	if p.Extent != engine.OneQuery {
		return
	}
	w := p.World
	e.OpenGround, e.topology, e.layout, e.goals = p.OpenGround(), &w.Topology, w.BoxLayout(), w.BoxOf(p.Goals...)
	var moves [4]float64
	for slant, move := range w.MovesAt(w.LeastTerrainCost) {
		moves[slant] = float64(w.Scale.Units(move) * e.Factor)
	}
	e.Rates = shortcut.NumericRates(w, &e.OpenGround, moves)
	e.isSimple = e.layout == geom.Squares && !e.HasBypasses && !e.Folds.Any() && !e.HasExtras
	e.fromExits = e.between(e.Exits, e.goals)
	if e.LongestJump > 1 {
		const margin = 8 * length.StepRounding // for the rounding of the quotients
		e.budget, e.jumpsLeave = float64(p.Budget), (1-margin)/float64(e.LongestJump)
		e.gainPerAmount = (1 + margin) * max(moves[model.Across], moves[model.Down]) * float64(e.LongestJump-1) / float64(w.Rules.JumpPrice)
	}
}

// bound returns a label's length plus the estimate from there.
func (e *estimate) bound(at image.Point, units float64, spent uint32) float64 {
	if e.PerLonger == 0 {
		return units
	}
	return units + e.from(at, spent)
}

func (e *estimate) from(at image.Point, spent uint32) float64 {
	way := e.wayFrom(at)
	if e.gainPerAmount > 0 {
		least := way * e.jumpsLeave
		way -= float64(e.gainPerAmount * (e.budget - float64(spent)))
		if way < least {
			return least
		}
	}
	return way
}

// wayFrom returns the length from a cell to the goals over open ground, with no jump.
func (e *estimate) wayFrom(at image.Point) float64 {
	if e.isSimple {
		dx := max(e.goals.First.X-at.X, at.X-e.goals.Last.X, 0)
		dy := max(e.goals.First.Y-at.Y, at.Y-e.goals.Last.Y, 0)
		return float64(e.PerLonger*float64(max(dx, dy))) + float64(e.PerShorter*float64(min(dx, dy)))
	}
	at = e.layout.Axial(at)
	here := geom.Box{First: at, Last: at}
	way := e.between(here, e.goals)
	if e.HasBypasses {
		way = min(way, e.between(here, e.Entries)+e.fromExits)
	}
	return way
}

func (e *estimate) between(a, b geom.Box) float64 {
	longer, shorter := e.Folds.Gaps(e.layout, a, b)
	way := float64(e.PerLonger*float64(longer)) + float64(e.PerShorter*float64(shorter))
	if e.HasExtras {
		for axis, gap := range e.ExtraGaps(e.topology, a, b) {
			way += float64(e.Extras[axis] * float64(gap))
		}
	}
	return way
}
