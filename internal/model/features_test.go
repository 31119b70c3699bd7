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
		"TurnLength":  {rules{}, rules{TurnLength: 1}},
		"ClimbLength": {rules{}, rules{ClimbLength: 1}},
		"DropLength":  {rules{}, rules{DropLength: 1}},
		"MaxClimb":    {rules{}, rules{MaxClimb: 1}},
		"MaxDrop":     {rules{}, rules{MaxDrop: 1}},
		"Tobler":      {rules{}, rules{Tobler: true}},
		"RunScale":    {rules{}, rules{Tobler: true, RunScale: 2}}, // which it needs
		"Steps":       {rules{}, rules{Steps: enginetest.Steps(3, 2, map[sapper.Side][]float64{sapper.East: {1, 1, 1, 1, 2, 1}})}},
		"CellWidth":   {rules{}, rules{CellWidth: 2}},
		"CellHeight":  {rules{}, rules{CellHeight: 2}},
		"Vertical":    {rules{}, rules{Vertical: 1}},
	}
	for _, field := range slices.Concat(reflect.VisibleFields(reflect.TypeFor[rules]()), reflect.VisibleFields(reflect.TypeFor[sapper.Terrain]())) {
		if field.Name == "Clearance" { // which bears on lines, and on no move
			continue
		}
		c := cases[field.Name]
		pose := func(r rules) *engine.Problem {
			p := enginetest.Marked("S#G/...", "", r, 9)
			p.Grid.Links = []sapper.Link{{ClosedTo: 1}}
			p.Grid.Shaped(sapper.Shape{Depth: 2}, 0, 0, 0, 0, 2, 0)
			return p.Posed(engine.Shortest)
		}
		off, on := pose(c.off), pose(c.on)
		if on.Features.Within(off.Features) && slices.Equal(on.World.Grid.Floor, off.World.Grid.Floor) {
			t.Errorf("no case shows that %s gives a problem a feature", field.Name)
		}
	}
}
