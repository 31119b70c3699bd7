package search_test

import (
	"image"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

// These have enough goals to be asked of the near ones first.
func TestManyGoalsAgainstTheOracle(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(4) {
			g, rules := d.Map(f, func(d enginetest.Dice) image.Point { return image.Pt(20+d.IntN(30), 20+d.IntN(20)) })
			p := d.Problem(g, rules)
			p.Query.GoalRadius, p.Query.OrTo, p.HeadStarts = enginetest.Pick(d, 0, 0, 2.5), nil, nil
			p.Query.InSight = p.Query.GoalRadius > 0 && d.OneIn(2)
			gap := enginetest.Pick(d, 0, 6, 15) // that most goals keep from the start
			for range 90 {
				if goal := d.Point(g); !goal.In(image.Rect(-gap, -gap, gap, gap).Add(p.Query.From)) {
					p.Query.OrTo = append(p.Query.OrTo, goal)
				}
			}
			enginetest.Verify(t, enginetest.CheckQuestions, enginetest.NewRig(p), p)
		}
	})
}

func TestWorkFollowsTheNearGoalsAndTheLinksThatMatter(t *testing.T) {
	t.Parallel()
	const side, floors = 128, 4
	workOn := func(m *sapper.Map, q sapper.Query) int64 {
		finder := enginetest.Must(sapper.NewFinder(m, sapper.Rules{Unit: 1, Terrain: []sapper.Terrain{1: {Cost: 2}}}))
		return workOf(finder, func() error { return errorOf(finder.Shortest(t.Context(), q, 0)) })
	}
	d, g := enginetest.FixedDice(0), enginetest.NewGrid(side, floors*side, enginetest.Floor)
	for i := range g.Cells {
		g.Cells[i].Terrain = uint32(d.IntN(8) / 7)
		if g.Point(i).Y%side == 0 {
			g.Cells[i] = enginetest.Wall
		}
	}
	m, q := g.ToMap(), sapper.Query{From: image.Pt(5, side+5), To: image.Pt(9, 2*side-5)}
	bare := workOn(m, q)
	for range 2000 {
		enginetest.Must(0, m.AddLink(sapper.Link{From: d.Point(g), To: d.Point(g), ClosedTo: 1}))
	}
	if work := workOn(m, q); work != bare {
		t.Errorf("closed links raise the work from %d to %d", bare, work)
	}
	for range 100 {
		top := image.Pt(d.IntN(side), 1+d.IntN(side-1)+side*d.IntN(floors-1))
		enginetest.Must(0, m.AddPortal(top, top.Add(image.Pt(0, side))))
	}
	if work := workOn(m, q); work > 4*bare {
		t.Errorf("stairs raise the work from %d to %d", bare, work)
	}

	q.OrTo = []image.Point{q.From.Add(image.Pt(2, 1))}
	for range 4000 {
		q.OrTo = append(q.OrTo, d.Point(g))
	}
	if work := workOn(g.ToMap(), q); work > int64(len(q.OrTo))/4 {
		t.Errorf("%d goals take the work %d", len(q.OrTo), work)
	}
}
