package main

import (
	"errors"
	"image"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// rivalQueries is the default number of queries, which the slowest rival sets.
const rivalQueries = 32

// rivalsFor returns the other ways to answer a race's question. The libraries
// always give a route. Neither has a way to state a budget.
func rivalsFor(r *race) []*runner {
	leastSpent := func(action sapper.Action, price int64) *runner {
		return r.textbook("least-spent BFS, with no routes", plain(func(b *textbook.Baseline, from, to image.Point) (sapper.Route, bool) {
			route, found := b.LeastSpent(from, to, int(r.budget/price), action)
			route.Spent *= price
			return route, found
		}), totalsOnly)
	}
	switch r.name {
	case "shortest":
		return []*runner{gruidJPS(newFloorPlan(r.board)), gonumAStar(newFloorPlan(r.board), false)}
	case "eight":
		return []*runner{gruidAStar(newFloorPlan(r.board)), gonumAStar(newFloorPlan(r.board), true)}
	case "breaks":
		return []*runner{leastSpent(sapper.Break, r.rules.BreakPrice)}
	case "mana":
		return []*runner{leastSpent(sapper.Jump, r.rules.JumpPrice)}
	}
	return nil
}

func reportRivals(o options, p *page) error {
	contested := slices.DeleteFunc(slices.Clone(questions), func(q question) bool {
		return !slices.Contains([]string{"shortest", "eight", "breaks", "mana"}, q.name)
	})
	chosen, questionsErr := choose("questions", o.questions, contested)
	sets, setsErr := chooseSets(o.sets)
	boards, boardsErr := loadBoards(o)
	if err := errors.Join(questionsErr, setsErr, boardsErr); err != nil {
		return err
	}
	if o.queries == 0 {
		o.queries = rivalQueries
	}
	p.printf("%s, with %v. Each figure is the rival's time over Sapper's, with its routes.\n\n", machine(), sets[0])
	rows := [][]string{{"Question", "Rival", "Mean", "Worst"}}
	for _, q := range chosen {
		names, micros, err := raceRivals(q, boards, sets[0], o)
		if err != nil {
			return err
		}
		for i, name := range names[1:] {
			lead := micros[i+1].over(micros[0])
			rows = append(rows, []string{q.title, name, times(lead.mean()), times(slices.Min(lead))})
		}
	}
	p.table("Summary", rows)
	return nil
}

// raceRivals times Sapper, and then the rivals.
func raceRivals(q question, boards []*board, set instructionSet, o options) (names []string, micros []series, err error) {
	for _, b := range boards {
		r, err := newRace(q, b, o)
		if err != nil {
			return nil, nil, err
		}
		own, err := r.sapper(set, withRoutes)
		if err != nil {
			return nil, nil, err
		}
		runners := append([]*runner{own}, rivalsFor(r)...)
		if err := r.run(runners, o); err != nil {
			return nil, nil, err
		}
		for i, x := range runners {
			if i == len(names) {
				names, micros = append(names, x.name), append(micros, nil)
			}
			micros[i] = append(micros[i], r.micros(x))
		}
	}
	return names, micros, nil
}

// A floorPlan is the quickest map that a rival's callbacks could read: a flag
// for each cell, inside a border.
type floorPlan struct {
	size image.Point
	open []bool
}

func newFloorPlan(b *board) floorPlan {
	size := b.Bounds().Max
	f := floorPlan{size, make([]bool, (size.X+2)*(size.Y+2))}
	for _, p := range b.floor {
		f.open[f.index(p)] = true
	}
	return f
}

func (f *floorPlan) index(p image.Point) int   { return (p.Y+1)*(f.size.X+2) + p.X + 1 }
func (f *floorPlan) point(i int) image.Point   { return image.Pt(i%(f.size.X+2)-1, i/(f.size.X+2)-1) }
func (f *floorPlan) isOpen(p image.Point) bool { return f.open[f.index(p)] }

// allows reports whether a move from the floor cell p stays on floor and cuts no corner.
func (f *floorPlan) allows(p, d image.Point) bool {
	return f.isOpen(p.Add(d)) && f.isOpen(image.Pt(p.X+d.X, p.Y)) && f.isOpen(image.Pt(p.X, p.Y+d.Y))
}

// sides returns the longer and the shorter side of a move.
func sides(d image.Point) (longer, shorter int) {
	x, y := max(d.X, -d.X), max(d.Y, -d.Y)
	return max(x, y), min(x, y)
}
