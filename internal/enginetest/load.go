package enginetest

import (
	"context"
	"image"

	"github.com/sapper/sapper"
)

// SampleRules has a set of rules for each way of searching.
var SampleRules = map[string]sapper.Rules{
	"walking":         {},
	"breaks":          {BreakPrice: 1},
	"jumps":           {JumpPrice: 1},
	"eight":           {Moves: sapper.Eight},
	"cutting corners": {Moves: sapper.EightCutCorners},
	"diagonal breaks": {Moves: sapper.Eight, BreakPrice: 1},
	"terrain":         {Terrain: []sapper.Terrain{{Cost: 1}, {Cost: 2}, {Cost: 3.5}}},
	"large unit":      {Size: 2},
	"hexagons":        {Moves: sapper.HexEvenQ, JumpPrice: 1},
	"timed breaks":    {Moves: sapper.Eight, Diagonal: 1.5, BreakLength: 4, MeanCost: true, Terrain: []sapper.Terrain{{}, {Cost: 2, Locked: true}}},
	"large breaker":   {Size: 2, BreakPrice: 1},
	"everything":      {BreakPrice: 2, JumpPrice: 3, JumpSpan: 2, Moves: sapper.EightPastOne, Terrain: []sapper.Terrain{{}, {Cost: 2, Strength: 2}}},
}

// LongWayRound is noise with a barrier between the start and the goal, so that
// every search has to cover much of it.
func LongWayRound(side int, rules sapper.Rules, budget int64) Problem {
	d, g := NewDice(side), NewGrid(side, side, Floor)
	d.Scatter(g, Wall, 0.2/float64(max(1, rules.Size*rules.Size*rules.Size)))
	for i := range g.Cells {
		switch p := g.Point(i); {
		case p.X == side/2 && p.Y < side-8:
			g.Cells[i] = Bedrock
		case p.Y < 2 || p.Y >= side-2:
			g.Cells[i] = Floor
		}
		g.Cells[i].Terrain = d.Uint32N(uint32(max(1, len(rules.Terrain))))
	}
	return Problem{Grid: g, Rules: rules, Query: sapper.Query{To: image.Pt(side-2, 0)}, Budget: budget}
}

// Winding is noise with many barriers, each with a clear lane beside it, so that the
// way leads through the whole map.
func Winding(side int, rules sapper.Rules, budget int64) Problem {
	p := LongWayRound(side, rules, budget)
	for i := range p.Grid.Cells {
		switch at := p.Grid.Point(i); {
		case at.X%16 == 8 && (at.Y+4*(at.X/16%2))%side >= 4:
			p.Grid.Cells[i] = Bedrock
		case at.X%16 > 5 && at.X%16 < 11 || at.Y < 4 || at.Y >= side-4:
			p.Grid.Cells[i] = Floor
		}
	}
	return p
}

// A Fuse is a context that counts how often it is asked, and is cancelled once
// it has been asked a given number of times. Engines ask as they work, so it
// stands in for a clock.
type Fuse struct {
	context.Context //nolint:containedctx // It is a context itself.
	Asked, length   int
}

// NewFuse returns a fuse that can be asked so many times.
func NewFuse(length int) *Fuse { return &Fuse{Context: context.Background(), length: length} }

// Err counts the question.
func (f *Fuse) Err() error {
	if f.Asked++; f.Asked > f.length {
		return context.Canceled
	}
	return nil
}

// NeverBlows is a length of fuse that outlasts any test.
const NeverBlows = 1 << 30
