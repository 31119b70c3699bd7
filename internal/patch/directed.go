package patch

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
)

// With heights or a step layer, each direction has a sheet of its own. The tables then hold what a cell
// adds to the shortest kind of step, and [kernel.Direct] makes the sheets from that. So a cost that was clamped stays so.

// byEachStep is the features that need that.
const byEachStep = model.Directed &^ model.Oblong

// directedWeights is the part of cellWeights for those, and for vertical moves.
type directedWeights[L kernel.Lane] struct {
	kernel.Direct[L]
	isOn   bool
	layout geom.Layout

	leastShare    float64 // the least by which the step layer multiplies a move
	heights       []float64
	steps         [8][]float64    // by direction, which on hexagons is an axial one; nil if all are 1
	stepsByParity [8][2][]float64 // on hexagons, by direction of rows and columns, and then by line

	verticalFactor float64 // 0 if there are no such moves
	vertical       *verticalUnits[L]

	spare *[1 + 8]spareRows // for the heights, and then by direction; nil until a patch needs it
}

// spareRows holds a patch's [kernel.LayerRows], where those cannot be the layer's own.
type spareRows [spareWidth * 9]float64

const spareWidth = 10

func (c *cellWeights[L]) setDirected(p *engine.Problem) {
	w, f, x := p.World, p.Features, &c.directed
	x.isOn, x.leastShare, x.verticalFactor = f&byEachStep != 0, 1, 0
	x.HasSlopes, x.HasNumbers = f&(model.Climbs|model.Tobler|model.ClimbLimits) != 0, f&(model.StepCosts|model.StepBars) != 0
	if f&(byEachStep|model.Vertical) == 0 {
		return
	}
	x.layout, x.heights, x.Pairs = w.Layout, w.Map.Heights.Numbers, int32(2+2*bit.If(w.Rules.Moves != model.Four))
	x.IsMean, x.IsTobler, x.IsLimited = c.mean, f.Has(model.Tobler), f.Has(model.ClimbLimits)
	x.MostRise, x.MostDrop, x.Ceiling = w.Rules.MaxClimb, w.Rules.MaxDrop, min(float64(c.Ceiling), kernel.MostDirected)
	x.PerRise, x.PerDrop = 0, 0
	if f.Has(model.Climbs) {
		x.PerRise, x.PerDrop = float64(c.Move(w.Rules.ClimbLength, 0)), float64(c.Move(w.Rules.DropLength, 0))
	}
	if x.isOn {
		x.leastShare = w.LeastStepFactor()
	}
	for pair := range x.Factors {
		slant := w.SlantOf(geom.Direction(2 * pair))
		number, isDiagonal := w.FactorOf(slant)
		x.Factors[pair], x.Doublings[pair] = number/leastFactor(w)*[2]float64{1, c.DiagonalRatio()}[isDiagonal], w.DoublingsPerRise(slant)
	}
	for d, layer := range w.StepLayers {
		x.steps[d] = nil
		if x.HasNumbers && layer != nil {
			x.steps[d] = layer.Numbers
		}
	}
	for d := 0; x.layout != geom.Squares && d < len(x.stepsByParity); d++ {
		x.stepsByParity[d] = [2][]float64{x.stepsOnHexagons(image.Pt(0, 0), d), x.stepsOnHexagons(image.Pt(1, 1), d)}
	}
	x.verticalFactor = w.Rules.Vertical
	if x.vertical == nil && x.verticalFactor != 0 {
		x.vertical = new(verticalUnits[L])
	}
}

// stepsOnHexagons returns the step layer's numbers for a direction of rows and columns, from the line of some cell.
func (x *directedWeights[L]) stepsOnHexagons(from image.Point, d int) []float64 {
	if to := from.Add(geom.Headings[d&7]); x.layout.Steps(from, to) == 1 {
		return x.steps[geom.DirectionOf(x.layout.Heading(from, to))&7]
	}
	return nil
}

// writeDirected is writeSheets for those rules.
func (c *cellWeights[L]) writeDirected(set kernel.InstructionSet, steps *kernel.Steps[L], origin image.Point, walls uint64, sense Sense) {
	x, size := &c.directed, c.grid.Bounds().Max
	x.Costs, x.Backward = c.writeSlants(set, steps, enteredSheets, origin, 0).Across, sense == Backward
	if x.HasSlopes {
		x.findRows(&x.Heights, x.heights, size, origin, 0)
	}
	for d := 0; x.HasNumbers && d < 2*int(x.Pairs); d++ {
		if x.layout == geom.Squares {
			x.findRows(&x.Numbers[d&7], x.steps[d&7], size, origin, 1+d)
		} else {
			x.gatherOnHexagons(geom.Direction(d), size, origin)
		}
	}
	x.Run(set, steps)
	steps.EnterOwnSheets()
	steps.Leaving = kernel.Slants{}
	for ; walls != 0; walls &= walls - 1 {
		c.addDirectedBreak(steps, origin, bits.TrailingZeros64(walls), sense)
	}
}

// addDirectedBreak adds what breaking one wall of a patch does to each step into it.
func (c *cellWeights[L]) addDirectedBreak(steps *kernel.Steps[L], origin image.Point, wall int, sense Sense) {
	x, at := &c.directed, origin.Add(bitgrid.OffsetOf(wall))
	number := at.Y*c.grid.Width + at.X
	broken := c.withBreak(0, number)
	for d := range geom.Direction(2 * x.Pairs) { // of the unit's move
		if fromOutside[d&7]>>(wall&63)&1 != 0 {
			continue
		}
		left := wall - kernel.CellSteps[d&7]
		if x.HasNumbers && c.perStrength > 0 {
			rows := &x.Numbers[d&7]
			broken = c.ofSteppedBreak(number, rows.Numbers[(left>>3+1)*rows.Width+left&7+1])
		}
		own := &steps.Sheets[kernel.OwnSheets+(d^geom.Direction(sense))&7][[2]int{wall, left}[sense&1]&63]
		*own = c.sumUnlessBarred(*own, broken)
	}
}

// ofSteppedBreak returns what breaking a cell adds to a step with some number in the step layer. That multiplies its length, but not its penalty.
func (c *cellWeights[L]) ofSteppedBreak(cell int, number float64) L {
	strength := float64(c.strengthOf(cell))
	return c.sum(c.Times(c.Times(c.perStrength, strength), number), c.Times(c.ofPrice(c.charges), strength))
}

func (c *cellWeights[L]) sumUnlessBarred(weight, more L) L {
	if weight >= kernel.Unreached[L]() {
		return weight
	}
	return c.sum(weight, more)
}

// blankRows serve for every row of the heights, or of a step layer, if those are blank.
var blankRows = [2][spareWidth]float64{{}, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1}}

// findRows points to a layer's numbers round a patch. It is given the spare rows to use at either end of the map, of which 0 is for the heights.
func (x *directedWeights[L]) findRows(rows *kernel.LayerRows, numbers []float64, size, origin image.Point, spare int) {
	switch first := (origin.Y-1)*size.X + origin.X - 1; {
	case numbers == nil:
		rows.Numbers, rows.Width = blankRows[min(spare, 1)][:], 0
	case first >= 0 && len(numbers)-first >= kernel.LayerRowsLength(size.X):
		rows.Numbers, rows.Width = numbers[first:], size.X
	default:
		copied := x.useSpare(rows, spare)
		for y := range min(8, size.Y-origin.Y) {
			copy(copied[(y+1)*spareWidth+1:][:min(8, size.X-origin.X)], numbers[(origin.Y+y)*size.X+origin.X:])
		}
	}
}

func (x *directedWeights[L]) useSpare(rows *kernel.LayerRows, number int) *spareRows {
	if x.spare == nil {
		x.spare = new([1 + 8]spareRows)
	}
	rows.Numbers, rows.Width = x.spare[number][:], spareWidth
	return &x.spare[number]
}

// gatherOnHexagons is findRows for the steps in a direction of rows and columns. On every other line, that is another axial one.
func (x *directedWeights[L]) gatherOnHexagons(d geom.Direction, size, origin image.Point) {
	byParity := &x.stepsByParity[d&7]
	if byParity[0] == nil && byParity[1] == nil {
		x.findRows(&x.Numbers[d&7], nil, size, origin, 1)
		return
	}
	gathered, width := x.useSpare(&x.Numbers[d&7], 1+int(d)), min(8, size.X-origin.X)
	for y := range min(8, size.Y-origin.Y) {
		row, first := gathered[(y+1)*spareWidth+1:][:width], origin.Add(image.Pt(0, y))
		source := func(parity int) []float64 {
			if numbers := byParity[parity&1]; numbers != nil {
				return numbers[first.Y*size.X+first.X:][:width]
			}
			return blankRows[1][:width]
		}
		copy(row, source(x.layout.Parity(first)))
		if !x.layout.ShiftsRows() {
			for i, others := 1, source(first.X+1); i < width; i += 2 {
				row[i] = others[i]
			}
		}
	}
}

// ofStep returns the weight of a small unit's step, given its cells' numbers and its direction. On hexagons that is an axial one.
func (c *cellWeights[L]) ofStep(left, entered int, d geom.Direction, isBreak bool) L {
	x := &c.directed
	if x.isOn {
		weight := c.ofDirected(left, entered, d, 1)
		switch numbers := x.steps[d&7]; {
		case !isBreak:
			return weight
		case x.HasNumbers && c.perStrength > 0 && numbers != nil:
			return c.sumUnlessBarred(weight, c.ofSteppedBreak(entered, numbers[left]))
		case x.HasNumbers && c.perStrength > 0:
			return c.sumUnlessBarred(weight, c.ofSteppedBreak(entered, 1))
		}
		return c.sumUnlessBarred(weight, c.withBreak(0, entered))
	}
	slant := c.slants.of(d)
	weight := c.ofFloor(entered, slant)
	if isBreak {
		weight = c.withBreak(weight, entered)
	}
	if c.mean { // off the layer's bedrock this is too much to be tight, and a leap serves
		weight += c.ofFloor(left, slant)
	}
	return weight
}

// ofDirected returns the weight of a walk or a jump that goes so many cells.
func (c *cellWeights[L]) ofDirected(left, entered int, d geom.Direction, cells int) L {
	x, pair := &c.directed, d/2&3
	s := c.strideOf(left, entered)
	s.Cost = float64(c.ofFloor(entered, 0))
	switch {
	case c.mean && cells > 1:
		s.Cost += float64(c.ofFloor(c.meanPartner(left, entered), 0))
	case c.mean:
		s.Cost += float64(c.ofFloor(left, 0))
	}
	s.Cost *= x.Factors[pair]
	if x.IsTobler {
		s.Tobler, _ = kernel.Tobler(kernel.Rise(s.From, s.To) * x.Doublings[pair] / float64(cells))
	}
	if numbers := x.steps[d&7]; numbers != nil {
		s.Number = numbers[left]
	}
	return x.Weigh(s)
}

// strideOf returns one that has only its heights.
func (c *cellWeights[L]) strideOf(left, entered int) kernel.Stride {
	s := kernel.Stride{Tobler: 1, Number: 1}
	if x := &c.directed; x.HasSlopes && x.heights != nil {
		s.From, s.To = x.heights[left], x.heights[entered]
	}
	return s
}

// meanPartner returns the cell whose cost a mean takes beside that of the one entered. A start whose cost is not finite counts as that one.
func (c *cellWeights[L]) meanPartner(left, entered int) int {
	if c.layer != nil && costlayer.IsBedrock(c.layer[left]) {
		return entered
	}
	return left
}
