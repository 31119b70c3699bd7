package sapper

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/sapper/sapper/internal/model"
)

// The limits of a terrain's cost.
const (
	MinCost = 0.001
	MaxCost = 1e12
)

// The limits of a cell's width and height, and of a vertical move's factor.
const (
	MinFactor = 0.001
	MaxFactor = 1e6
)

// MaxClearance is the most room that a line can keep. A wider unit has a [Rules.Size].
const MaxClearance = 0.5

// Flat is the [Rules.MaxClimb], or the [Rules.MaxDrop], that allows none.
const Flat = model.Flat

// Rules say how one kind of unit moves. The zero value of each field means
// "off", so the zero Rules walk on floor in four directions.
//
// Every rule reads the map as it stands, not as a route's own breaks would
// leave it.
type Rules struct {
	// BreakPrice is spent on a move into a wall, times the wall's strength.
	// At 0, walls cannot be broken, unless there is a BreakLength.
	BreakPrice int64
	// JumpPrice is spent on a jump: one move, never diagonal, over walls onto
	// the first floor cell behind them. At 0, walls cannot be jumped.
	JumpPrice int64
	// JumpSpan is the most walls that one jump clears; 0 means 1.
	JumpSpan int
	// Moves gives the directions of a walk or a break, and the shape of the cells.
	Moves Moves
	// Size is the side of the square that the unit covers; 0 means 1. A point
	// names the top left cell, whose terrain gives the cost of a move. A move
	// breaks all the walls that it newly covers, and their strengths add up. A
	// size above 1 does not go with jumps, fences, hexagons, a [Shape], or the rules from TurnLength to Vertical.
	Size int
	// Terrain gives each [Cell.Terrain] number its meaning. A number past the
	// end means the zero Terrain.
	Terrain []Terrain

	// BreakLength is added to the length of a break, times the wall's strength. It
	// runs up to [MaxCost]. With no BreakPrice, breaks then spend nothing.
	BreakLength float64
	// Diagonal is what a diagonal move multiplies a cost by, from 1 to 2; 0 means √2.
	// It needs eight directions.
	Diagonal float64
	// Costs, unless it is nil, takes the place of [Map.Costs] for this unit. It must be of the map's size.
	Costs *CostLayer
	// MeanCost gives a move the mean of the costs of the cell that it leaves and
	// the cell that it enters, as scikit-image and GRASS do, and not the second alone.
	MeanCost bool
	// Unit holds the kinds that the unit is of, for [Link.ClosedTo].
	Unit UnitKinds

	// TurnLength is added for each notch between one move's direction and the next. A notch is 90° in four
	// directions, 60° on hexagons and 45° in eight. Links and vertical moves keep the facing; see [Query.Facing].
	TurnLength float64
	// ClimbLength times the height that a walk, a break or a jump gains is added to
	// its length, as is DropLength times what it loses; see [Map.Heights].
	ClimbLength, DropLength float64
	// MaxClimb, unless it is 0, is the most height that such a move may gain, and MaxDrop the most that it may lose. See [Flat].
	MaxClimb, MaxDrop float64
	// Tobler multiplies such a move's length, less any break length, by exp(3.5 × |rise/run + 0.05|): Tobler's
	// hiking function. It does not go with ClimbLength or DropLength.
	Tobler bool
	// RunScale is how far a length of 1 goes on the ground, in the unit of the heights, for Tobler's run; 0 means 1.
	RunScale float64
	// Steps, unless it is nil, multiplies the length of each move by the way that it leaves its cell. It must be of the map's size.
	Steps *StepLayer
	// CellWidth is the factor of a move east or west, and CellHeight that of one north or south; 0 means 1. A
	// diagonal's is then the root of their squares. They do not go with hexagons or Diagonal.
	CellWidth, CellHeight float64
	// Vertical, unless it is 0, lets the unit walk or break into the cell straight above or below, with this
	// factor: flying, swimming or digging. The map must have floors; see [Shape].
	Vertical float64

	// Clearance is how many cells, up to [MaxClearance], a straight line keeps from all that is not floor, and from thin
	// walls: the radius of a round body. It bears on [Finder.Smooth], [Finder.LineOfSight] and [Query.InSight], and on no move.
	Clearance float64
}

// Moves is a set of directions, with the rule for the two cells that a diagonal
// move passes between.
type Moves = model.Moves

// The sets of directions.
const (
	Four            Moves = model.Four            // no diagonals
	Eight           Moves = model.Eight           // both cells beside a diagonal must be floor
	EightPastOne    Moves = model.EightPastOne    // at least one must be floor
	EightCutCorners Moves = model.EightCutCorners // they do not matter

	// On hexagons a point is still column,row, and the six moves are equally long.
	HexOddR  Moves = model.HexOddR  // odd rows are shifted right
	HexEvenR Moves = model.HexEvenR // even rows are
	HexOddQ  Moves = model.HexOddQ  // odd columns are shifted down
	HexEvenQ Moves = model.HexEvenQ // even columns are
)

// A Terrain is what a terrain number means to one kind of unit:
//
//	struct {
//		// Cost is the length of a move into the cell, times Rules.Diagonal on a diagonal.
//		// It runs from MinCost to MaxCost; 0 means 1.
//		Cost float64
//		// Strength multiplies the break price and the break length of a wall; 0 means 1.
//		Strength int64
//		// Blocked makes the cell bedrock to this unit.
//		Blocked bool
//		// Locked makes the cell, if it is floor, a wall to this unit: a door
//		// that others walk through.
//		Locked bool
//	}
type Terrain = model.Terrain

func (r Rules) check(m *Map) error {
	size := m.Bounds().Max
	switch {
	case r.BreakPrice < 0:
		return fmt.Errorf("break price %d is negative", r.BreakPrice)
	case r.JumpPrice < 0:
		return fmt.Errorf("jump price %d is negative", r.JumpPrice)
	case r.JumpSpan < 0:
		return fmt.Errorf("jump span %d is negative", r.JumpSpan)
	case r.JumpSpan > 1 && r.JumpPrice == 0:
		return errors.New("a jump span needs a jump price")
	case !(r.BreakLength >= 0 && r.BreakLength <= MaxCost):
		return fmt.Errorf("break length %g is outside 0 to %g", r.BreakLength, MaxCost)
	case r.Moves > HexEvenQ:
		return checkMoves(r.Moves)
	case r.Diagonal != 0 && !(r.Diagonal >= 1 && r.Diagonal <= 2):
		return fmt.Errorf("a diagonal's factor of %g is outside 1 to 2", r.Diagonal)
	case r.Diagonal != 0 && (r.Moves == Four || r.Moves >= HexOddR):
		return errors.New("a diagonal's factor needs eight directions")
	case r.Size < 0:
		return fmt.Errorf("unit size %d is negative", r.Size)
	case r.Size > 1 && r.JumpPrice > 0:
		return fmt.Errorf("a unit of size %d cannot have a jump price", r.Size)
	case r.Size > 1 && r.Moves >= HexOddR:
		return fmt.Errorf("a unit of size %d does not go with hexagons", r.Size)
	case r.Costs != nil && r.Costs.Bounds().Max != size:
		layer := r.Costs.Bounds().Max
		return fmt.Errorf("the cost layer is %d×%d, but the map is %d×%d", layer.X, layer.Y, size.X, size.Y)
	}
	for i, t := range r.Terrain {
		if math.IsInf(t.Cost, 1) {
			return fmt.Errorf("terrain %d: a cost cannot be infinite; make the terrain blocked", i)
		}
		if inRange := t.Cost >= MinCost && t.Cost <= MaxCost; !inRange && t.Cost != 0 {
			return fmt.Errorf("terrain %d: cost %g is outside %g to %g", i, t.Cost, MinCost, MaxCost)
		}
		if t.Strength < 0 {
			return fmt.Errorf("terrain %d: strength %d is negative", i, t.Strength)
		}
	}
	topology := m.topology(r.Moves)
	return cmp.Or(r.checkRanges(), r.checkDirections(m), topology.CheckLayout())
}

func (r Rules) checkRanges() error {
	for _, n := range [...]struct {
		name               string
		value, least, most float64
	}{
		{"turn length", r.TurnLength, 0, MaxCost},
		{"climb length", r.ClimbLength, 0, MaxCost},
		{"drop length", r.DropLength, 0, MaxCost},
		{"maximum climb", r.MaxClimb, 0, math.Inf(1)},
		{"maximum drop", r.MaxDrop, 0, math.Inf(1)},
		{"run scale", r.RunScale, 1 / MaxCost, MaxCost},
		{"cell width", r.CellWidth, MinFactor, MaxFactor},
		{"cell height", r.CellHeight, MinFactor, MaxFactor},
		{"vertical factor", r.Vertical, MinFactor, MaxFactor},
		{"clearance", r.Clearance, 0, MaxClearance},
	} {
		if inRange := n.value >= n.least && n.value <= n.most; !inRange && n.value != 0 {
			return fmt.Errorf("%s %g is outside %g to %g", n.name, n.value, n.least, n.most)
		}
	}
	return nil
}

// checkDirections reports the rules of direction and shape that do not go together.
func (r Rules) checkDirections(m *Map) error {
	size, shape := m.Bounds().Max, m.Shape()
	isOblong, climbs := cmp.Or(r.CellWidth, 1) != 1 || cmp.Or(r.CellHeight, 1) != 1, r.ClimbLength+r.DropLength > 0
	switch {
	case r.Tobler && climbs:
		return errors.New("a climb length or a drop length does not go with Tobler's function")
	case r.RunScale != 0 && !r.Tobler:
		return errors.New("a run scale needs Tobler's function")
	case isOblong && r.Moves >= HexOddR:
		return errors.New("a cell size does not go with hexagons")
	case isOblong && r.Diagonal != 0:
		return errors.New("a cell size does not go with a diagonal's factor, which it sets itself")
	case r.Vertical != 0 && shape.Depth == 1:
		return errors.New("vertical moves need a map with several floors")
	case r.Steps != nil && r.Steps.Bounds().Max != size:
		layer := r.Steps.Bounds().Max
		return fmt.Errorf("the step layer is %d×%d, but the map is %d×%d", layer.X, layer.Y, size.X, size.Y)
	}
	for _, rule := range [...]struct {
		name string
		isOn bool
	}{
		{"a turn length", r.TurnLength > 0},
		{"a length or a limit for climbs", climbs || r.MaxClimb+r.MaxDrop > 0},
		{"Tobler's function", r.Tobler},
		{"a step layer", r.Steps != nil},
		{"a cell size", isOblong},
		{"edges that wrap", shape.Wrap != NoWrap},
		{"floors", shape.Depth > 1},
	} {
		if rule.isOn && r.Size > 1 {
			return fmt.Errorf("a unit of size %d does not go with %s", r.Size, rule.name)
		}
	}
	return nil
}

func checkMoves(moves Moves) error {
	if moves > HexEvenQ {
		return fmt.Errorf("moves %d is not a set of directions", moves)
	}
	return nil
}

func (r Rules) costsOn(m *Map) *CostLayer { return cmp.Or(r.Costs, m.Costs()) }

// on returns the rules as they hold on a map.
func (r Rules) on(m *Map) model.Rules {
	return model.Rules{
		BreakPrice: r.BreakPrice, JumpPrice: r.JumpPrice, JumpSpan: r.JumpSpan, Moves: r.Moves, Size: r.Size, Terrain: r.Terrain,
		BreakLength: r.BreakLength, Diagonal: r.Diagonal, Costs: r.costsOn(m).inner(), MeanCost: r.MeanCost, Unit: r.Unit,
		TurnLength: r.TurnLength, ClimbLength: r.ClimbLength, DropLength: r.DropLength, MaxClimb: r.MaxClimb, MaxDrop: r.MaxDrop,
		Tobler: r.Tobler, RunScale: r.RunScale, Steps: r.Steps.inner(), CellWidth: r.CellWidth, CellHeight: r.CellHeight, Vertical: r.Vertical,
		Clearance: r.Clearance,
	}
}
