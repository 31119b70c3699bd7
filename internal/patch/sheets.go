package patch

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
)

// A step weighs what the cell that it enters adds, plus, with mean costs, what the cell that it leaves does.
// The kernel reads those numbers from sheets: one for each slant. They are written
// afresh for each visit, which takes less time than fetching them from memory would.

// cellWeights says what each cell adds to a step.
type cellWeights[L kernel.Lane] struct {
	Weights[L]
	grid    *bitgrid.Grid // for its terrain numbers
	terrain []model.Terrain
	layer   []float64 // nil if it changes no weight
	slants  slants

	perStrength   L       // what a break adds, without its penalty
	charges       float64 // that a break spends, for each unit of strength
	perJump       L       // a jump's penalty
	leastJump     L       // no jump weighs less
	jumpsAreAlike bool    // nor more
	byStrength    [16]L   // what a large unit's break adds
	weighty       uint64  // all cells if a break adds any weight, and otherwise none
	isConstant    bool    // every patch has the same sheets

	// Most maps need only a byte, its code, to say what a cell is: its terrain number, plus kernel.WallCode
	// if a step breaks it.
	coded       bool
	codes       []uint8            // of the cells as floor; nil if all are 0
	byCode      kernel.LookUp[L]   // has the first two slants
	laterByCode *kernel.LookUp[L]  // has the last two, if there are three
	breaks      [kernel.WallCode]L // by code, what breaking the cell adds
	scale       kernel.Scale[L]

	directed directedWeights[L]

	// Of a patch at the end of the map; see patchRows.
	lastCodes   [64]uint8
	lastNumbers [64]float64
}

func (c *cellWeights[L]) set(p *engine.Problem, weights *Weights[L]) {
	w, f := p.World, p.Features
	c.Weights, c.grid, c.terrain = *weights, p.Terrain, w.Rules.Terrain
	c.layer = nil
	c.slants.set(w, f)
	c.setDirected(p)
	// The layer's bedrock has no open step into it, but a mean would read it for a step out of it.
	if f.Has(model.CostLayer) || f.Has(model.MeanCosts|model.LayerBedrock) {
		c.layer = w.Rules.Costs.Numbers
	}
	c.perStrength, c.charges = c.Move(w.Rules.BreakLength, 0), float64(w.Rules.BreakPrice/c.Charge)
	c.perJump = c.ofPrice(float64(w.Rules.JumpPrice / c.Charge))
	c.weighty = -uint64(bit.If(c.perStrength+c.ofPrice(c.charges) > 0))
	for strength := 0; f.Has(model.LargeBreaks) && strength < len(c.byStrength); strength++ {
		c.byStrength[strength] = c.ofBreak(&model.Terrain{Strength: int64(strength)})
	}
	c.writeTables(p)
	c.jumpsAreAlike = c.floorIsAlike() && f&model.Directed == 0
	least := c.byCode.Table[0][0]
	if !c.jumpsAreAlike {
		least = c.Times(c.ofCost(w.LeastTerrainCost*leastFactor(w), 0), c.leastInLayer(w)*c.directed.leastShare)
	}
	c.leastJump = c.sum(c.Times(least, float64(1+bit.If(c.mean))), c.perJump)
	c.isConstant = c.floorIsAlike() && c.weighty == 0 && !c.directed.HasSlopes && !c.directed.HasNumbers
}

// ownScratch makes a copy write nothing that it shares with the original.
func (c *cellWeights[L]) ownScratch() {
	c.directed.spare = nil
	if c.laterByCode != nil {
		c.laterByCode = new(*c.laterByCode)
	}
}

func (c *cellWeights[L]) leastInLayer(w *model.World) float64 {
	if c.layer == nil {
		return 1
	}
	return min(w.Rules.Costs.Summary().Least, costlayer.Greatest)
}

func (c *cellWeights[L]) writeTables(p *engine.Problem) {
	inUse, breaks := c.grid.TerrainInUse(), p.Features&(model.Breaks|model.BreakLengths) != 0
	c.codes, c.coded = c.grid.TerrainBytes()
	if breaks && inUse[kernel.WallCode/64]|inUse[kernel.WallCode/64+1] != 0 { // a terrain number needs the bit that marks a wall
		c.coded = false
	}
	if p.Features&(model.Costs|model.Strengths) == 0 { // every cell may as well have the default terrain, which is the last
		c.terrain, inUse = c.terrain[len(c.terrain)-1:], bitgrid.TerrainSet{1}
		c.codes, c.coded = nil, true
	}
	if c.slants.count == mostSlants && c.laterByCode == nil {
		c.laterByCode = new(kernel.LookUp[L])
	}
	var most L
	var greatestCode uint8
	for word := 0; c.coded && word < 256/64; word++ {
		for numbers := inUse[word]; numbers != 0; numbers &= numbers - 1 {
			code := uint8(64*word + bits.TrailingZeros64(numbers))
			t := c.terrainNumbered(uint32(code))
			if c.directed.verticalFactor != 0 {
				c.directed.vertical.set(code, c.ofCost(t.Cost*c.directed.verticalFactor, 0))
				most = max(most, c.directed.vertical.byCode[code])
			}
			if breaks {
				c.breaks[code%kernel.WallCode] = c.ofBreak(t)
			}
			for slant := range c.slants.count {
				units := c.ofTerrain(t, slant)
				c.setCode(code, slant, units)
				if breaks {
					c.setCode(code+kernel.WallCode, slant, c.sum(units, c.breaks[code%kernel.WallCode]))
				}
				most, greatestCode = max(most, units), code
			}
		}
	}
	c.byCode.Prepare(greatestCode)
	if c.slants.count == mostSlants {
		c.laterByCode.Prepare(greatestCode)
	}
	c.scale = kernel.Scale[L]{Ceiling: c.Ceiling}
	if c.layer != nil {
		c.scale.Small = max(float64(most), p.World.Rules.Costs.Summary().Most) <= math.MaxUint32 && c.HoldsMovesFrom(0)
	}
}

func (c *cellWeights[L]) setCode(code uint8, slant int, units L) {
	if slant < 2 {
		c.byCode.Table[code][slant] = units
	}
	if slant > 0 && c.slants.count == mostSlants {
		c.laterByCode.Table[code][slant-1] = units
	}
}

func (c *cellWeights[L]) ofCode(code uint8, slant int) L {
	if uint(slant) < 2 {
		return c.byCode.Table[code][slant]
	}
	return c.laterByCode.Table[code][1]
}

// isUniform reports whether all floor weighs the same, before the layer multiplies it.
func (c *cellWeights[L]) isUniform() bool { return c.coded && c.codes == nil }

// isByCode reports whether each cell's code alone gives its weight, and those differ.
func (c *cellWeights[L]) isByCode() bool { return c.coded && c.codes != nil && c.layer == nil }

// floorIsAlike reports whether all floor weighs the same, with no layer to multiply it.
func (c *cellWeights[L]) floorIsAlike() bool { return c.isUniform() && c.layer == nil }

func (c *cellWeights[L]) terrainNumbered(number uint32) *model.Terrain {
	return &c.terrain[min(number, uint32(len(c.terrain)-1))]
}

func (c *cellWeights[L]) ofTerrain(t *model.Terrain, slant int) L {
	return c.ofCost(t.Cost*c.slants.numbers[slant], c.slants.isDiagonal[slant])
}

func (c *cellWeights[L]) ofCost(cost float64, isDiagonal int) L {
	if c.mean {
		return c.Move(cost/2, isDiagonal)
	}
	return c.Move(cost, isDiagonal)
}

// ofBreak returns what breaking a wall adds to a step.
func (c *cellWeights[L]) ofBreak(t *model.Terrain) L {
	return c.Times(c.sum(c.perStrength, c.ofPrice(c.charges)), float64(t.Strength))
}

// ofFloor returns what a cell adds to a step that does not break it.
func (c *cellWeights[L]) ofFloor(cell, slant int) (units L) {
	switch {
	case !c.coded:
		units = c.ofTerrain(c.terrainNumbered(c.grid.TerrainOf(cell)), slant)
	case c.codes == nil:
		units = c.ofCode(0, slant)
	default:
		units = c.ofCode(c.codes[cell], slant)
	}
	if c.layer != nil {
		units = c.Times(units, c.layer[cell])
	}
	return units
}

// withBreak adds what breaking a cell does to some units.
func (c *cellWeights[L]) withBreak(units L, cell int) L {
	switch {
	case !c.coded:
		return c.sum(units, c.ofBreak(c.terrainNumbered(c.grid.TerrainOf(cell))))
	case c.codes == nil:
		return c.sum(units, c.breaks[0])
	}
	return c.sum(units, c.breaks[c.codes[cell]%kernel.WallCode])
}

func (c *cellWeights[L]) strengthOf(cell int) int64 {
	return c.terrainNumbered(c.grid.TerrainOf(cell)).Strength
}

// The groups of sheets in a kernel.Steps, by their first. The first of all is 0 everywhere.
const (
	uniformSheets = 1 + mostSlants*iota // of floor with the terrain 0
	enteredSheets
	leftSheets
)

// writeFixedSheets is called once for a search.
func (c *cellWeights[L]) writeFixedSheets(set kernel.InstructionSet, steps *kernel.Steps[L], sense Sense) {
	for slant := 0; c.isUniform() && slant < c.slants.count; slant++ {
		sheet, units := &steps.Sheets[uniformSheets+slant], c.ofCode(0, slant)
		for cell := range sheet {
			sheet[cell] = units
		}
	}
	if c.isConstant {
		c.directed.Ground = ^uint64(0)
		c.writeSheets(set, steps, image.Point{}, 0, sense)
	}
}

// writeSheetsOf sets the weights of a patch's steps, given its footing if it has one.
func (c *cellWeights[L]) writeSheetsOf(set kernel.InstructionSet, steps *kernel.Steps[L], p *record, t *footing, sense Sense) {
	switch {
	case c.isConstant:
	case t == nil && c.isByCode() && !c.mean && !c.directed.isOn: // the usual terrain, with fewer calls
		c.lookUp(set, steps.Sheets[enteredSheets:], c.grid.Width*pitch*int(p.row)+pitch*int(p.column), p.walls&c.weighty)
		useSheets(steps, c.slants.sheetsFrom(enteredSheets), kernel.Slants{}, sense)
	case t == nil:
		c.directed.Ground = p.floor | p.walls
		c.writeSheets(set, steps, p.origin(), p.walls, sense)
	default:
		c.writeSheets(set, steps, p.origin(), 0, sense)
		if c.weighty != 0 {
			c.addBreaks(steps, t, sense)
		}
	}
}

// writeSheets sets them for a small unit. It may put nonsense in the cells that no step is open to.
func (c *cellWeights[L]) writeSheets(set kernel.InstructionSet, steps *kernel.Steps[L], origin image.Point, walls uint64, sense Sense) {
	walls &= c.weighty
	if c.directed.isOn {
		c.writeDirected(set, steps, origin, walls, sense)
		return
	}
	entered, left := c.writeSlants(set, steps, enteredSheets, origin, walls), kernel.Slants{}
	switch {
	case c.mean && walls == 0:
		left = entered
	case c.mean:
		left = c.writeSlants(set, steps, leftSheets, origin, 0)
	}
	useSheets(steps, entered, left, sense)
}

// useSheets is given those for the cell that a route enters, and for the one that it leaves.
func useSheets[L kernel.Lane](steps *kernel.Steps[L], entered, left kernel.Slants, sense Sense) {
	if sense == Backward {
		entered, left = left, entered
	}
	steps.Entering, steps.Leaving, steps.ByDirection = entered, left, 0
}

// writeSlants writes the sheets from one on, unless the uniform ones will do, and returns those to read.
func (c *cellWeights[L]) writeSlants(set kernel.InstructionSet, steps *kernel.Steps[L], to int32, origin image.Point, walls uint64) kernel.Slants {
	width, sheets := c.grid.Width, steps.Sheets[to:][:c.slants.count]
	first := origin.Y*width + origin.X
	switch {
	case c.floorIsAlike() && walls == 0:
		return c.slants.sheetsFrom(uniformSheets)
	case !c.coded:
		c.writeEach(sheets, origin)
	case c.layer == nil:
		c.lookUp(set, sheets, first, walls)
		return c.slants.sheetsFrom(to)
	case c.isUniform():
		c.multiply(set, sheets, steps.Sheets[uniformSheets:], first)
	default:
		c.lookUp(set, sheets, first, 0)
		c.multiply(set, sheets, sheets, first)
	}
	for ; walls != 0; walls &= walls - 1 {
		i := bits.TrailingZeros64(walls) & 63
		broken := c.withBreak(0, first+i/8*width+i%8)
		for slant := range sheets {
			sheets[slant][i] = c.sum(sheets[slant][i], broken)
		}
	}
	return c.slants.sheetsFrom(to)
}

// writeEach serves a map whose cells have no codes.
func (c *cellWeights[L]) writeEach(sheets []kernel.Sheet[L], origin image.Point) {
	for y := range min(8, c.grid.Height-origin.Y) {
		for x := range min(8, c.grid.Width-origin.X) {
			for slant := range sheets {
				sheets[slant][(8*y+x)&63] = c.ofFloor((origin.Y+y)*c.grid.Width+origin.X+x, slant)
			}
		}
	}
}

func (c *cellWeights[L]) multiply(set kernel.InstructionSet, products, units []kernel.Sheet[L], first int) {
	var numbers []float64
	numbers, c.scale.Width = patchRows(c.layer[first:], c.grid.Width, &c.lastNumbers)
	for slant := range products {
		c.scale.Run(set, &products[slant], &units[slant], numbers)
	}
}

// lookUp writes the sheets from one on, for the patch from a cell on.
func (c *cellWeights[L]) lookUp(set kernel.InstructionSet, sheets []kernel.Sheet[L], first int, walls uint64) {
	codes, width := noCodes[:], 0
	if c.codes != nil {
		codes, width = patchRows(c.codes[first:], c.grid.Width, &c.lastCodes)
	}
	c.byCode.Width = width
	c.byCode.Run(set, (*[2]kernel.Sheet[L])(sheets[:2]), codes, walls)
	if c.slants.count == mostSlants {
		c.laterByCode.Width = width
		c.laterByCode.Run(set, (*[2]kernel.Sheet[L])(sheets[1:3]), codes, walls)
	}
}

// noCodes serves for every row of a map that has none.
var noCodes [8]uint8

// patchRows is given a map's cells from a patch's first on. It returns eight rows that a kernel may read, and how far
// apart they are. Those are the map's own unless it ends too soon.
func patchRows[T any](cells []T, width int, spare *[64]T) ([]T, int) {
	if len(cells) >= 7*width+8 {
		return cells, width
	}
	clear(spare[:])
	for y := 0; y < 8 && y*width < len(cells); y++ {
		copy(spare[8*y:][:8], cells[y*width:])
	}
	return spare[:], 8
}
