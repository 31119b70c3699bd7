package model

import (
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
)

// Features is a set of the ways in which a problem differs from the plainest one:
// walking in four directions, on cells that all cost 1, to one goal.
//
// Every engine and every shortcut spells out the features that it knows. None
// may say "all but these", except the general engine, so a new feature shuts
// them all out until someone teaches it to them.
//
// Blocked terrain, locked doors and a walking unit's size are not features, because [World.Grid]
// already shows the map as that unit sees it.
type Features uint64

// The features.
const (
	Diagonals      Features = 1 << iota // eight directions, under any of the three corner rules
	DiagonalFactor                      // with Diagonals: it is not √2
	Hexagons                            // six directions
	Costs                               // some cell has a cost other than 1
	CostLayer                           // with Costs: a layer has a number other than 1
	LayerBedrock                        // a layer has a number that is not finite
	MeanCosts                           // with Costs: the cell that a move leaves counts too
	ZeroLengths                         // some move may have no length
	Breaks                              // the budget pays the break price
	BreakLengths                        // a break adds to the length, and is free unless there are Breaks too
	Strengths                           // with either: some cell has a strength above 1
	LargeBreaks                         // a unit larger than a cell has a break price or length
	Jumps                               // the budget pays the jump price
	LongJumps                           // with Jumps: one may clear several walls
	Fenced                              // the map has a fence
	FreeLinks                           // it has a link with no price, open to the unit
	PricedLinks                         // it has one that the budget may pay for
	Turning                             // a turn adds to the length
	Oblong                              // a cell's width or its height is not 1
	Climbs                              // a rise or a drop adds to the length
	Tobler                              // a slope multiplies it
	ClimbLimits                         // one may forbid a move
	StepCosts                           // a step layer has a finite number other than 1
	StepBars                            // it has one that is not finite
	Wrapped                             // some edges join
	Floors                              // the map has several
	Vertical                            // with Floors: the unit may step between them
	SeveralStarts                       // the field has more than one start, or has lost them all
	Handicaps                           // its starts, or goals, begin with lengths of their own
	SeveralGoals                        // the query has more than one goal, or the field has lost them all
	LengthLimit                         // the query has a maximum length

	// EveryFeature is for tests. It stays last.
	EveryFeature Features = 1<<iota - 1
)

// Sets of features that are often asked about together.
const (
	AnyLinks  = FreeLinks | PricedLinks
	AnyPrices = Breaks | Jumps | PricedLinks
	// LengthsAlone change how long a move is. Whether it is legal, World.Grid shows.
	LengthsAlone = DiagonalFactor | Costs | CostLayer | LayerBedrock | MeanCosts | ZeroLengths | Turning | Oblong | Climbs | Tobler | StepCosts
	// Directed give the steps of each direction lengths of their own, or forbid some.
	Directed = Oblong | Climbs | Tobler | ClimbLimits | StepCosts | StepBars
	// Shaped change which cells are neighbours.
	Shaped = Wrapped | Floors | Vertical
)

// Has reports whether f holds all of the others.
func (f Features) Has(others Features) bool { return f&others == others }

// Within reports whether f holds nothing but known features.
func (f Features) Within(known Features) bool { return f&^known == 0 }

// Features returns those that the map and the rules have, for a unit with this
// budget. Terrain that no cell uses, and a price that cannot be paid, give none.
func (w *World) Features(budget int64) Features {
	f := w.always
	if w.Rules.BreakPrice <= budget {
		f |= w.ifBreaking
	}
	if price := w.Rules.JumpPrice; price > 0 && price <= budget {
		f |= Jumps | LongJumps.when(w.Rules.JumpSpan > 1)
	}
	return f | PricedLinks.when(w.links.leastPrice > 0 && w.links.leastPrice <= budget)
}

// findFeatures works out what Features needs that does not depend on the budget.
func (w *World) findFeatures() {
	rules, layer, diagonals := &w.Rules, w.measured.layer, w.Directions == geom.AllDirections
	steps, relief := w.measured.steps, w.relief()
	w.always = Diagonals.when(diagonals) |
		DiagonalFactor.when(diagonals && rules.Diagonal != math.Sqrt2) |
		Hexagons.when(w.Layout != geom.Squares) |
		Costs.when(!w.unitCosts) |
		CostLayer.when(layer.Least < 1 || layer.Most > 1) |
		LayerBedrock.when(layer.Bedrock) |
		MeanCosts.when(rules.MeanCost && !w.unitCosts) |
		ZeroLengths.when(layer.Least == 0 || steps.Least == 0 || w.links.instant) |
		LargeBreaks.when(rules.Size > 1 && rules.Breaks()) |
		Fenced.when(w.measured.fenced) |
		FreeLinks.when(w.links.free) |
		Turning.when(rules.TurnLength > 0) |
		Oblong.when(rules.IsOblong()) |
		Climbs.when(relief > 0 && max(rules.ClimbLength, rules.DropLength) > 0) |
		Tobler.when(rules.Tobler) |
		ClimbLimits.when(relief > min(rules.MaxClimb, rules.MaxDrop)) |
		StepCosts.when(steps.Least < 1 || steps.Most > 1) |
		StepBars.when(steps.Bedrock) |
		Wrapped.when(w.Wrap != geom.NoWrap) |
		Floors.when(w.FloorRows != 0) |
		Vertical.when(rules.Vertical > 0) |
		Handicaps.when(w.handicaps.Most > 0)
	w.ifBreaking = Breaks.when(rules.BreakPrice > 0) |
		BreakLengths.when(rules.BreakLength > 0) |
		Strengths.when(rules.Breaks() && w.Strongest > 1)
}

// Prices returns a number that divides every price, and one that no move within the budget passes.
// Both are 0 if there is nothing to pay.
func (w *World) Prices(f Features, budget int64) (charge, dearest int64) {
	if price := w.Rules.BreakPrice; f.Has(Breaks) {
		strength := min(w.Strongest, budget/price)
		if walls := 2 * int64(w.Rules.Size); f.Has(LargeBreaks) {
			strength = min(min(strength, math.MaxInt64/walls)*walls, budget/price)
		}
		charge, dearest = price, price*strength
	}
	if f.Has(Jumps) {
		charge, dearest = length.GCD(charge, w.Rules.JumpPrice), max(dearest, w.Rules.JumpPrice)
	}
	if f.Has(PricedLinks) {
		charge, dearest = 1, max(dearest, min(w.links.mostPrice, budget))
	}
	return charge, dearest
}

// when returns f if the condition holds, and otherwise none.
func (f Features) when(condition bool) Features { return f * Features(bit.If(condition)) }

// Unlimited is the budget that never runs out.
const Unlimited = math.MaxInt64
