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
	facing := func(p Problem, side sapper.Side) Problem {
		p.Query.Facing = side
		return p
	}
	shaped := func(p Problem, depth int, wrap sapper.Wrap, heights ...float64) Problem {
		p.Grid.Shaped(sapper.Shape{Depth: depth, Wrap: wrap}, heights...)
		return p
	}
	hilly := func(p Problem, heights ...float64) Problem { return shaped(p, 1, sapper.NoWrap, heights...) }
	eastward := func(numbers ...float64) *sapper.StepLayer {
		return Steps(len(numbers), 1, map[sapper.Side][]float64{sapper.East: numbers})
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

		"the first move turns for free":     {Marked("S../..G", "", rules{TurnLength: 10}, 0), curve{{0, 13}}},
		"a reversal is two notches of four": {facing(Marked("SG", "", rules{TurnLength: 10}, 0), sapper.West), curve{{0, 21}}},
		"three of six":                      {facing(Marked("SG", "", rules{TurnLength: 10, Moves: sapper.HexOddR}, 0), sapper.West), curve{{0, 31}}},
		"and four of eight":                 {facing(Marked("SG", "", rules{TurnLength: 10, Moves: sapper.Eight}, 0), sapper.West), curve{{0, 41}}},
		"a later arrival faces the way on":  {Marked("S..@/.@.@/...G", "010/000/000", rules{TurnLength: 5, Terrain: []sapper.Terrain{1: {Cost: 0.5}}}, 0), curve{{0, 10}}},
		"a link keeps the facing":           {link(Marked("S.@G.", "", rules{TurnLength: 10}, 0), 1, 4, sapper.Link{}), curve{{0, 23}}},
		"a jump turns":                      {facing(Marked("S#G", "", rules{TurnLength: 10, JumpPrice: 1}, 1), sapper.North), curve{{1, 11}}},

		"a climb and a drop":              {hilly(Marked("S.G", "", rules{ClimbLength: 2, DropLength: 0.5}, 0), -1, 3, 0), curve{{0, 11.5}}},
		"a jump climbs from end to end":   {hilly(Marked("S#G", "", rules{ClimbLength: 2, JumpPrice: 1}, 1), 0, 50, 1), curve{{1, 3}}},
		"a climb at its limit":            {hilly(Marked("SG", "", rules{MaxClimb: 0.3}, 0), 0.1, 0.4), curve{{0, 1}}},
		"a drop past its limit":           {hilly(Marked("SG", "", rules{MaxDrop: sapper.Flat}, 0), 1, 0), nil},
		"no height is bedrock":            {hilly(Marked("S.G", "", rules{}, 0), 0, math.NaN(), 0), nil},
		"no climb from a start with none": {hilly(Marked("SG", "", rules{ClimbLength: 1, MaxClimb: 1}, 0), inf, 7), curve{{0, 1}}},
		"Tobler's best slope":             {hilly(Marked("SG", "", rules{Tobler: true, RunScale: 20}, 0), 1, 0), curve{{0, 1}}},
		"Tobler spares a break's length":  {hilly(Marked("S#", "", rules{Tobler: true, BreakLength: 3}, 0).To(1, 0), 0, 1), curve{{0, 3 + math.Exp(3.675)}}},
		"a jump's run is all its cells":   {hilly(Marked("S#G", "", rules{Tobler: true, JumpPrice: 1}, 1), 0, 0, 1), curve{{1, math.Exp(1.925)}}},
		"a diagonal's run is √2":          {hilly(Marked("S@/@G", "", rules{Tobler: true, Moves: cutting, Diagonal: 1}, 0), 0, 0, 0, root2), curve{{0, math.Exp(3.675)}}},

		"a step's factor is that of the cell left": {Marked("S.G", "", rules{Steps: eastward(2, 5, 100)}, 0), curve{{0, 7}}},
		"it is for one way":                        {Marked("G.S", "", rules{Steps: eastward(2, inf, 100)}, 0), curve{{0, 2}}},
		"infinity forbids a jump":                  {Marked("S#G", "", rules{JumpPrice: 1, Steps: eastward(inf, 1, 1)}, 1), nil},
		"it multiplies a break's length":           {Marked("S#G", "", rules{BreakLength: 4, Steps: eastward(3, 1, 1)}, 0), curve{{0, 16}}},
		"oblong cells":                             {Marked("S../..G", "", rules{CellWidth: 3, CellHeight: 4, Moves: sapper.Eight}, 0), curve{{0, 8}}},
		"a jump over them":                         {Marked("S/#/G", "", rules{CellHeight: 4, JumpPrice: 1}, 1), curve{{1, 4}}},

		"a walk round the world":     {shaped(Marked(".S@.G", "", rules{}, 0), 1, sapper.WrapX), curve{{0, 2}}},
		"a corner across the edge":   {shaped(Marked("S@#/@@G", "", rules{Moves: sapper.EightPastOne}, 0), 1, sapper.WrapX), nil},
		"a jump across it":           {shaped(Marked("#S@G#", "", rules{JumpPrice: 1, JumpSpan: 2}, 1), 1, sapper.WrapX), curve{{1, 1}}},
		"a radius across it":         {asking(shaped(Marked("G@S..", "", rules{}, 0), 1, sapper.WrapX), 1), curve{{0, 2}}},
		"each floor wraps by itself": {shaped(Marked("././././S/@/G/.", "", rules{}, 0), 2, sapper.WrapY), curve{{0, 2}}},
		"no step to the next floor":  {shaped(Marked("./S/G/.", "", rules{}, 0), 2, sapper.NoWrap), nil},
		"nor a jump":                 {shaped(Marked("S/#/G/.", "", rules{JumpPrice: 1}, 1), 2, sapper.NoWrap), nil},
		"nor a radius":               {asking(shaped(Marked("./S/G/.", "", rules{}, 0), 2, sapper.NoWrap), 9), nil},
		"digging to another floor":   {shaped(Marked("S./#@/G.", "", rules{Vertical: 3, BreakPrice: 1}, 1), 3, sapper.NoWrap), curve{{1, 6}}},
		"flying keeps the facing":    {shaped(Marked("S.@/@.G", "", rules{Vertical: 2, TurnLength: 10}, 0), 2, sapper.NoWrap), curve{{0, 4}}},
	}
}
