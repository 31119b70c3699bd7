package enginetest

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// A known is a problem whose answer was worked out apart from the oracle.
type known struct {
	Problem
	want curve
}

type curve = [][2]float64 // of spent and length

const noLimit = sapper.Unlimited

// KnownCurves checks the known problems, and the oracle on them.
func KnownCurves(t *testing.T, newRig func(Problem) *Rig) {
	all := knownFaults()
	maps.Copy(all, knownRules())
	for name, c := range all {
		t.Run(name, func(t *testing.T) {
			var want textbook.Curve
			for _, point := range c.want {
				want = append(want, textbook.Totals{Spent: int64(point[0]), Length: point[1]})
			}
			for _, p := range c.Disguises() {
				r := newRig(p)
				budgets := []int64{p.Budget}
				for _, point := range want {
					budgets = append(budgets, point.Spent, max(point.Spent-1, 0))
				}
				for _, p.Budget = range budgets {
					if got := p.World().Curve(p.Query, p.Budget); !slices.EqualFunc(got, want.Within(p.Budget), textbook.Totals.Equal) {
						t.Fatalf("the oracle gives %v, want %v\n%v", got, want.Within(p.Budget), p)
					}
					Verify(t, CheckQuestions, r, p)
				}
			}
		})
	}
}

// knownFaults has a case for each kind of fault that pathfinders are known to have.
func knownFaults() map[string]known {
	walk, breaks, jumps := sapper.Rules{}, sapper.Rules{BreakPrice: 1}, sapper.Rules{JumpPrice: 10}
	eight := sapper.Rules{Moves: sapper.Eight}
	costs := func(rules sapper.Rules, costs ...float64) sapper.Rules {
		for _, cost := range costs {
			rules.Terrain = append(rules.Terrain, sapper.Terrain{Cost: cost})
		}
		return rules
	}
	strong := sapper.Rules{BreakPrice: 1, Terrain: []sapper.Terrain{1: {Strength: 3}}}
	water := sapper.Rules{BreakPrice: 1, JumpPrice: 1, Terrain: []sapper.Terrain{1: {Blocked: true}}}

	return map[string]known{
		"no penalty finds the middle route":        {Marked("S##G/.##./.#../....", "", breaks, 2), curve{{0, 9}, {1, 7}, {2, 3}}},
		"a charge that buys nothing":               {Marked("S##G/.##./.##./....", "", breaks, 5), curve{{0, 9}, {2, 3}}},
		"an early arrival shuts out no later one":  {Marked("S#..#G/...###", "", breaks, 2), curve{{1, 7}, {2, 5}}},
		"a goal on a wall is out of reach on foot": {Marked("S.#", "", walk, 0).To(2, 0), nil},
		"a goal on a wall is paid for":             {Marked("S.#", "", breaks, 1).To(2, 0), curve{{1, 2}}},
		"a goal in bedrock":                        {Marked("S.@", "", breaks, noLimit).To(2, 0), nil},
		"a start on a wall is free":                {Marked("#.G", "", breaks, 1), curve{{0, 2}}},
		"a start in bedrock is free":               {Marked("@.G", "", walk, 0), curve{{0, 2}}},
		"a search leaves the map alone":            {Marked("S#./..G", "", breaks, 1), curve{{0, 3}}},
		"a search from both ends stops too soon":   {Marked(stopsTooSoon, "", walk, 0), curve{{0, 44}}},
		"x is across":                              {Marked("S#G/.#./...", "", walk, 0), curve{{0, 6}}},
		"already there":                            {Marked("S..", "", walk, 0), curve{{0, 0}}},
		"already there, in bedrock":                {Marked("@..", "", breaks, 3), curve{{0, 0}}},
		"a sealed goal":                            {Marked("S..../...../...##/...#G", "", breaks, 1), curve{{1, 7}}},
		"a sealed goal, on foot":                   {Marked("S..../...../...##/...#G", "", walk, 0), nil},
		"the diagonal estimate":                    {Marked(".#..#./.....G/..#.../S.....", "", eight, 0), curve{{0, 3 + 2*math.Sqrt2}}},
		"touching walls, cutting no corner":        {Marked("S#./#G./...", "", eight, 0), nil},
		"touching walls, past one corner":          {Marked("S#./#G./...", "", sapper.Rules{Moves: sapper.EightPastOne}, 0), nil},
		"touching walls, cutting any corner":       {Marked("S#./#G./...", "", sapper.Rules{Moves: sapper.EightCutCorners}, 0), curve{{0, math.Sqrt2}}},
		"terrain cheaper than 1":                   {Marked("S....G/......", "000000/111111", costs(walk, 1, 0.25), 0), curve{{0, 2.5}}},
		"a detour with jumps is shorter":           {Marked("S.....G/.#.#.#.", "", jumps, 30), curve{{0, 6}, {30, 5}}},
		"a jump clears no thick wall":              {Marked("S##G", "", jumps, 100), nil},
		"a longer span does":                       {Marked("S##G", "", sapper.Rules{JumpPrice: 10, JumpSpan: 2}, 100), curve{{10, 1}}},
		"a jump off a wall":                        {Marked("##G", "", jumps, 10), curve{{10, 1}}},
		"no jump on to a wall":                     {Marked("##S", "", jumps, 10), nil},
		"no jump over bedrock":                     {Marked("S@G", "", jumps, 10), nil},
		"strength, not the count of walls":         {Marked("S#G/.#./###", "010/000/000", strong, 3), curve{{1, 4}, {3, 2}}},
		"one strong wall is as dear as two weak":   {Marked("S#.../.##.G", "01000/00000", sapper.Rules{BreakPrice: 1, Terrain: []sapper.Terrain{1: {Strength: 2}}}, 2), curve{{2, 5}}},
		"blocked terrain is bedrock":               {Marked("S#G/...", "010/010", water, noLimit), nil},
		"rounding buys nothing":                    {Marked("S../#@./..G", "012/303/214", costs(breaks, 1, 0.1, 0.2, 0.3, 0.001), 1), curve{{0, 0.601}}},
		"a short move counts beside a vast one":    {Marked("S#.G/...@", "0001/0000", costs(breaks, 1, sapper.MaxCost), 1), curve{{0, 1e12 + 4}, {1, 1e12 + 2}}},
		"no sum wraps round":                       {Marked("S####G", "", sapper.Rules{BreakPrice: 1 << 62}, noLimit), nil},
		"no product wraps round":                   {Marked("S#G", "", sapper.Rules{BreakPrice: 1 << 32, Terrain: []sapper.Terrain{{Strength: 1 << 32}}}, noLimit), nil},
	}
}

// On stopsTooSoon, a patch that was queued again comes up at its old place in the queue.
const stopsTooSoon = "" +
	"...................#................./" +
	"....................##............#../" +
	"................................##.../" +
	"..........................#....#...../" +
	"...........#..............#....#G..../" +
	"............#.............#.....##.../" +
	"............#.............#.......#../" +
	"..........#..........#............#../" +
	"....................#............#..#/" +
	"....................#..............#./" +
	"......S...........#..#.............../" +
	"..................#...##...........#./" +
	"..................#.....#.........#../" +
	"....................#................"
