package kernel

import (
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
)

// Direct is the kernel that gives each direction a sheet of its own, from one sheet of costs, the heights and a step layer.
//
// It counts in float64s, which hold whole lanes' weights up to [MostDirected]. A step that is forbidden weighs [Unreached].
type Direct[L Lane] struct {
	// By pair of opposite directions: what multiplies a cost, and what turns a rise into the argument of [Tobler].
	Factors, Doublings [4]float64
	PerRise, PerDrop   float64 // units
	MostRise, MostDrop float64
	Ceiling            float64 // of whole lanes

	Heights LayerRows
	Numbers [8]LayerRows // of the step layer, by the direction of the unit's move
	Ground  uint64       // it may leave anything for a step that enters no such cell
	Costs   int32        // the sheet that has what each cell adds to a straight step
	Pairs   int32        // of directions: 2 or 4

	// These say which of the numbers count. With mean costs, the cell that a step leaves does too.
	IsMean, HasSlopes, IsTobler, IsLimited, HasNumbers bool
	Backward                                           bool // the search follows the moves in reverse
}

// MostDirected is the greatest whole weight that a few roundings of a float64 cannot change.
const MostDirected = 1 << 48

// LayerRows is a layer's numbers round a patch, from the cell to the north-west of its first.
type LayerRows struct {
	Numbers []float64
	Width   int // from one row to the next
}

// LayerRowsLength returns how many numbers those must have.
func LayerRowsLength(width int) int { return 8*width + 10 }

// A Stride is what the weight of one move depends on.
type Stride struct {
	Cost     float64 // times the factor of its direction
	Tobler   float64 // its factor, or 1
	From, To float64 // heights
	Number   float64 // in the step layer, or 1
}

// Weigh returns the weight of a move, as the kernel gives that of a step.
func (k *Direct[L]) Weigh(s Stride) L {
	weight := float64(s.Cost * s.Tobler)
	if k.HasSlopes {
		weight += k.ofClimb(Rise(s.From, s.To))
	}
	if k.IsLimited && IsTooSteep(s.From, s.To, k.MostRise, k.MostDrop) {
		return Unreached[L]()
	}
	return inLanes[L](weight*s.Number, k.Ceiling)
}

func (k *Direct[L]) ofClimb(rise float64) float64 {
	return max(float64(k.PerRise*rise), float64(k.PerDrop*-rise))
}

// inLanes converts a weight. One that is not finite becomes Unreached.
func inLanes[L Lane](weight, ceiling float64) L {
	switch {
	case !(weight <= math.MaxFloat64):
		return Unreached[L]()
	case IsReal[L]():
		return L(weight)
	case weight > ceiling:
		weight = ceiling
	}
	return L(int64(float64(weight) + 0.5))
}

// laterCells holds, by pair, the cells b that a step in its first direction comes to from a cell a of the patch.
var laterCells = [4]uint64{^bitgrid.WestEdge, ^bitgrid.NorthEdge, ^(bitgrid.NorthEdge | bitgrid.WestEdge), ^(bitgrid.NorthEdge | bitgrid.EastEdge)}

func (k *Direct[L]) runPureGo(steps *Steps[L]) {
	costs, heights := &steps.Sheets[k.Costs], &k.Heights
	for pair := range int(k.Pairs) & 7 {
		d, step, factor := 2*pair&7, CellSteps[2*pair&7], k.Factors[pair&3]
		down, across := bit.If(pair > 0), step-8*bit.If(pair > 0)
		forthNumbers, backNumbers := &k.Numbers[d], &k.Numbers[(d+1)&7]
		onward, returning := &steps.Sheets[OwnSheets+d], &steps.Sheets[OwnSheets+d+1]
		for cells := (k.Ground | k.Ground<<step) & laterCells[pair&3]; cells != 0; cells &= cells - 1 {
			b := bits.TrailingZeros64(cells) & 63
			a, x, y := (b-step)&63, b&7+1, b>>3+1
			forth, back := float64(costs[b]), float64(costs[a])
			if k.IsMean {
				forth, back = forth+back, forth+back
			}
			forth, back = float64(forth*factor), float64(back*factor)
			if k.HasSlopes {
				forth, back = k.onSlope(forth, back, heights.Numbers[(y-down)*heights.Width+x-across], heights.Numbers[y*heights.Width+x], pair)
			}
			if k.HasNumbers {
				forth *= forthNumbers.Numbers[(y-down)*forthNumbers.Width+x-across]
				back *= backNumbers.Numbers[y*backNumbers.Width+x]
			}
			if k.Backward {
				forth, back = back, forth
			}
			onward[b], returning[a] = inLanes[L](forth, k.Ceiling), inLanes[L](back, k.Ceiling)
		}
	}
}

// onSlope returns the weights of a step between two heights and of its reverse, given those without the slope.
func (k *Direct[L]) onSlope(forth, back, from, to float64, pair int) (_, _ float64) {
	if rise := Rise(from, to); k.IsTobler {
		up, down := Tobler(rise * k.Doublings[pair&3])
		forth, back = forth*up, back*down
	} else {
		forth, back = forth+k.ofClimb(rise), back+k.ofClimb(-rise)
	}
	if k.IsLimited && IsTooSteep(from, to, k.MostRise, k.MostDrop) {
		forth = math.Inf(1)
	}
	if k.IsLimited && IsTooSteep(to, from, k.MostRise, k.MostDrop) {
		back = math.Inf(1)
	}
	return forth, back
}
