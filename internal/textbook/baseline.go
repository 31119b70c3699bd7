package textbook

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper"
)

// The kinds of cell as a Baseline stores them. Each is also what entering the cell
// spends, so a wall is stored as its strength, and bedrock is past every budget.
const (
	floor   = 0
	wall    = 1
	bedrock = 255
)

// MaxCharges is the largest budget of breaks or jumps that a [Baseline] takes.
const MaxCharges = bedrock - 1

// A Baseline runs the textbook searches on a copy of a grid: flat bytes inside
// a border of bedrock, so that no move needs an edge check. Its buffers are
// reused, and every search stops as soon as its answer is certain.
//
// Prices are 1, and only A* knows of strengths. A state is a
// cell's index, shifted left to make room for the amount spent, and must fit in
// 31 bits.
type Baseline struct {
	// Routes makes the searches give steps, which last until the next search.
	Routes bool

	stride  int32
	offsets [8]int32 // of the neighbours, in the order of directions
	kinds   []byte
	costs   []byte // of entering each cell
	minCost uint64

	came  []byte // for each state, the direction of the move that reached it
	steps []sapper.Step

	open        []byte
	flags       []uint64
	levels      []int32
	front, next []int32
	queue       []visit
	lengths     []uint64
	touched     []int32
	heap        binaryHeap
}

// jumped marks a direction in Baseline.came as that of a jump.
const jumped = 8

// NewBaseline copies a world's kinds and costs. The terrain's costs must be whole
// numbers from 1 to 255.
func NewBaseline(w World) *Baseline {
	size := w.Cells.Bounds().Max
	b := &Baseline{stride: int32(size.X + 2), minCost: math.MaxUint8}
	for i, d := range directions {
		b.offsets[i] = int32(d.Y)*b.stride + int32(d.X)
	}
	b.kinds = slices.Repeat([]byte{bedrock}, (size.X+2)*(size.Y+2))
	b.costs = make([]byte, len(b.kinds))
	stored := [...]byte{sapper.Floor: floor, sapper.Wall: wall, sapper.Bedrock: bedrock}
	for y := range size.Y {
		for x := range size.X {
			p := image.Pt(x, y)
			kind, cost := w.kind(p), max(w.terrain(p).Cost, 1)
			if w.Rules.Size > 1 && !w.IsAllFloor(p) {
				kind = sapper.Bedrock
			}
			b.kinds[b.cell(p)], b.costs[b.cell(p)] = stored[kind], byte(cost)
			if kind == sapper.Wall {
				b.kinds[b.cell(p)] = byte(min(max(w.terrain(p).Strength, 1), bedrock))
			}
			b.minCost = min(b.minCost, uint64(cost))
		}
	}
	return b
}

func (b *Baseline) cell(p image.Point) int32 { return int32(p.Y+1)*b.stride + int32(p.X+1) }

func (b *Baseline) point(cell int32) image.Point {
	return image.Pt(int(cell%b.stride)-1, int(cell/b.stride)-1)
}

func directionOf(heading image.Point) int { return slices.Index(directions[:], heading) }

// spentBits returns the number of bits that a state needs for the amount spent.
func spentBits(budget int) uint { return uint(bits.Len(uint(budget))) }

// resized returns a buffer of n elements, whatever they hold.
func resized[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }

// route makes the answer. For the steps it follows Baseline.came back from the
// goal's state to the start's.
func (b *Baseline) route(from, to image.Point, length float64, spent int32, shift uint) sapper.Route {
	route := sapper.Route{Length: length, Spent: int64(spent)}
	if !b.Routes {
		return route
	}
	steps, mask := b.steps[:0], int32(1)<<shift-1
	for at, start := to, b.cell(from); b.cell(at) != start; {
		came := b.came[b.cell(at)<<shift|spent&mask]
		step, back := sapper.Step{At: at, Action: sapper.Walk}, directions[came%jumped]
		if came >= jumped {
			step.Action, back = sapper.Jump, back.Mul(2)
			spent--
		} else if strength := b.kinds[b.cell(at)]; strength != floor {
			step.Action = sapper.Break
			spent -= int32(strength)
		}
		steps, at = append(steps, step), at.Sub(back)
	}
	steps = append(steps, sapper.Step{At: from, Action: sapper.Start})
	slices.Reverse(steps)
	b.steps, route.Steps = steps, steps
	return route
}

// stepOnto returns a walk or a break.
func (b *Baseline) stepOnto(cell int32) sapper.Step {
	if b.kinds[cell] != floor {
		return sapper.Step{At: b.point(cell), Action: sapper.Break}
	}
	return sapper.Step{At: b.point(cell), Action: sapper.Walk}
}

// inOrder makes a route of steps that were traced from its first cell, or else from its last.
func inOrder(steps []sapper.Step, fromFirst bool) []sapper.Step {
	if !fromFirst {
		slices.Reverse(steps)
	}
	steps[0].Action = sapper.Start
	return steps
}
