package enginetest

import (
	"reflect"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/textbook"
)

// This file turns a problem into what the packages below the public API take.

// Inner returns a copy of the problem's map and rules.
func (p Problem) Inner() (model.Map, model.Rules) {
	m := model.NewMap(bitgrid.New(p.Grid.Size.X, p.Grid.Size.Y))
	*m.Shape = Must(m.Shape.Shaped(max(p.Grid.Shape.Depth, 1), p.Grid.Shape.Wrap))
	p.Grid.copyToInner(m)
	var rules model.Rules
	for field, value := range reflect.ValueOf(p.Rules).Fields() {
		if field.Name != "Costs" && field.Name != "Steps" {
			reflect.ValueOf(&rules).Elem().FieldByName(field.Name).Set(value)
		}
	}
	if p.Rules.Costs != nil {
		rules.Costs = costlayer.New(p.Grid.Size)
	}
	if p.Rules.Steps != nil {
		rules.Steps = costlayer.NewSteps(p.Grid.Size)
	}
	copyLayers(&rules, &p.Rules)
	return m, rules
}

func copyLayers(to *model.Rules, from *sapper.Rules) {
	if to.Costs != nil {
		to.Costs.SetAll(numbersOf(from.Costs))
	}
	for side, numbers := range stepsOf(from.Steps) {
		to.Steps[side-sapper.North].SetAll(numbers)
	}
}

func (g *Grid) copyToInner(m model.Map) {
	for i, c := range g.Cells {
		m.Grid.Set(g.Point(i), c.Kind, c.Terrain)
	}
	if g.Heights != nil {
		m.Heights.SetAll(g.Heights)
	}
	var have []sapper.Link
	for _, l := range m.AllLinks() {
		have = append(have, sapper.Link(l))
	}
	g.editLinks(have, linkEditor{
		add:       func(l sapper.Link) { m.Links.Add(model.Link(l)) },
		addPortal: func(p sapper.Portal) { m.Portals.Add(p.Cells, p.Length) },
		remove:    func(l sapper.Link) bool { return m.RemoveLink(model.Link(l)) },
	})
	for from, to := range m.Fences.All() {
		m.Fences.Set(from, to, g.Fences[sapper.Fence{From: from, To: to}])
	}
	for f := range g.Fences {
		m.Fences.Set(f.From, f.To, true)
	}
}

// Request returns a query as a Searcher is given it.
func Request(question engine.Question, q sapper.Query, budget int64) *engine.Request {
	return &engine.Request{
		Question: question, From: q.From, Goals: textbook.Goals(q), GoalRadius: q.GoalRadius, InSight: q.InSight, Avoid: q.Avoid,
		Budget: budget, MaxLength: q.MaxLength, Steps: !q.TotalsOnly,
	}
}

func facingOf(side sapper.Side, moves sapper.Moves) geom.Facing {
	facing, _ := model.LayoutOf(moves).FacingOf(side, geom.AllDirections)
	return facing
}

// Posed returns the problem as an engine is given it, with its avoided cells made bedrock,
// and its radius made goals.
func (p Problem) Posed(question engine.Question) *engine.Problem {
	m, rules := p.Inner()
	for _, at := range p.Query.Avoid {
		m.Grid.Set(at, sapper.Bedrock, m.Grid.Terrain(at))
	}
	w, request, posed := model.NewWorld(m, rules), Request(question, p.Query, p.Budget), new(engine.Problem)
	request.Facing = facingOf(p.Query.Facing, rules.Moves)
	request.Goals = p.World().Goals(p.Query)
	w.Refresh()
	posed.Pose(w, request)
	return posed
}
