package main

import (
	"context"
	"image"
	"math/rand/v2"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/textbook"
)

// A question is one row of the benchmark.
type question struct {
	name, title string
	against     string // the name of its baseline
	rules       sapper.Rules
	budget      int64
	draw        func(*board, *rand.Rand) query
	// queries is the default number. It is enough that the branch predictor
	// cannot learn Sapper's searches, and few enough to wait for the baseline.
	queries  int
	ask      method
	baseline baseline
	furnish  []furnishing
}

func (q question) key() string { return q.name }

// A method is one of those of an asker.
type method func(*asker, query, func(sapper.Route)) error

var (
	breaking = sapper.Rules{BreakPrice: 1}
	hiking   = sapper.Rules{Moves: sapper.Eight, Tobler: true}
	siege    = sapper.Rules{Moves: sapper.Eight, Terrain: terrainOf(3), BreakPrice: 1}

	shortest, cheapest, wholeCurve = (*asker).shortest, (*asker).cheapest, (*asker).wholeCurve
	shortestField, cheapestField   = fieldWith(sapper.FieldOptions{}), fieldWith(sapper.FieldOptions{Cheapest: true})
)

// questions has the rules that games have, and then the plain ones.
var questions = []question{
	onTerrain("terrain", "Terrain, four directions", "A*", sapper.Rules{}, aStar(false, 0)),
	onTerrain("terrain-eight", "Terrain, eight directions", "A*", sapper.Rules{Moves: sapper.Eight}, aStar(true, 0)),
	{"terrain-field", "Terrain, field", "Dijkstra", sapper.Rules{Moves: sapper.Eight, Terrain: terrainOf(1)}, 0, squad, 8, shortestField, dijkstra, []furnishing{patches}},
	{"raster", "Raster", "A*", sapper.Rules{Moves: sapper.Eight}, 0, joinedPair, 32, shortest, gated((*textbook.Gated).Raster), []furnishing{hills}},
	onTerrain("breach", "Breach", "A*", sapper.Rules{Moves: sapper.Eight, Terrain: terrainOf(3), BreakLength: 20}, gatedAStar),
	{"siege", "Siege", "A* over (cell, spent)", siege, 20, joinedPair, 16, shortest, aStar(true, 20), []furnishing{patches}},
	{"eight-breaks", "Eight directions, 10 breaks", "A* over (cell, spent)", sapper.Rules{BreakPrice: 1, Moves: sapper.Eight}, 10, joinedPair, 16, shortest, aStar(true, 10), nil},
	onTerrain("hexagons", "Terrain, hexagons", "A*", sapper.Rules{Moves: sapper.HexOddR}, gatedAStar),
	onTerrain("fences", "Terrain, fences", "A*", sapper.Rules{Moves: sapper.Eight}, gatedAStar, fences),
	onTerrain("mean-cost", "Terrain, mean cost", "A*", sapper.Rules{Moves: sapper.Eight, MeanCost: true}, gatedAStar),
	onTerrain("links", "Terrain, 36 links", "A*", sapper.Rules{Moves: sapper.Eight}, gatedAStar, links),

	{"tobler", "Tobler's slopes", "A*", hiking, 0, joinedPair, 32, shortest, directed((*textbook.Directed).Hike), []furnishing{relief}},
	{"tobler-field", "Tobler's slopes, field", "Dijkstra", hiking, 0, squad, 8, shortestField, directedField, []furnishing{relief}},
	{"steps-field", "Step layer, field", "Dijkstra", sapper.Rules{Moves: sapper.Eight, Terrain: terrainOf(1)}, 0, squad, 8, shortestField, directedField, []furnishing{patches, wind}},
	onTerrain("turning", "Turning, four directions", "A* over (cell, facing)", sapper.Rules{TurnLength: 5}, directed((*textbook.Directed).Turning)),
	onTerrain("turning-eight", "Turning, eight directions", "A* over (cell, facing)", sapper.Rules{Moves: sapper.Eight, TurnLength: 5}, directed((*textbook.Directed).Turning)),

	{"field-3", "Field, 3 breaks", "least-spent BFS", breaking, 3, squad, 8, shortestField, leastSpentField(3), nil},
	{"field-20", "Field, 20 breaks", "least-spent BFS", breaking, 20, squad, 4, shortestField, leastSpentField(20), nil},
	{"siege-field", "Siege, field", "Dijkstra with dominance", siege, 10, squad, 2, shortestField, withDominance(10), []furnishing{patches}},
	{"siege-curve", "Siege, whole curve", "bi-objective A*", siege, 20, joinedPair, 8, wholeCurve, biObjective(20), []furnishing{patches}},
	{"raster-curve", "Raster, whole curve", "bi-objective A*", sapper.Rules{Moves: sapper.Eight, BreakPrice: 1}, 20, joinedPair, 8, wholeCurve, biObjective(20), []furnishing{hills}},
	{"siege-cheapest", "Siege, Cheapest", "Dijkstra by (spent, length)", siege, sapper.Unlimited, partedPair, 16, cheapest, bySpent, []furnishing{patches}},
	{"cheapest-field", "Siege, Cheapest field", "Dijkstra by (spent, length)", siege, sapper.Unlimited, scatteredSquad, 4, cheapestField, bySpentField, []furnishing{patches}},
	{"both-prices", "Both prices", "A* over (cell, spent)", sapper.Rules{BreakPrice: 2, JumpPrice: 3}, 20, joinedPair, 16, shortest, jumping(textbook.Prices{Break: 2, Jump: 3, Span: 1}, 20, 1), nil},
	{"long-jumps", "Jumps over 3 walls", "A* over (cell, spent)", sapper.Rules{JumpPrice: 10, JumpSpan: 3}, 100, joinedPair, 16, shortest, jumping(textbook.Prices{Jump: 1, Span: 3}, 10, 10), nil},

	{"shortest", "Plain, four directions", "BFS", sapper.Rules{}, 0, joinedPair, 200, shortest, bfs, nil},
	{"eight", "Plain, eight directions", "A*", sapper.Rules{Moves: sapper.Eight}, 0, joinedPair, 200, shortest, aStar(true, 0), nil},
	{"cheapest", "Fewest breaks", "0-1 BFS", breaking, sapper.Unlimited, partedPair, 100, cheapest, plain((*textbook.Baseline).Cheapest), nil},
	{"breaks", "10 breaks", "BFS over (cell, spent)", breaking, 10, joinedPair, 64, shortest, withBreaks(10), nil},
	{"mana", "100 mana", "BFS over (cell, spent)", sapper.Rules{JumpPrice: 10}, 100, joinedPair, 64, shortest, withMana, nil},
	{"field", "200 units, one goal", "200 runs of BFS", sapper.Rules{}, 0, army, 4, shortestField, bfs, nil},
	{"curve", "Whole curve, 100 breaks", "BFS over (cell, spent)", breaking, 100, joinedPair, 16, (*asker).tradeoffs, withBreaks(100), nil},
}

// onTerrain returns a question with nothing to spend, on patches of terrain.
func onTerrain(name, title, against string, rules sapper.Rules, b baseline, more ...furnishing) question {
	if rules.Terrain == nil {
		rules.Terrain = terrainOf(1)
	}
	return question{name, title, against, rules, 0, joinedPair, 32, shortest, b, append([]furnishing{patches}, more...)}
}

// An asker uses the public API as a careful caller would, reusing its memory.
// Its methods pass on the route of each of a query's units.
type asker struct {
	finder    *sapper.Finder
	budget    int64
	mode      mode
	buffer    sapper.Buffer
	lastField *sapper.Field
}

// memoryLimit is well above the default, for the largest maps of the scale report.
const memoryLimit = 16 << 30

func newAsker(m *sapper.Map, rules sapper.Rules, budget int64, l instructionSet, mode mode) (*asker, error) {
	defer kernel.Use(kernel.Use(l.InstructionSet))
	finder, err := sapper.NewFinder(m, rules)
	if err != nil {
		return nil, err
	}
	finder.SetMemoryLimit(memoryLimit)
	return &asker{finder: finder, budget: budget, mode: mode}, nil
}

func (a *asker) query(q query) sapper.Query {
	return sapper.Query{From: q.starts[0], To: q.goal, TotalsOnly: a.mode == totalsOnly, Buffer: &a.buffer}
}

func (a *asker) shortest(q query, found func(sapper.Route)) error {
	route, err := a.finder.Shortest(context.Background(), a.query(q), a.budget)
	found(route)
	return err
}

func (a *asker) cheapest(q query, found func(sapper.Route)) error {
	route, err := a.finder.Cheapest(context.Background(), a.query(q), a.budget)
	found(route)
	return err
}

// tradeoffs finds the whole curve, and passes on the end that the baseline finds.
func (a *asker) tradeoffs(q query, found func(sapper.Route)) error {
	routes, err := a.finder.Tradeoffs(context.Background(), a.query(q), a.budget)
	if err == nil {
		found(routes[len(routes)-1])
	}
	return err
}

// wholeCurve passes on every point.
func (a *asker) wholeCurve(q query, found func(sapper.Route)) error {
	routes, err := a.finder.Tradeoffs(context.Background(), a.query(q), a.budget)
	for _, route := range routes {
		found(route)
	}
	return err
}

func fieldWith(opts sapper.FieldOptions) method {
	return func(a *asker, q query, found func(sapper.Route)) error { return a.field(q, opts, found) }
}

func (a *asker) field(q query, opts sapper.FieldOptions, found func(sapper.Route)) error {
	opts.Reuse = a.lastField
	field, err := a.finder.FieldTo(context.Background(), []image.Point{q.goal}, a.budget, opts)
	a.lastField = field
	for i := 0; i < len(q.starts) && err == nil; i++ {
		var route sapper.Route
		if a.mode == totalsOnly {
			route, err = field.Totals(q.starts[i], a.budget)
		} else {
			route, err = field.Route(q.starts[i], a.budget, &a.buffer)
		}
		found(route)
	}
	return err
}
