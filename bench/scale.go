package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/sapper/sapper"
)

func reportScale(o options, p *page) error {
	// These are the questions that one route answers on plain cells.
	onPlainCells := slices.DeleteFunc(slices.Clone(questions), func(q question) bool {
		return !slices.Contains([]string{"shortest", "cheapest", "breaks", "mana", "eight"}, q.name)
	})
	chosen, questionsErr := choose("questions", o.questions, onPlainCells)
	sets, setsErr := chooseSets(o.sets)
	if err := errors.Join(questionsErr, setsErr); err != nil {
		return err
	}
	if o.largest < 2*smallSide {
		return fmt.Errorf("-largest must be at least %d", 2*smallSide)
	}
	p.printf("%s, %v. The maps are noise with 20%% walls, and the searches give routes.\n\n", machine(), sets[0])
	s := scaleReport{o, chosen, sets[0]}
	growth, err := s.growth()
	if err != nil {
		return err
	}
	p.table("Round a barrier, in ns for each cell of the map", growth)
	nearby, err := s.nearby()
	if err != nil {
		return err
	}
	p.table("Short searches, in µs", nearby)
	return nil
}

type scaleReport struct {
	options
	chosen []question
	instructionSet
}

// growth times searches that must cover much of the map, with a warmed Finder.
func (s scaleReport) growth() ([][]string, error) {
	rows := [][]string{{"Question"}}
	for _, q := range s.chosen {
		rows = append(rows, []string{q.title})
	}
	bytesPerCell := make(series, len(s.chosen))
	for side := min(1024, s.largest); side <= s.largest; side *= 2 {
		m, err := noise(side, s.seed)
		if err != nil {
			return nil, err
		}
		cells := float64(side) * float64(side)
		rows[0] = append(rows[0], fmt.Sprintf("%d²", side))
		q := query{[]image.Point{{0, 0}}, image.Pt(side-1, 0)}
		if err := errors.Join(
			paint(m, image.Rect(0, 0, side, 2), sapper.Floor),
			paint(m, image.Rect(side/2, 0, side/2+1, side-32), sapper.Bedrock),
		); err != nil {
			return nil, err
		}
		for i, question := range s.chosen {
			micros, bytes, err := s.timeOn(m, question, []query{q})
			if err != nil {
				return nil, err
			}
			rows[i+1], bytesPerCell[i] = append(rows[i+1], figure(micros*1e3/cells)), bytes/cells
		}
	}
	rows[0] = append(rows[0], "Bytes a cell")
	for i, bytes := range bytesPerCell {
		rows[i+1] = append(rows[i+1], figure(bytes))
	}
	return rows, nil
}

// timeOn returns the µs that a query takes, and the bytes that the Finder and
// its buffer then hold. There is no baseline here, but the routes are replayed.
func (s scaleReport) timeOn(m *sapper.Map, q question, queries []query) (micros, bytes float64, err error) {
	r := &race{question: q, board: &board{name: fmt.Sprintf("noise of %d²", m.Bounds().Dx()), Map: m}, queries: queries}
	before := heapBytes()
	x, err := r.sapper(s.instructionSet, withRoutes)
	if err == nil {
		err = r.run([]*runner{x}, s.options)
	}
	bytes = heapBytes() - before
	return r.micros(x), bytes, err
}

const smallSide = 128

// nearby times ten-step queries and sealed ends, on a small map and a vast one.
func (s scaleReport) nearby() ([][]string, error) {
	side := min(8192, s.largest)
	small, smallErr := noise(smallSide, s.seed)
	vast, vastErr := noise(side, s.seed)
	if err := errors.Join(smallErr, vastErr); err != nil {
		return nil, err
	}
	// The room has walls of bedrock, so that no budget opens it.
	room, inside := image.Rect(2, 2, 14, 14), image.Pt(8, 8)
	for _, m := range []*sapper.Map{small, vast} {
		if err := errors.Join(paint(m, room, sapper.Bedrock), paint(m, room.Inset(1), sapper.Floor)); err != nil {
			return nil, err
		}
	}
	corner, cornerErr := tenSteps(small, s.seed)
	anywhere, anywhereErr := tenSteps(vast, s.seed)
	if err := errors.Join(cornerErr, anywhereErr); err != nil {
		return nil, err
	}
	rows := [][]string{{
		"Question", fmt.Sprintf("Ten steps on %d²", smallSide), fmt.Sprintf("The same on %d²", side), "Anywhere on it",
		fmt.Sprintf("Sealed goal on %d²", smallSide), fmt.Sprintf("On %d²", side),
	}}
	for _, q := range s.chosen {
		sealed := q
		sealed.ask = expectingNoRoute(q.ask)
		into := func(from []query) []query {
			from = slices.DeleteFunc(slices.Clone(from[:100]), func(q query) bool { return q.starts[0].In(room) })
			for i := range from {
				from[i].goal = inside
			}
			return from
		}
		row := []string{q.title}
		for _, c := range []struct {
			m        *sapper.Map
			question question
			queries  []query
		}{{small, q, corner}, {vast, q, corner}, {vast, q, anywhere}, {small, sealed, into(corner)}, {vast, sealed, into(anywhere)}} {
			micros, _, err := s.timeOn(c.m, c.question, c.queries)
			if err != nil {
				return nil, err
			}
			row = append(row, figure(micros))
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func expectingNoRoute(ask method) method {
	return func(a *asker, q query, _ func(sapper.Route)) error {
		switch err := ask(a, q, func(sapper.Route) {}); {
		case err == nil:
			return errors.New("found a route into a sealed room")
		case errors.Is(err, sapper.ErrNoRoute):
			return nil
		default:
			return err
		}
	}
}

// tenSteps draws pairs of cells whose shortest walk has ten moves.
func tenSteps(m *sapper.Map, seed uint64) ([]query, error) {
	finder, err := sapper.NewFinder(m, sapper.Rules{})
	r, side := rand.New(rand.NewPCG(seed, 1)), m.Bounds().Dx()
	var queries []query
	for err == nil && len(queries) < 2000 {
		from, across := image.Pt(r.IntN(side-10), 10+r.IntN(side-20)), r.IntN(11)
		to := from.Add(image.Pt(across, (10-across)*(2*r.IntN(2)-1)))
		var joined bool
		if joined, err = finder.Reachable(context.Background(), sapper.Query{From: from, To: to, MaxLength: 10}, 0); joined {
			queries = append(queries, query{[]image.Point{from}, to})
		}
	}
	return queries, err
}

// noise returns a square map. A smaller one is the top left corner of a larger.
func noise(side int, seed uint64) (*sapper.Map, error) {
	m, err := sapper.NewMap(side, side)
	row := make([]sapper.Kind, side)
	for y := 0; y < side && err == nil; y++ {
		r := rand.NewPCG(seed, uint64(y))
		for x := range row {
			row[x] = [5]sapper.Kind{sapper.Wall}[r.Uint64()%5]
		}
		err = m.SetRow(y, row)
	}
	return m, err
}

func paint(m *sapper.Map, area image.Rectangle, kind sapper.Kind) error {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if err := m.Set(image.Pt(x, y), sapper.Cell{Kind: kind}); err != nil {
				return err
			}
		}
	}
	return nil
}

func heapBytes() float64 {
	runtime.GC()
	runtime.GC() // a pool keeps its contents through the first
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
