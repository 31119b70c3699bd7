// Package sapper finds exact routes on grids where walls have a price.
//
// A route has a length and an amount spent. Breaking a wall, jumping one and
// taking a [Link] each have a price, paid from one budget. Between a start and a
// goal, the routes that no other beats on both counts form the trade-off curve,
// and each question asks for a part of it:
//
//   - [Finder.Shortest]: the least length within the budget.
//   - [Finder.Cheapest]: the least spent.
//   - [Finder.Tradeoffs]: the whole curve, from one search.
//
// Every answer is exact under every combination of [Rules], and the same input
// gives the same route on every machine. The engine is chosen privately.
//
// A point is x,y, counted from 0 at the top left.
//
// A [Map] holds cells, links and fences. [Rules] say how one kind of unit moves, on
// squares or hexagons, and a [Finder] holds the scratch memory of a search. Any
// number of goroutines may search one map, each with its own Finder, while nothing
// edits it. The next search sees an edit at once.
//
// A [Field] serves any number of units from one search, and package crowd keeps them
// apart. [Finder.Repair] brings it up to date after edits. A [Task] spreads a search over
// frames, an [Index] speeds up the queries on a map that seldom changes, and
// [Finder.Smooth] turns a route into straight lines at any angle.
package sapper
