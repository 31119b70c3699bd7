package search_test

import (
	"context"
	"errors"
	"image"
	"math"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

func randomRepairs(t *testing.T, size enginetest.Scale, maps, rounds int) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(maps) {
			g, rules := d.Map(f, size)
			p := d.Problem(g, rules)
			if d.OneIn(2) {
				p.Budget = 0
			}
			d.CheckRepairs(t, enginetest.NewRig(p), p, rounds)
		}
	})
}

func TestRandomSmallRepairs(t *testing.T) { randomRepairs(t, enginetest.Small, 12, 6) }

func TestRandomRoomyRepairs(t *testing.T) {
	randomRepairs(t, func(d enginetest.Dice) image.Point { return image.Pt(14+d.IntN(20), 14+d.IntN(10)) }, 4, 6)
}

// unpricedRules has a set of rules for each way in which a field is repaired.
func unpricedRules(side int) map[string]sapper.Rules {
	terrain := []sapper.Terrain{{Cost: 1}, {Cost: 2}, {Cost: 7}}
	layer := func(first float64) *sapper.CostLayer {
		numbers := make([]float64, side*side)
		for i := range numbers {
			numbers[i] = 2 + math.Sin(float64(i))
		}
		numbers[0] = first
		return enginetest.Layer(side, numbers...)
	}
	return map[string]sapper.Rules{
		"plain":         {},
		"breach":        {Moves: sapper.Eight, Terrain: terrain, BreakLength: 20},
		"raster":        {Moves: sapper.Eight, Costs: layer(1), MeanCost: true},
		"a free cell":   {Costs: layer(0)},
		"large breaker": {Size: 2, Terrain: terrain, BreakLength: 3},
	}
}

// workOf returns the work that a job takes, which stands in for its time.
func workOf(f *sapper.Finder, job func() error) int64 {
	task := f.NewTask(job)
	enginetest.Must(task.Run(math.MaxInt))
	return task.Work()
}

func TestRepairCostsWhatTheEditsChange(t *testing.T) {
	t.Parallel()
	const side = 160
	for name, rules := range unpricedRules(side) {
		p := enginetest.LongWayRound(side, rules, 0)
		p.Grid.With([]sapper.Link{{From: image.Pt(1, 1), To: image.Pt(3, 1)}}, sapper.Fence{To: image.Pt(1, 0)})
		if rules.Size > 1 {
			p.Grid.Fences = nil
		}
		m, far := p.Grid.ToMap(), image.Pt(4, 1)
		f, field := enginetest.Must(sapper.NewFinder(m, rules)), new(sapper.Field)
		afresh := workOf(f, func() error {
			_, err := f.FieldTo(t.Context(), textbook.Goals(p.Query), 0, sapper.FieldOptions{Reuse: field})
			return err
		})
		edits := map[string]func() error{
			"a wall":       func() error { return m.Set(far, enginetest.Wall) },
			"terrain":      func() error { return m.Set(far.Add(image.Pt(2, 0)), sapper.Cell{Terrain: 2}) },
			"a link":       func() error { return m.AddLink(sapper.Link{From: image.Pt(0, 0), To: image.Pt(2, 1)}) },
			"a copied map": func() error { return m.CopyFrom(p.Grid.ToMap()) },
		}
		if rules.Size <= 1 {
			edits["a fence"] = func() error { return m.AddFence(sapper.Fence{From: image.Pt(2, 0), To: image.Pt(2, 1)}) }
		}
		if rules.Costs != nil {
			edits["a number"] = func() error { return rules.Costs.Set(far, 2.5) }
			edits["a copied layer"] = func() error { return rules.Costs.CopyFrom(unpricedRules(side)[name].Costs) }
		}
		for what, edit := range edits {
			enginetest.Must(0, edit())
			if work := workOf(f, func() error { return f.Repair(t.Context(), field) }); work > afresh/20 {
				t.Errorf("%s, after %s: a repair takes %d units of work, and a new field %d", name, what, work, afresh)
			}
		}
	}
}

func TestStoppedRepairLeavesTheFieldStale(t *testing.T) {
	t.Parallel()
	const side = 40
	for name, rules := range unpricedRules(side) {
		p := enginetest.LongWayRound(side, rules, 0)
		m := p.Grid.ToMap()
		f := enginetest.Must(sapper.NewFinder(m, rules))
		field := enginetest.Must(f.FieldTo(t.Context(), textbook.Goals(p.Query), 0, sapper.FieldOptions{}))
		for i, work := range []int{1, 5, 20, 80} {
			p.Grid.Set(image.Pt(side-3, 1), []sapper.Cell{enginetest.Bedrock, enginetest.Floor}[i%2])
			p.Grid.Set(image.Pt(side/2, 0), []sapper.Cell{enginetest.Bedrock, enginetest.Floor}[i%2])
			p.Grid.CopyTo(m)
			task := f.NewTask(func() error { return f.Repair(t.Context(), field) })
			enginetest.Must(task.Run(work))
			task.Drop()
			_, stopped := task.Run(1)
			if _, err := field.Totals(p.Query.To, 0); !errors.Is(stopped, context.Canceled) || !errors.Is(err, sapper.ErrStaleField) {
				t.Errorf("%s, dropped after %d: the repair gives %v, and the field %v", name, work, stopped, err)
			}
			if err := errors.Join(f.Repair(t.Context(), field), enginetest.CheckerOfFieldTo(p)(field)); err != nil {
				t.Errorf("%s, repaired again after %d: %v", name, work, err)
			}
		}
	}
}

// The same edits, made and undone, must not pile up sheets or records of links.
func TestRepairsAllocateNothing(t *testing.T) {
	const side = 40
	for name, rules := range unpricedRules(side) {
		p, link := enginetest.LongWayRound(side, rules, 0), sapper.Link{From: image.Pt(1, 0), To: image.Pt(30, 0)}
		p.Grid.Links = []sapper.Link{link, {From: link.From, To: link.To, Length: 2}}
		m, ctx := p.Grid.ToMap(), t.Context()
		f := enginetest.Must(sapper.NewFinder(m, rules))
		field := enginetest.Must(f.FieldTo(ctx, textbook.Goals(p.Query), 0, sapper.FieldOptions{}))
		toggle := func() {
			for i := range 40 {
				enginetest.Must(0, m.Set(link.To, []sapper.Cell{enginetest.Bedrock, enginetest.Floor}[i%2]))
				enginetest.Must(0, f.Repair(ctx, field))
			}
		}
		if n := testing.AllocsPerRun(3, toggle); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

// The lengths on this raster outgrow the first engine's lanes, so the field is the second's.
func TestRepairOfARasterWithAWideRange(t *testing.T) {
	const side = 256
	numbers := make([]float64, side*side)
	for i := range numbers {
		numbers[i] = 50 + 49*math.Sin(float64(i*i))
	}
	numbers[100] = 0.01
	m, field := enginetest.Must(sapper.NewMap(side, side)), new(sapper.Field)
	f := enginetest.Must(sapper.NewFinder(m, sapper.Rules{Costs: enginetest.Layer(side, numbers...)}))
	afresh := workOf(f, func() error {
		_, err := f.FieldTo(t.Context(), []image.Point{{}}, 0, sapper.FieldOptions{Reuse: field})
		return err
	})
	enginetest.Must(0, m.Set(image.Pt(side-1, side-1), enginetest.Wall))
	if work := workOf(f, func() error { return f.Repair(t.Context(), field) }); work > afresh/20 {
		t.Errorf("a repair takes %d units of work, and a new field %d", work, afresh)
	}
}

// The second edit gives 6,6 a jump across the wrapped edge that is as short as the one which the first takes away.
func TestRepairRecordsAJumpAcrossTheEdge(t *testing.T) {
	p := enginetest.Marked(".@....#../##.#...##/.@....#../....#..##/#..@.#.../#.#.....#/....#..##/..@#....#", "", sapper.Rules{JumpPrice: 3, JumpSpan: 2, Vertical: 2}, 15)
	p.Grid.Shaped(sapper.Shape{Depth: 2, Wrap: sapper.WrapY})
	p.Query.To, p.Query.OrTo = image.Pt(7, 2), []image.Point{{4, 0}}
	m := p.Grid.ToMap()
	f := enginetest.Must(sapper.NewFinder(m, p.Rules))
	field := enginetest.Must(f.FieldTo(t.Context(), textbook.Goals(p.Query), p.Budget, sapper.FieldOptions{}))
	p.Grid.Set(image.Pt(5, 6), enginetest.Wall)
	p.Grid.Set(image.Pt(6, 7), enginetest.Wall)
	p.Grid.CopyTo(m)
	if err := errors.Join(f.Repair(t.Context(), field), enginetest.CheckerOfFieldTo(p)(field)); err != nil {
		t.Error(err)
	}
}

func TestAGoalThatComesOrGoesCostsWhatItChanges(t *testing.T) {
	t.Parallel()
	const side = 200
	var goals []image.Point
	for i := range 400 {
		goals = append(goals, image.Pt(i%20*10+i%7, i/20*10+i%5))
	}
	for _, opts := range []sapper.FieldOptions{{}, {GoalRadius: 2}, {GoalRadius: 2, InSight: true}} {
		for _, budget := range []int64{0, 2} {
			m := enginetest.Must(sapper.NewMap(side, side))
			f, field := enginetest.Must(sapper.NewFinder(m, sapper.Rules{Moves: sapper.Eight, BreakPrice: 1})), new(sapper.Field)
			opts.Reuse = field
			afresh := workOf(f, func() error {
				_, err := f.FieldTo(t.Context(), goals, budget, opts)
				return err
			})
			number, at := 150, 0
			change := func() error {
				enginetest.Must(0, field.RemoveEnd(number))
				number, at = enginetest.Must(field.AddEnd(goals[150].Add(image.Pt(at%3, 0)), 0)), at+1
				return f.Repair(t.Context(), field)
			}
			if work := workOf(f, change); work > afresh/20 {
				t.Errorf("with %+v and %d: a repair takes %d units of work, and a new field %d", opts, budget, work, afresh)
			}
		}
	}
}

func TestGoalsComeAndGoWithNoAllocation(t *testing.T) {
	for _, budget := range []int64{0, 2} {
		f := enginetest.Must(sapper.NewFinder(enginetest.Must(sapper.NewMap(60, 60)), sapper.Rules{BreakPrice: 1}))
		field, number := enginetest.Must(f.FieldTo(t.Context(), []image.Point{{}, {59, 59}, {30, 30}}, budget, sapper.FieldOptions{})), 2
		ctx := t.Context()
		move := func() {
			for i := range 300 {
				enginetest.Must(0, field.RemoveEnd(number))
				number = enginetest.Must(field.AddEnd(image.Pt(28+i%7, 28+i/7%7), 0))
				enginetest.Must(0, f.Repair(ctx, field))
			}
		}
		if n := testing.AllocsPerRun(3, move); n != 0 {
			t.Errorf("with a budget of %d: %v allocations", budget, n)
		}
	}
}
