package enginetest

import (
	"context"
	"errors"
	"image"
	"math"
	"reflect"
	"sync"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search"
)

// Engine tests one engine alone, with each instruction set, on the problems that it
// accepts. Unless under -short, it fails if those leave out any feature that the engine claims.
func Engine(t *testing.T, spec *engine.Spec) {
	var seen tally
	counted := seen.counting(spec)
	t.Run("oracle", func(t *testing.T) {
		t.Run("known", func(t *testing.T) { KnownCurves(t, func(p Problem) *Rig { return newLoneRig(counted, p) }) })
		t.Run("small", func(t *testing.T) { randomProblems(t, counted, Small, 80) })
		t.Run("medium", func(t *testing.T) { randomProblems(t, counted, Medium, 20) })
		t.Run("large", func(t *testing.T) { randomProblems(t, counted, Large, 2) })
	})
	claimed := (spec.Needs | spec.Handles) & model.EveryFeature
	seen.seekTheRest(claimed, func(d Dice, f Family, missed model.Features) {
		p := d.Problem(d.Map(f, Small))
		if (p.Posed(engine.Shortest).Features|model.SeveralStarts|model.Handicaps)&missed == 0 || !takes(spec, p) {
			return
		}
		r := newLoneRig(counted, p)
		Verify(t, CheckQuestions, r, p)
		if spec.NewField != nil {
			Verify(t, CheckFields, r, p)
		}
	})
	missed := claimed &^ seen.features
	if missed != 0 && !testing.Short() || seen.routes < 100/Thinning() {
		t.Errorf("the engine found only %d routes, or none with the features %b", seen.routes, missed)
	}
	t.Run("stopped", func(t *testing.T) { checkStopping(t, spec) })
}

// InEachLane runs a test on the three forms of an engine that relaxes patches.
func InEachLane(t *testing.T, test func(*testing.T, *engine.Spec), specs engine.ByLane) {
	for name, spec := range map[string]*engine.Spec{"narrow": specs[0], "wide": specs[1], "real": specs[2]} {
		t.Run(name, func(t *testing.T) { test(t, spec) })
	}
}

// takes reports whether an engine accepts a problem, as some query or as a field.
func takes(spec *engine.Spec, p Problem) bool {
	r, posed := &run.Run{Instructions: kernel.Vectors, Limit: sapper.DefaultMemoryLimit}, p.Posed(engine.Shortest)
	for posed.Extent = range engine.FieldToGoals + 1 {
		for posed.Question = range engine.Reachable + 1 {
			if spec.Accepts(r, posed) {
				return true
			}
		}
	}
	return false
}

func randomProblems(t *testing.T, spec *engine.Spec, size Scale, maps int) {
	// An engine that takes costs accepts most families, and so gets enough from fewer maps of each.
	if spec.Handles.Has(model.Costs) {
		maps /= 2
	}
	EachFamily(t, func(t *testing.T, f Family, d Dice) {
		for i := range Repeats(maps) {
			g, rules := d.Map(f, size)
			r := newLoneRig(spec, Problem{Grid: g, Rules: rules})
			for n := range 4 {
				p := d.Problem(g, rules)
				isTaken := takes(spec, p)
				if isTaken {
					Verify(t, CheckQuestions, r, p)
				}
				if isTaken && spec.NewField != nil && (n == i%8 || !spec.Handles.Has(model.Costs)) {
					Verify(t, CheckFields, r, p)
					d.CheckRepairs(t, r, p, 2)
				}
				d.Edit(g, r, rules, d.IntN(4))
			}
		}
	})
}

// A tally is what an engine has been seen to solve.
type tally struct {
	sync.Mutex
	routes   int
	features model.Features
}

func (t *tally) counting(spec *engine.Spec) *engine.Spec {
	counted := *spec
	counted.New = func() engine.Engine { return &countedEngine{spec.New(), t} }
	return &counted
}

// seekTheRest goes on through the families while a claimed feature has not come up. A few are too rare to leave to chance.
func (t *tally) seekTheRest(claimed model.Features, try func(d Dice, f Family, missed model.Features)) {
	d := NewDice(0)
	for i := 0; i < 1000*len(Families) && !claimed.Within(t.features) && !testing.Short(); i++ {
		try(d, Families[i%len(Families)], claimed&^t.features)
	}
}

type countedEngine struct {
	engine.Engine
	tally *tally
}

func (e *countedEngine) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	solved := e.Engine.Solve(r, p, answer)
	if len(answer.Routes) > 0 {
		e.tally.Lock()
		defer e.tally.Unlock()
		e.tally.routes++
		e.tally.features |= p.Features
	}
	return solved
}

func (e *countedEngine) Fill(r *run.Run, p *engine.Problem, field engine.Field) bool {
	filled := e.Engine.(engine.Filler).Fill(r, p, field)
	if filled {
		e.tally.Lock()
		defer e.tally.Unlock()
		e.tally.routes++
		e.tally.features |= p.Features
	}
	return filled
}

func (e *countedEngine) Repair(r *run.Run, p *engine.Problem, field engine.Field, changes *engine.Changes) bool {
	repairer, can := e.Engine.(engine.Repairer)
	return can && repairer.Repair(r, p, field, changes)
}

// checkStopping finds a long search that the engine accepts. The engine must notice a
// cancellation in the middle of it, and then give the same answer as before.
func checkStopping(t *testing.T, spec *engine.Spec) {
	for _, rules := range []sapper.Rules{{}, {Moves: sapper.Eight}, {BreakPrice: 1}, {JumpPrice: 1}, {BreakLength: math.Pi, BreakPrice: 1}, {BreakLength: math.Pi}} {
		p := Winding(512, rules, 2)
		if spec.Needs.Has(model.Turning) {
			p.Rules.TurnLength = 1
		}
		if spec.Needs.Has(model.SeveralGoals) {
			p.Query.OrTo = []image.Point{p.Query.To.Add(image.Pt(0, 1))}
		} else if spec.Handles.Has(model.Costs) {
			p.Rules.Terrain, p.Grid.Cells[len(p.Grid.Cells)-1].Terrain = []sapper.Terrain{1: {Cost: 2}}, 1
		}
		stopped := false
		for _, s := range newLoneRig(spec, p).solvers {
			for _, ask := range []func(context.Context) (any, error){
				func(ctx context.Context) (any, error) { return s.answer(ctx, Cheapest, p.Query, p.Budget) },
				func(ctx context.Context) (any, error) { return s.Reachable(ctx, p.Query, p.Budget) },
				func(ctx context.Context) (any, error) { return s.(*lone).lengthByField(ctx, p) },
			} {
				whole := NewFuse(NeverBlows)
				want, err := ask(whole)
				if errors.Is(err, search.ErrNoEngine) {
					continue
				}
				if _, cancelled := ask(NewFuse(whole.Asked / 2)); err != nil || whole.Asked < 2 || !errors.Is(cancelled, context.Canceled) {
					t.Fatalf("in %v: a search that looks at its context %d times gives %v, and %v when cancelled", s, whole.Asked, err, cancelled)
				}
				if got, err := ask(t.Context()); err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("in %v: after being cancelled, the answer is another (%v)", s, err)
				}
				stopped = true
			}
		}
		if stopped {
			return
		}
	}
	t.Error("the engine accepts none of the long searches")
}
