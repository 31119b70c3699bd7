package model

import "math"

// Features is a set of the ways in which a problem differs from the plainest one:
// walking in four directions, on cells that all cost 1, to one goal.
//
// Every engine and every shortcut spells out the features that it knows. None
// may say "all but these", except the general engine, so a new feature shuts
// them all out until someone teaches it to them.
//
// Blocked terrain and a unit's size are not features, because [World.Grid]
// already shows the map as that unit sees it.
type Features uint32

// The features.
const (
	Diagonals    Features = 1 << iota // eight directions, under any of the three corner rules
	Costs                             // some cell has a cost other than 1
	Breaks                            // the budget pays the break price
	Strengths                         // with Breaks: some cell has a strength above 1
	Jumps                             // the budget pays the jump price
	LongJumps                         // with Jumps: one may clear several walls
	SeveralGoals                      // the query has more than one goal
	LengthLimit                       // the query has a maximum length

	// EveryFeature is for tests. It stays last.
	EveryFeature Features = 1<<iota - 1
)

// Has reports whether f holds all of the others.
func (f Features) Has(others Features) bool { return f&others == others }

// Within reports whether f holds nothing but known features.
func (f Features) Within(known Features) bool { return f&^known == 0 }

// Features returns those that the map and the rules have, for a unit with this
// budget. Terrain that no cell uses, and a price that cannot be paid, give none.
func (w *World) Features(budget int64) (f Features) {
	rules := &w.Rules
	if rules.Moves != Four {
		f |= Diagonals
	}
	if !w.unitCosts {
		f |= Costs
	}
	if rules.BreakPrice > 0 && rules.BreakPrice <= budget {
		if f |= Breaks; w.strongest > 1 {
			f |= Strengths
		}
	}
	if rules.JumpPrice > 0 && rules.JumpPrice <= budget {
		if f |= Jumps; rules.JumpSpan > 1 {
			f |= LongJumps
		}
	}
	return f
}

// Unlimited is the budget that never runs out.
const Unlimited = math.MaxInt64
