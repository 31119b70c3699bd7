package labels

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A store is the labels of one search.
type store struct {
	geom.Topology
	scale       length.Scale
	labels      run.Arena[label]
	cells       run.Pages[cell] // a page is a tile, so that a search touches few
	columns     int32           // of tiles
	rivalry     rivalry
	turning     engine.Turning
	turns       [9][9]float64 // as [engine.Turning.ToStandFor] gives them
	longestTurn float64
	backward    bool
	cheapest    bool // it answers with a cell's cheapest label, and not its shortest
}

// none is the index of no label.
const none int32 = 0

type label struct {
	units  float64
	x, y   int32
	spent  uint32
	parent int32     // the label that this one extends
	next   int32     // in its cell's list: the next that spends more, and is shorter
	way    model.Way // of the move between it and its parent
	state  state
	facing geom.Facing // any, unless turning costs
}

type state uint8

const (
	queued state = iota
	expanded
	beaten
)

func (l *label) at() image.Point { return image.Pt(int(l.x), int(l.y)) }

// A cell has the first label of its list, and a copy of that label's totals.
type cell struct {
	units float64
	spent uint32
	first int32
}

func (f *store) reset(r *run.Run, p *engine.Problem) {
	w := p.World
	f.Topology, f.scale, f.columns = w.Topology, w.Scale, int32((w.Width+7)/8)
	f.backward, f.cheapest, f.rivalry = p.Extent == engine.FieldToGoals, p.Question == engine.Cheapest, rivalryOf(p)
	f.cells.Reset(r, 64*int(f.columns)*((w.Height+7)/8), cell{math.Inf(1), math.MaxUint32, none})
	f.resetTurns(p)
	f.labels.Reset()
	f.labels.Add(r) // takes the index none
}

func (f *store) numberOf(x, y int32) int32 { return (y>>3*f.columns+x>>3)<<6 | y&7<<3 | x&7 }

// pointOf is the inverse of numberOf.
func (f *store) pointOf(number int) image.Point {
	tile := number >> 6
	return image.Pt(tile%int(f.columns)<<3|number&7, tile/int(f.columns)<<3|number>>3&7)
}

// cellAt returns one for reading.
func (f *store) cellAt(x, y int32) *cell { return f.cells.Read(f.numberOf(x, y)) }

// rivalOf returns a label of a cell that beats a route, or nil.
func (f *store) rivalOf(c *cell, units float64, spent uint32) *label {
	for id := c.first; id != none; {
		l := f.labels.At(id)
		if f.rivalry.beats(l.units, l.spent, units, spent) {
			return l
		}
		if l.spent >= spent && f.rivalry.keeping == engine.KeepCurve { // the rest spend more
			break
		}
		id = l.next
	}
	return nil
}

// makeRoom strikes out the labels of a cell that a route beats. It returns the link where that route belongs in
// the list, and whether one of those labels was expanded.
func (f *store) makeRoom(c *cell, units float64, spent uint32) (link *int32, isRepeat bool) {
	for link = &c.first; *link != none; {
		switch l := f.labels.At(*link); {
		case f.rivalry.beats(units, spent, l.units, l.spent):
			isRepeat = isRepeat || l.state == expanded
			l.state, *link = beaten, l.next
		case l.spent < spent:
			link = &l.next
		default: // it spends more and is shorter, as do all the rest
			return link, isRepeat
		}
	}
	return link, isRepeat
}

// A rivalry says when one route to a cell beats another.
type rivalry struct {
	keeping engine.Keeping
	// Each is 1 for exact lengths. The first keeps the same moves in another order from making a new label.
	rounding, tie float64

	// These put the rule in the form that surelyBeats needs.
	leeway    [2]float64 // the rounding; and a little under 1, which lets a tie pass
	outdone   float64    // the tie, if the shorter route always wins; or else infinity
	underpaid uint64     // 0 if the cheaper route always wins; or else more than any spends
}

func rivalryOf(p *engine.Problem) rivalry {
	v := rivalry{keeping: p.Keeping(), outdone: math.Inf(1), underpaid: math.MaxUint32}
	v.rounding, v.tie = p.World.Scale.Tolerances()
	v.leeway = [2]float64{v.rounding, 1 - 2*length.StepRounding}
	switch v.keeping {
	case engine.KeepShortest:
		v.outdone = v.tie
	case engine.KeepCheapest:
		v.underpaid = 0
	case engine.KeepCurve:
	}
	return v
}

func (v *rivalry) beats(units float64, spent uint32, otherUnits float64, otherSpent uint32) bool {
	return spent <= otherSpent && units <= otherUnits*v.rounding ||
		units*v.outdone < otherUnits || uint64(spent)+v.underpaid < uint64(otherSpent)
}

// surelyBeats returns 1 only if a cell's first label beats a route. It lets a tie pass if the last argument is odd.
func (v *rivalry) surelyBeats(c *cell, units float64, spent uint64, passesTies uint) int {
	return bit.If(uint64(c.spent) <= spent)&bit.If(c.units <= units*v.leeway[passesTies&1]) |
		bit.If(c.units*v.outdone < units) | bit.If(uint64(c.spent)+v.underpaid < spent)
}
