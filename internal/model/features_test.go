package model_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/enginetest"
)

// A rule with no feature would be ignored by every tuned engine. Add each new one here.
func TestEveryRuleIsAFeatureOrShowsInTheGrid(t *testing.T) {
	type rules = sapper.Rules
	terrain := func(t sapper.Terrain) []sapper.Terrain { return []sapper.Terrain{t} }
	cases := map[string]struct{ off, on rules }{
		"BreakPrice":  {rules{}, rules{BreakPrice: 1}},
		"JumpPrice":   {rules{}, rules{JumpPrice: 1}},
		"JumpSpan":    {rules{JumpPrice: 1}, rules{JumpPrice: 1, JumpSpan: 2}},
		"Moves":       {rules{}, rules{Moves: sapper.Eight}},
		"Size":        {rules{}, rules{Size: 2}},
		"Terrain":     {rules{}, rules{Terrain: terrain(sapper.Terrain{Cost: 0.5})}},
		"Cost":        {rules{}, rules{Terrain: terrain(sapper.Terrain{Cost: 2})}},
		"Strength":    {rules{BreakPrice: 1}, rules{BreakPrice: 1, Terrain: terrain(sapper.Terrain{Strength: 2})}},
		"Blocked":     {rules{}, rules{Terrain: terrain(sapper.Terrain{Blocked: true})}},
		"Locked":      {rules{}, rules{Terrain: terrain(sapper.Terrain{Locked: true})}},
		"BreakLength": {rules{}, rules{BreakLength: 1}},
		"Diagonal":    {rules{Moves: sapper.Eight}, rules{Moves: sapper.Eight, Diagonal: 1}},
		"Costs":       {rules{}, rules{Costs: enginetest.Layer(3, 1, 1, 1, 1, 2, 1)}},
		"MeanCost":    {rules{Terrain: terrain(sapper.Terrain{Cost: 2})}, rules{Terrain: terrain(sapper.Terrain{Cost: 2}), MeanCost: true}},
		"Unit":        {rules{Unit: 1}, rules{Unit: 2}},
	}
	for _, field := range slices.Concat(reflect.VisibleFields(reflect.TypeFor[rules]()), reflect.VisibleFields(reflect.TypeFor[sapper.Terrain]())) {
		c := cases[field.Name]
		pose := func(r rules) *engine.Problem {
			p := enginetest.Marked("S#G/...", "", r, 9)
			p.Grid.Links = []sapper.Link{{ClosedTo: 1}}
			return p.Posed(engine.Shortest)
		}
		off, on := pose(c.off), pose(c.on)
		if on.Features.Within(off.Features) && slices.Equal(on.World.Grid.Floor, off.World.Grid.Floor) {
			t.Errorf("no case shows that %s gives a problem a feature", field.Name)
		}
	}
}
