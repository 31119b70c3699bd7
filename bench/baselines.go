package main

import (
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// A baseline makes a textbook method's solver for a world.
type baseline func(w textbook.World, routes bool) solver

// A solver passes on a route for each unit of a query.
type solver func(q query, found func(sapper.Route)) error

// oneByOne makes a solver that searches once for each unit.
func oneByOne(find func(from, to image.Point) (sapper.Route, bool)) solver {
	return func(q query, found func(sapper.Route)) error {
		for _, start := range q.starts {
			route, ok := find(start, q.goal)
			if !ok {
				return sapper.ErrNoRoute
			}
			found(route)
		}
		return nil
	}
}

func plain(search func(b *textbook.Baseline, from, to image.Point) (sapper.Route, bool)) baseline {
	return func(w textbook.World, routes bool) solver {
		b := textbook.NewBaseline(w)
		b.Routes = routes
		return oneByOne(func(from, to image.Point) (sapper.Route, bool) { return search(b, from, to) })
	}
}

func gated(search func(g *textbook.Gated, from, to image.Point) (sapper.Route, bool)) baseline {
	return func(w textbook.World, routes bool) solver {
		g := textbook.NewGated(w)
		g.Routes = routes
		return oneByOne(func(from, to image.Point) (sapper.Route, bool) { return search(g, from, to) })
	}
}

var (
	bfs        = plain((*textbook.Baseline).BFS)
	gatedAStar = gated((*textbook.Gated).AStar)
	withMana   = plain(func(b *textbook.Baseline, from, to image.Point) (sapper.Route, bool) {
		route, found := b.Jumps(from, to, 10)
		route.Spent *= 10
		return route, found
	})
)

func withBreaks(budget int) baseline {
	return plain(func(b *textbook.Baseline, from, to image.Point) (sapper.Route, bool) {
		return b.Breaks(from, to, budget)
	})
}

func aStar(diagonals bool, budget int) baseline {
	return plain(func(b *textbook.Baseline, from, to image.Point) (sapper.Route, bool) {
		return b.AStar(from, to, diagonals, budget)
	})
}

func jumping(prices textbook.Prices, charges int, charge int64) baseline {
	return plain(func(b *textbook.Baseline, from, to image.Point) (sapper.Route, bool) {
		route, found := b.Jumping(from, to, prices, charges)
		route.Spent *= charge
		return route, found
	})
}

// byField makes a solver that searches once for all the units.
func byField(search func(goal image.Point), routeFrom func(image.Point) (sapper.Route, bool)) solver {
	read := oneByOne(func(from, _ image.Point) (sapper.Route, bool) { return routeFrom(from) })
	return func(q query, found func(sapper.Route)) error {
		search(q.goal)
		return read(q, found)
	}
}

func dijkstra(w textbook.World, routes bool) solver {
	g := textbook.NewGated(w)
	g.Routes = routes
	return byField(g.Dijkstra, g.RouteFrom)
}

func directed(search func(b *textbook.Directed, from, to image.Point) (sapper.Route, bool)) baseline {
	return func(w textbook.World, routes bool) solver {
		b := textbook.NewDirected(w)
		b.Routes = routes
		return oneByOne(func(from, to image.Point) (sapper.Route, bool) { return search(b, from, to) })
	}
}

func directedField(w textbook.World, routes bool) solver {
	b := textbook.NewDirected(w)
	b.Routes = routes
	return byField(b.Field, b.RouteFrom)
}

func leastSpentField(budget int) baseline {
	return func(w textbook.World, routes bool) solver {
		c := textbook.NewCharges(w)
		c.Routes = routes
		return byField(func(goal image.Point) { c.Field(goal, budget) }, c.ShortestFrom)
	}
}

func priced(solverOf func(*textbook.Priced) solver) baseline {
	return func(w textbook.World, routes bool) solver {
		p := textbook.NewPriced(w)
		p.Routes = routes
		return solverOf(p)
	}
}

var (
	bySpent      = priced(func(p *textbook.Priced) solver { return oneByOne(p.Cheapest) })
	bySpentField = priced(func(p *textbook.Priced) solver { return byField(p.CheapestField, p.CheapestFrom) })
)

func withDominance(budget int) baseline {
	return priced(func(p *textbook.Priced) solver {
		return byField(func(goal image.Point) { p.Field(goal, budget) }, p.ShortestFrom)
	})
}

func biObjective(budget int) baseline {
	return priced(func(p *textbook.Priced) solver {
		return func(q query, found func(sapper.Route)) error {
			if !p.Tradeoffs(q.starts[0], q.goal, budget, found) {
				return sapper.ErrNoRoute
			}
			return nil
		}
	})
}
