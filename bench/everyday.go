package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sapper/sapper"
)

// A job is something that a game does many times a second.
type job struct {
	name, title string
	against     string // what the hand-written code does
	// prepare returns the job's two sides.
	prepare func(*site) (own, withSapper side)
}

func (j job) key() string { return j.name }

// A side does a job for the ith time, and returns a number that sums up its answers.
type side func(i int) float64

// A site is a map on which a job is done.
type site struct {
	*request
	kind mapKind
	set  instructionSet
}

const siteSide, jobsInRound = 256, 256

var jobs = []job{
	{"nearest", "The nearest of 2000 items", "BFS", nearestItem},
	{"range", "A movement range of 8, on terrain", "Dijkstra with buckets", movementRange},
	{"stairs", "A walk on one of 4 floors, with 1500 stairs", "A*", func(s *site) (side, side) { return walkOnFloors(s, 1500, 0) }},
	{"closed", "The same with 20 stairs, and 20,000 closed links", "A*", func(s *site) (side, side) { return walkOnFloors(s, 20, 20000) }},
	{"reach", "A tick of 20 edits and 3000 times Reachable", "labelling afresh", reachableTick},
	{"field", "A plain field, read out whole", "BFS", wholeField},
}

// reportEveryday races Sapper against code that was written for each job alone.
func reportEveryday(o options, p *page) error {
	chosen, jobsErr := choose("questions", o.questions, jobs)
	sets, setsErr := chooseSets(o.sets)
	if err := errors.Join(jobsErr, setsErr); err != nil {
		return err
	}
	p.printf("%s, %v. The maps are %d², and the moves in four directions. Each figure is the hand-written code's time over Sapper's.\n\n", machine(), sets[0], siteSide)
	rows := [][]string{{"Job", "Hand-written"}}
	for _, kind := range mapKinds {
		rows[0] = append(rows[0], kind.name)
	}
	var all series
	for _, j := range chosen {
		row := []string{j.title, j.against}
		for _, kind := range mapKinds {
			s := &site{&request{dice: rand.New(rand.NewPCG(o.seed, 0))}, kind, sets[0]}
			s.Map = newMap(image.Pt(siteSide, siteSide), kind.draw(siteSide, s.dice))
			best, err := j.race(s, o)
			if err != nil {
				return fmt.Errorf("%s, on %s: %w", j.title, kind.name, err)
			}
			row, all = append(row, times(best[0]/best[1])), append(all, best[0]/best[1])
		}
		rows = append(rows, row)
	}
	p.table("Summary", rows)
	p.table("Overall", [][]string{{"Jobs", "Mean", "Worst"}, {"All", times(all.mean()), times(slices.Min(all))}})
	return nil
}

// race returns the µs of each side, for doing the job once.
func (j job) race(s *site, o options) (best [2]float64, _ error) {
	own, withSapper := j.prepare(s)
	count := jobsInRound
	if o.queries > 0 {
		count = min(count, o.queries)
	}
	for i := range count {
		if want, got := own(i), withSapper(i); got != want {
			return best, fmt.Errorf("time %d gives %v, but the hand-written code gives %v", i, got, want)
		}
	}
	round := func(do side) func() {
		return func() {
			for i := range count {
				do(i)
			}
		}
	}
	best = bestTimes(o, round(own), round(withSapper))
	return [2]float64{best[0] / float64(count), best[1] / float64(count)}, nil
}

func (s *site) finder() *sapper.Finder {
	return must(newAsker(s.Map, s.rules, 0, s.set, withRoutes)).finder
}

// lengthOrNone is -1 for no route.
func lengthOrNone(route sapper.Route, err error) float64 {
	if errors.Is(err, sapper.ErrNoRoute) {
		return -1
	}
	return must(route, err).Length
}

func nearestItem(s *site) (own, withSapper side) {
	starts, items := s.floorCells(jobsInRound, s.Bounds()), s.floorCells(2000+jobsInRound, s.Bounds())
	grid, finder, buffer := newOwnGrid(s.Map, s.rules), s.finder(), new(sapper.Buffer)
	return func(i int) float64 { return grid.nearest(starts[i], items[i:][:2000]) },
		func(i int) float64 {
			q := sapper.Query{From: starts[i], To: items[i], OrTo: items[i+1:][:1999], Buffer: buffer}
			return lengthOrNone(finder.Shortest(context.Background(), q, 0))
		}
}

func movementRange(s *site) (own, withSapper side) {
	const moves = 8
	s.scatter(sapper.Floor, 0.2, sapper.Terrain{Cost: 2})
	s.scatter(sapper.Floor, 0.1, sapper.Terrain{Cost: 3})
	starts, grid, finder := s.floorCells(jobsInRound, s.Bounds()), newOwnGrid(s.Map, s.rules), s.finder()
	options := sapper.FieldOptions{MaxLength: moves, Reuse: new(sapper.Field)}
	return func(i int) float64 { return float64(len(grid.within(starts[i], moves))) },
		func(i int) float64 {
			field := must(finder.FieldFrom(context.Background(), starts[i], 0, options))
			return float64(len(must(field.Within(moves))))
		}
}

// walkOnFloors has so many stairs, each two links, and so many links that are closed to the unit.
func walkOnFloors(s *site, stairs, closed int) (own, withSapper side) {
	const floors, pitch = 4, siteSide + 2
	var layouts [floors]layout
	for i := range layouts {
		layouts[i] = s.kind.draw(siteSide, s.dice)
	}
	s.Map, s.rules.Unit = newMap(image.Pt(siteSide, floors*pitch), func(p image.Point) bool {
		return p.Y%pitch >= siteSide || layouts[p.Y/pitch](image.Pt(p.X, p.Y%pitch))
	}), 1
	grid := newOwnGrid(s.Map, s.rules)
	grid.floors = pitch * grid.stride
	for placed := 0; placed < stairs; {
		top := s.floorIn(image.Rect(0, 0, siteSide, (floors-1)*pitch))
		if foot := top.Add(image.Pt(0, pitch)); s.At(foot).Kind == sapper.Floor {
			check(errors.Join(s.AddLink(sapper.Link{From: top, To: foot}), s.AddLink(sapper.Link{From: foot, To: top})))
			grid.stairs[grid.cell(top)] |= leadsDown
			grid.stairs[grid.cell(foot)] |= leadsUp
			placed++
		}
	}
	for range closed {
		check(s.AddLink(sapper.Link{From: s.floorIn(s.Bounds()), To: s.floorIn(s.Bounds()), ClosedTo: s.rules.Unit}))
	}
	// Half the walks are short. Each has a route.
	var queries []sapper.Query
	for floor := image.Rect(0, pitch, siteSide, pitch+siteSide); len(queries) < jobsInRound; {
		from := s.floorIn(floor)
		to := s.floorIn(s.round(from, []int{nearby, siteSide}[len(queries)%2]).Intersect(floor))
		if grid.walk(from, to) >= 0 {
			queries = append(queries, sapper.Query{From: from, To: to, Buffer: new(sapper.Buffer)})
		}
	}
	finder := s.finder()
	return func(i int) float64 { return grid.walk(queries[i].From, queries[i].To) },
		func(i int) float64 { return lengthOrNone(finder.Shortest(context.Background(), queries[i], 0)) }
}

// reachableTick builds and digs at random. Its edits come at the start of a tick, so that one labelling serves the hand-written code.
func reachableTick(s *site) (own, withSapper side) {
	const edits, questions = 20, 3000
	var edited []image.Point
	for range edits * jobsInRound / 2 {
		edited = append(edited, s.cellIn(s.Bounds()))
	}
	ends := slices.DeleteFunc(s.floorCells(4*questions, s.Bounds()), func(p image.Point) bool { return slices.Contains(edited, p) })[:questions+jobsInRound+1]
	grid, finder := newOwnGrid(s.Map, s.rules), s.finder()
	editsOf := func(tick int) []image.Point { return edited[tick%(jobsInRound/2)*edits:][:edits] } // the later ticks undo the earlier
	own = func(tick int) (joined float64) {
		for _, p := range editsOf(tick) {
			grid.costs[grid.cell(p)] ^= 1
		}
		grid.label()
		for i, from := range ends[:questions] {
			if grid.lengths[grid.cell(from)] == grid.lengths[grid.cell(ends[i+tick+1])] {
				joined++
			}
		}
		return joined
	}
	return own, func(tick int) (joined float64) {
		for _, p := range editsOf(tick) {
			check(s.Set(p, sapper.Cell{Kind: s.At(p).Kind ^ sapper.Wall}))
		}
		for i, from := range ends[:questions] {
			if must(finder.Reachable(context.Background(), sapper.Query{From: from, To: ends[i+tick+1]}, 0)) {
				joined++
			}
		}
		return joined
	}
}

// wholeField sums the lengths along the map's diagonal.
func wholeField(s *site) (own, withSapper side) {
	starts, grid, finder := s.floorCells(jobsInRound, s.Bounds()), newOwnGrid(s.Map, s.rules), s.finder()
	options, lengths := sapper.FieldOptions{Reuse: new(sapper.Field)}, make([]float64, siteSide*siteSide)
	own = func(i int) (sum float64) {
		grid.field(starts[i])
		for y := range siteSide {
			sum += float64(grid.lengths[grid.cell(image.Pt(y, y))])
		}
		return sum
	}
	return own, func(i int) (sum float64) {
		field := must(finder.FieldFrom(context.Background(), starts[i], 0, options))
		check(field.Rows(0, 0, lengths, nil))
		for y := range siteSide {
			if length := lengths[y*siteSide+y]; !math.IsInf(length, 1) {
				sum += length + 1
			}
		}
		return sum
	}
}
