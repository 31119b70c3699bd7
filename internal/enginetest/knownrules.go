package enginetest

import (
	"image"
	"math"

	"github.com/sapper/sapper"
)

// knownRules has a case for each sentence of docs/rules.md that the oracle could misread too.
func knownRules() map[string]known {
	type rules = sapper.Rules
	link := func(p Problem, x1, x2 int, l sapper.Link) Problem {
		l.From, l.To = image.Pt(x1, 0), image.Pt(x2, 0)
		p.Grid.Links = append(p.Grid.Links, l)
		return p
	}
	fence := func(p Problem, from, to image.Point) Problem {
		p.Grid.SetFence(sapper.Fence{From: from, To: to}, true)
		return p
	}
	asking := func(p Problem, radius float64, avoid ...image.Point) Problem {
		p.Query.GoalRadius, p.Query.Avoid = radius, avoid
		return p
	}
	strong, door := []sapper.Terrain{1: {Strength: 3}}, []sapper.Terrain{1: {Locked: true, Strength: 2}}
	cutting, large := sapper.EightCutCorners, rules{Size: 2, BreakPrice: 1, Terrain: strong}
	inf, root2 := math.Inf(1), math.Sqrt2

	return map[string]known{
		"a break for time alone":           {Marked("S#G/.#./...", "010", rules{BreakLength: 1, Terrain: strong}, 0), curve{{0, 5}}},
		"a break that saves no time":       {Marked("S#G/.#./...", "010/010", rules{BreakLength: 2, Terrain: strong}, 0), curve{{0, 6}}},
		"a break for time and a price":     {Marked("S#G/.#./...", "", rules{BreakLength: 0.5, BreakPrice: 2}, 2), curve{{0, 6}, {2, 2.5}}},
		"a break is as long on a diagonal": {Marked("S@/@#", "", rules{BreakLength: 5, Moves: cutting}, 0).To(1, 1), curve{{0, 5 + root2}}},
		"a locked door is a wall":          {Marked("S.G", "010", rules{BreakPrice: 1, Terrain: door}, 2), curve{{2, 2}}},
		"a locked door can be jumped":      {Marked("S.G", "010", rules{JumpPrice: 1, Terrain: door}, 1), curve{{1, 1}}},

		"a large unit's strengths add up":         {Marked("S.#G./..#..", "00100", large, 9), curve{{4, 3}}},
		"bedrock stops a large breaker":           {Marked("S.#G./..@..", "", large, 9), nil},
		"a large diagonal covers an L":            {Marked("S.#/.G#/###", "", rules{Size: 2, BreakPrice: 1, Moves: cutting}, 5), curve{{3, root2}}},
		"a large unit's corners must be floor":    {Marked("S../.G./#..", "", rules{Size: 2, BreakPrice: 1, Moves: sapper.Eight}, 5), curve{{0, 2}}},
		"a large breaker walks off what it is on": {Marked("SG./.#.", "", large, 0), curve{{0, 1}}},

		"a diagonal of 1":            {Marked("S.../..../...G", "", rules{Moves: sapper.Eight, Diagonal: 1}, 0), curve{{0, 3}}},
		"a diagonal of 1.4":          {Marked("S.../..../...G", "", rules{Moves: sapper.Eight, Diagonal: 1.4}, 0), curve{{0, 3.8}}},
		"odd rows lie further right": {Marked(".S/G@", "", rules{Moves: sapper.HexOddR}, 0), curve{{0, 1}}},
		"even rows do":               {Marked(".S/G@", "", rules{Moves: sapper.HexEvenR}, 0), curve{{0, 2}}},
		"odd columns lie lower":      {Marked(".G/S@", "", rules{Moves: sapper.HexOddQ}, 0), curve{{0, 1}}},
		"a jump along hexagons":      {Marked("S@@/#@@/@#@/@G@", "", rules{Moves: sapper.HexOddR, JumpPrice: 1, JumpSpan: 2}, 1), curve{{1, 1}}},
		"no jump down a zigzag":      {Marked("S@/#@/G@", "", rules{Moves: sapper.HexOddR, JumpPrice: 1}, 1), nil},

		"a link that leads away first": {link(Marked(".S.....G", "", rules{}, 0), 0, 7, sapper.Link{}), curve{{0, 2}}},
		"a link is one-way":            {link(Marked("S@G", "", rules{}, 0), 2, 0, sapper.Link{}), nil},
		"a link has its own length":    {link(Marked("S@G", "", rules{Terrain: []sapper.Terrain{{Cost: 9}}}, 0), 0, 2, sapper.Link{Length: 2.5}), curve{{0, 2.5}}},
		"a link has a price":           {link(Marked("S...G", "", rules{}, 5), 0, 4, sapper.Link{Instant: true, Price: 3}), curve{{0, 4}, {3, 0}}},
		"no link on to a wall":         {link(Marked("S@#", "", rules{BreakPrice: 1}, 5).To(2, 0), 0, 2, sapper.Link{}), nil},
		"a link that is closed":        {link(Marked("S@G", "", rules{Unit: 3}, 0), 0, 2, sapper.Link{ClosedTo: 6}), nil},

		"a fence stops a walk":           {fence(Marked("SG/..", "", rules{}, 0), image.Pt(0, 0), image.Pt(1, 0)), curve{{0, 3}}},
		"a fence is one-way":             {fence(Marked("SG/..", "", rules{}, 0), image.Pt(1, 0), image.Pt(0, 0)), curve{{0, 1}}},
		"a fence stops a break":          {fence(Marked("S#G", "", rules{BreakPrice: 1}, 1), image.Pt(0, 0), image.Pt(1, 0)), nil},
		"a fence stops a jump":           {fence(Marked("S##G", "", rules{JumpPrice: 1, JumpSpan: 2}, 1), image.Pt(1, 0), image.Pt(2, 0)), nil},
		"a fence at a corner":            {fence(Marked("S./.G", "", rules{Moves: cutting}, 0), image.Pt(1, 0), image.Pt(1, 1)), curve{{0, 2}}},
		"a link breaks a thin wall":      {link(fence(Marked("SG/..", "", rules{}, 2), image.Pt(0, 0), image.Pt(1, 0)), 0, 1, sapper.Link{Price: 2}), curve{{0, 3}, {2, 1}}},
		"a layer multiplies the terrain": {Marked("S.G", "010", rules{Terrain: []sapper.Terrain{1: {Cost: 3}}, Costs: Layer(3, 7, 0.5, 0)}, 0), curve{{0, 1.5}}},
		"NaN is bedrock, even to a jump": {Marked("S#G", "", rules{JumpPrice: 1, Costs: Layer(3, 1, math.NaN(), 1)}, 1), nil},
		"infinity is no corner to pass":  {Marked("S./.G", "", rules{Moves: sapper.Eight, Costs: Layer(2, 1, inf, 1, 1)}, 0), curve{{0, 2}}},
		"a mean cost":                    {Marked("S#G", "", rules{BreakPrice: 1, MeanCost: true, Costs: Layer(3, 7, 2, 4)}, 1), curve{{1, 7.5}}},
		"a mean from infinity":           {Marked("S.G", "", rules{MeanCost: true, Costs: Layer(3, inf, 2, 4)}, 0), curve{{0, 5}}},
		"a mean from blocked terrain":    {Marked("SG", "10", rules{MeanCost: true, Terrain: []sapper.Terrain{1: {Blocked: true, Cost: 4}}}, 0), curve{{0, 2.5}}},

		"a jump over a dear start": {link(Marked(".#G", "010", rules{JumpPrice: 1, MeanCost: true, Terrain: []sapper.Terrain{1: {Cost: 9}}}, 1).From(1, 0), 1, 0, sapper.Link{}),
			curve{{0, 5}, {1, 2}}},
		"no free step back into bedrock": {Marked("..../G..@", "", rules{BreakPrice: 2, Costs: Layer(4, 0, 0, 0, 0, 0.5, 0, 0, 0)}, 1).From(3, 1), curve{{0, 0.5}}},

		"an avoided cell is bedrock":  {asking(Marked("S#G/...", "", rules{BreakPrice: 1, Moves: sapper.Eight}, 1), 0, image.Pt(1, 0)), curve{{0, 4}}},
		"beside an avoided goal":      {asking(Marked("S../.../..G", "", rules{}, 0), 1, image.Pt(2, 2)), curve{{0, 3}}},
		"a radius reaches a diagonal": {asking(Marked("S../.../..G", "", rules{}, 0), 1.5), curve{{0, 2}}},
		"a radius counts hexagons":    {asking(Marked("S../.../..G", "", rules{Moves: sapper.HexOddR}, 0), 1.9), curve{{0, 2}}},
	}
}
