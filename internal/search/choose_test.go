package search_test

import (
	"errors"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/index/hub"
	"github.com/sapper/sapper/internal/index/landmark"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search"
	"github.com/sapper/sapper/mapio"
)

// chosenFor names the engine that answers a request.
func chosenFor(t *testing.T, p enginetest.Problem, request *engine.Request, set kernel.InstructionSet, limit int64) string {
	t.Helper()
	s := enginetest.With(set, func() *search.Searcher {
		m, rules := p.Inner()
		return search.New(m, rules, search.Engines, limit)
	})
	var err error
	if request.Extent == engine.OneQuery {
		err = s.Solve(t.Context(), request, new(engine.Answer))
	} else {
		err = s.Fill(t.Context(), request, new(search.Field))
	}
	if err != nil {
		t.Fatalf("%v\n%v", err, p)
	}
	return s.Chosen().Name
}

// indexed returns a Searcher that has an index.
func indexed(t *testing.T, p enginetest.Problem) *search.Searcher {
	m, rules := p.Inner()
	s := search.New(m, rules, search.Engines, sapper.DefaultMemoryLimit)
	s.SetIndex(enginetest.Must(s.BuildIndex(t.Context(), 1<<20, 1, func(float64) {})))
	return s
}

// forSet picks from "vector/pure" the name that goes with an instruction set.
func forSet(names string, set kernel.InstructionSet) string {
	vector, pure, differ := strings.Cut(names, "/")
	if differ && set == kernel.PureGo {
		return pure
	}
	return vector
}

func TestWhichEngineAnswers(t *testing.T) {
	type rules = sapper.Rules
	// Terrain 1 is on the map, and terrain 2 is not.
	used := func(t sapper.Terrain) []sapper.Terrain { return []sapper.Terrain{1: t} }
	dear := func(cost float64) []sapper.Terrain { return []sapper.Terrain{{Cost: cost}} } // on all but that cell
	unused := []sapper.Terrain{2: {Cost: math.Pi, Strength: 5}}
	layer := func(number float64) *sapper.CostLayer {
		return enginetest.Layer(5, append([]float64{1, number}, slices.Repeat([]float64{1}, 18)...)...)
	}
	asking := func(q engine.Question) func(*engine.Request) { return func(r *engine.Request) { r.Question = q } }
	secondGoal := func(r *engine.Request) { r.Goals = append(r.Goals, image.Pt(0, 3)) }
	fromWall := func(r *engine.Request) { r.From = image.Pt(2, 0) }
	field := func(r *engine.Request) { r.Extent = engine.FieldToGoals }
	limited := func(q engine.Question) func(*engine.Request) {
		return func(r *engine.Request) { r.Question, r.MaxLength = q, 99 }
	}
	noise := "S" + strings.Repeat(".", 30) + "G" + strings.Repeat("/"+strings.Repeat(".#..", 8)+"/"+strings.Repeat("...#", 8), 4)
	const thin = "S.#.@/..#../@.#.G/....."

	answered := map[string]bool{}
	for _, c := range []struct {
		want   string
		cells  string
		rules  rules
		budget int64
		change func(*engine.Request)
	}{
		{"hadlock", thin, rules{}, 0, nil},
		{"hadlock", thin, rules{Terrain: unused}, 0, nil},
		{"hadlock", thin, rules{Terrain: used(sapper.Terrain{Blocked: true, Cost: 2})}, 0, nil},
		{"hadlock", "S..../...G./.....", rules{Size: 2}, 0, nil},
		{"hadlock", thin, rules{BreakPrice: 2, JumpPrice: 3}, 1, nil},
		{"hadlock", thin, rules{}, 0, limited(engine.Reachable)},
		{"wallflood", thin, rules{}, 0, asking(engine.Reachable)},
		{"wallflood", thin, rules{BreakPrice: 1, Moves: sapper.Eight, Terrain: used(sapper.Terrain{Cost: 2})}, 1, asking(engine.Reachable)},
		{"jps", thin, rules{Moves: sapper.Eight, Terrain: unused}, 0, nil},
		{"jps", thin, rules{Moves: sapper.EightCutCorners}, 0, nil},
		{"eachgoal", thin, rules{}, 0, secondGoal},
		{"eachgoal", thin, rules{BreakPrice: 1}, 1, secondGoal},
		{"eachgoal", thin, rules{}, 0, func(r *engine.Request) { r.GoalRadius = 1 }},
		{"plain", thin, rules{Terrain: used(sapper.Terrain{Cost: math.Pi})}, 0, secondGoal},
		{"plain", thin, rules{JumpPrice: 1, Terrain: used(sapper.Terrain{Cost: 2})}, 1, asking(engine.Tradeoffs)},
		{"bidirectional", thin, rules{Terrain: dear(25.5)}, 0, nil},
		{"bidirectional", thin, rules{Terrain: dear(2)}, 0, secondGoal},
		{"bidirectional", noise, rules{Moves: sapper.Eight}, 0, nil},
		{"plainfields", thin, rules{}, 0, field},
		{"bidirectional", thin, rules{Terrain: dear(1e12)}, 0, nil},
		{"bidirectional", thin, rules{Terrain: dear(2), Moves: sapper.Eight}, 0, nil},
		{"fields", thin, rules{Moves: sapper.Eight}, 0, field},
		{"hadlock", thin, rules{Terrain: used(sapper.Terrain{Locked: true}), MeanCost: true, Costs: layer(1)}, 0, nil},
		{"hadlock", thin, rules{}, 0, func(r *engine.Request) { r.Avoid = []image.Point{{0, 3}} }},
		{"jps", thin, rules{Moves: sapper.Eight, BreakPrice: 1, BreakLength: math.Pi}, 0, nil},
		{"wallflood", thin, rules{Costs: layer(0.5), MeanCost: true}, 0, asking(engine.Reachable)},
		{"bidirectional", thin, rules{Costs: layer(9)}, 0, nil},
		{"bidirectional", thin, rules{Costs: layer(0.5)}, 0, nil},
		{"bidirectional", thin, rules{Costs: layer(0)}, 0, nil},
		{"fields", thin, rules{Costs: layer(0.5)}, 0, field},
		{"fields", thin, rules{Costs: layer(0)}, 0, field},
		{"fields", thin, rules{Terrain: used(sapper.Terrain{Cost: math.Pi})}, 0, field},
		{"bidirectional", thin, rules{Costs: layer(math.Inf(1))}, 0, nil},
		{"bidirectional", thin, rules{Moves: sapper.HexOddR}, 0, nil},
		{"bidirectional", thin, rules{Moves: sapper.Eight, Diagonal: 1}, 0, nil},
		{"fields", thin, rules{BreakLength: 5, Size: 2}, 0, field},
		{"penalty", thin, rules{BreakPrice: 1, BreakLength: 5}, 1, nil},
		{"cheapest", thin, rules{BreakPrice: 1}, sapper.Unlimited, asking(engine.Cheapest)},
		{"breakbytes/breaklayers", thin, rules{BreakPrice: 1, Terrain: unused}, 63, nil},
		{"breakbytes/breaklayers", thin, rules{BreakPrice: 1, JumpPrice: 11}, 10, asking(engine.Tradeoffs)},
		{"breakbytes/breaklayers", thin, rules{BreakPrice: 1}, 10, limited(engine.Cheapest)},
		{"breakbytes/bitsliced", thin, rules{BreakPrice: 1}, 254, nil},
		{"bitsliced", thin, rules{BreakPrice: 1}, 255, nil},
		{"breakbytes/breaklayers", thin, rules{BreakPrice: 1}, 10, fromWall},
		{"jumplayers", thin, rules{JumpPrice: 10, Terrain: unused}, 2559, nil},
		{"bitsliced", thin, rules{JumpPrice: 10}, 2560, nil},
		{"penalty", thin, rules{BreakPrice: 1, JumpPrice: 1}, 3, nil},
		{"curve", thin, rules{BreakPrice: 1}, 1, func(r *engine.Request) { r.Question, r.GoalRadius = engine.Tradeoffs, 2 }},
		{"labels", thin, rules{BreakPrice: 1, JumpPrice: 1}, 2, nil},
		{"ranges", thin, rules{Terrain: dear(2)}, 0, func(r *engine.Request) { r.Extent, r.MaxLength = engine.FieldFromStart, 8 }},
		{"penalty", thin, rules{JumpPrice: 1, JumpSpan: 2}, 3, nil},
		{"penalty", thin, rules{BreakPrice: 1, Moves: sapper.Eight}, 1, nil},
		{"curve", thin, rules{BreakPrice: 1, Moves: sapper.Eight}, 1, asking(engine.Tradeoffs)},
		{"curve", thin, rules{BreakPrice: 1, Moves: sapper.Eight}, 1, limited(engine.Cheapest)},
		{"curve", thin, rules{BreakPrice: 1, Terrain: dear(math.Pi), Costs: layer(2)}, 1, asking(engine.Cheapest)},
		{"bidirectional", thin, rules{BreakPrice: 1, Moves: sapper.Eight}, 1, asking(engine.Cheapest)},
		{"bidirectional", thin, rules{BreakPrice: 1, Moves: sapper.Eight}, sapper.Unlimited, nil},
		{"fields", thin, rules{BreakPrice: 1}, 1, func(r *engine.Request) { r.Extent, r.Question = engine.FieldToGoals, engine.Cheapest }},
		{"fields", thin, rules{BreakPrice: 1}, sapper.Unlimited, field},
		{"labels", thin, rules{BreakPrice: 1, Terrain: dear(math.Pi)}, sapper.Unlimited, field},
		{"anyroute", thin, rules{BreakPrice: 1, Terrain: []sapper.Terrain{{Cost: 2, Strength: 2}}}, 1, asking(engine.Reachable)},
		{"penalty", thin, rules{BreakPrice: 1, Moves: sapper.Eight}, 1, secondGoal},
		{"plainfields", thin, rules{BreakPrice: 1}, 3, field},
		{"planes", thin, rules{BreakPrice: 1}, 32, func(r *engine.Request) { r.Extent, r.EveryBudget = engine.FieldToGoals, true }},
		{"planes", thin, rules{BreakPrice: 1, Moves: sapper.Eight}, 1, field},
		{"planes", thin, rules{JumpPrice: 1}, 1, field},
		{"turning", thin, rules{TurnLength: 1}, 0, nil},
		{"turning", thin, rules{TurnLength: 1, Moves: sapper.Eight}, 0, field},
		{"labels", thin, rules{TurnLength: 1, Moves: sapper.HexOddR}, 0, nil},
		{"bidirectional", thin, rules{CellWidth: 2, Terrain: dear(2)}, 0, nil},
		{"pareto", thin, rules{BreakPrice: 1 << 40}, 1 << 41, nil},
	} {
		p := enginetest.Marked(c.cells, "00100", c.rules, c.budget)
		request := enginetest.Request(engine.Shortest, p.Query, p.Budget)
		if c.change != nil {
			c.change(request)
		}
		for _, set := range kernel.Available() {
			if got, want := chosenFor(t, p, request, set, sapper.DefaultMemoryLimit), forSet(c.want, set); got != want {
				t.Errorf("in %v, %+v under %+v goes to %s, want %s", set, request, c.rules, got, want)
			}
		}
		for name := range strings.SplitSeq(c.want, "/") {
			answered[name] = true
		}
	}
	for want, rules := range map[string]rules{"hubs": {}, "landmarks": {Terrain: dear(2)}} {
		p := enginetest.Marked(thin, "00100", rules, 0)
		s := indexed(t, p)
		enginetest.Must(0, s.Solve(t.Context(), enginetest.Request(engine.Shortest, p.Query, 0), new(engine.Answer)))
		answered[want] = s.Chosen().Name == want
	}
	for _, spec := range search.Engines {
		if !answered[spec.Name] {
			t.Errorf("no case chooses %s", spec.Name)
		}
	}
}

func TestTheREADMEsCommandsRunOnTunedEngines(t *testing.T) {
	doc := enginetest.Must(mapio.ReadFile("../../examples/maps/castle.txt", mapio.Options{}))
	size := doc.Map.Bounds().Max
	p := enginetest.Problem{
		Grid:  enginetest.NewGrid(size.X, size.Y, enginetest.Floor),
		Rules: sapper.Rules{BreakPrice: 1, Terrain: doc.Terrain},
		Query: sapper.Query{From: doc.Starts[0], To: doc.Goals[0]},
	}
	for i := range p.Grid.Cells {
		p.Grid.Cells[i] = doc.Map.At(p.Grid.Point(i))
	}
	for _, request := range []*engine.Request{
		enginetest.Request(engine.Shortest, p.Query, 2),
		enginetest.Request(engine.Tradeoffs, p.Query, sapper.Unlimited),
	} {
		for _, set := range kernel.Available() {
			if got, want := chosenFor(t, p, request, set, sapper.DefaultMemoryLimit), forSet("breakbytes/breaklayers", set); got != want {
				t.Errorf("in %v, %+v goes to %s, want %s", set, request, got, want)
			}
		}
	}
}

func TestTerrainCountsOnlyWhileACellHasIt(t *testing.T) {
	p := enginetest.Marked("S.#../....G", "", sapper.Rules{Terrain: []sapper.Terrain{1: {Cost: 3}}}, 0)
	m, rules := p.Inner()
	s := search.New(m, rules, search.Engines, sapper.DefaultMemoryLimit)
	for _, c := range []struct {
		terrain uint32
		engine  string
		length  float64
	}{{0, "hadlock", 5}, {1, "bidirectional", 7}, {0, "hadlock", 5}} {
		m.Grid.Set(image.Pt(2, 1), sapper.Floor, c.terrain)
		var answer engine.Answer
		enginetest.Must(0, s.Solve(t.Context(), enginetest.Request(engine.Shortest, p.Query, 0), &answer))
		if s.Chosen().Name != c.engine || answer.Routes[0].Length != c.length {
			t.Errorf("%s gives %v, want %+v", s.Chosen().Name, answer.Routes[0].Length, c)
		}
	}
}

// futureFeatures are the bits that no rule has yet.
func futureFeatures() (all []model.Features) {
	for f := model.EveryFeature + 1; f != 0; f <<= 1 {
		all = append(all, f)
	}
	return all
}

func TestAnUnknownFeatureGoesToTheGeneralEngine(t *testing.T) {
	r, general := &run.Run{Instructions: kernel.Vectors, Limit: sapper.DefaultMemoryLimit}, search.Engines[len(search.Engines)-1]
	p := enginetest.Marked("S#G/...", "", sapper.Rules{BreakPrice: 1, JumpPrice: 1}, 1).Posed(engine.Shortest)
	d := enginetest.NewDice(0)
	inexact := enginetest.Marked("S#G/...", "", sapper.Rules{BreakPrice: 1, JumpPrice: 1, BreakLength: math.Pi}, 1).Posed(engine.Shortest)
	worlds := []*model.World{p.World, inexact.World}
	index := engine.Index{Labels: new(hub.Labels), Landmarks: new(landmark.Tables)}
	for _, spec := range search.Engines {
		accepted := false
		for range 1000 {
			known := spec.Needs | spec.Handles&model.EveryFeature&model.Features(d.Uint32())
			for p.Question = range engine.Reachable + 1 {
				p.World, p.Index, p.Extent = enginetest.Pick(d, worlds...), enginetest.Pick(d, index, engine.Index{}), engine.Extent(d.IntN(3))
				p.Features, p.MaxLength = known, enginetest.Pick(d, 0.0, 5)
				accepted = accepted || spec.Accepts(r, p)
				for _, unknown := range futureFeatures() {
					p.Features = known | unknown
					if spec.Accepts(r, p) != (spec == general) {
						t.Fatalf("%s, given the features %b, accepts: %t", spec.Name, p.Features, spec != general)
					}
				}
			}
		}
		if !accepted {
			t.Errorf("%s accepts nothing, so its refusals show nothing", spec.Name)
		}
	}
}

func TestAnEngineThatGivesUpIsFollowedByTheNext(t *testing.T) {
	p := enginetest.Marked("S.......G", "000010000", sapper.Rules{Terrain: []sapper.Terrain{1: {Cost: 2}}}, 0)
	only := func(names ...string) error {
		var specs []*engine.Spec
		for _, spec := range search.Engines {
			if slices.Contains(names, spec.Name) {
				specs = append(specs, spec)
			}
		}
		m, rules := p.Inner()
		s := search.New(m, rules, specs, sapper.DefaultMemoryLimit)
		return s.Solve(t.Context(), enginetest.Request(engine.Shortest, p.Query, p.Budget), new(engine.Answer))
	}
	if alone, followed := only("plain"), only("plain", "pareto"); !errors.Is(alone, search.ErrNoEngine) || followed != nil {
		t.Errorf("got %v alone and %v with another, want no engine and then a route", alone, followed)
	}
}

// A rule that the random problems never set would never be compared with the oracle.
func TestRandomProblemsUseEveryRule(t *testing.T) {
	set, d := map[string]bool{"TotalsOnly": true, "Buffer": true}, enginetest.NewDice(0) // the checks set those two
	note := func(value any) {
		for field, v := range reflect.ValueOf(value).Fields() {
			set[field.Name] = set[field.Name] || !v.IsZero()
		}
	}
	var features model.Features
	for range 50 {
		for _, family := range enginetest.Families {
			g, rules := d.Map(family, enginetest.Small)
			note(rules)
			for _, terrain := range rules.Terrain {
				note(terrain)
			}
			p := d.Problem(g, rules)
			for _, link := range g.Links {
				note(link)
			}
			note(p.Query)
			posed := p.Posed(engine.Shortest)
			posed.OrFrom = p.OrFrom
			posed.World.Admit(p.HeadStarts)
			posed.World.Refresh()
			posed.Pose(posed.World, &posed.Request)
			features |= posed.Features
		}
	}
	for name, used := range set {
		if !used {
			t.Errorf("no family of random problems sets %s", name)
		}
	}
	if features != model.EveryFeature {
		t.Errorf("no random problem has the features %b", model.EveryFeature&^features)
	}
}
