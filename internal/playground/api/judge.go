package api

import (
	"fmt"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/judge"
)

// sceneOfInput returns the scene that asks what the judge asks.
func sceneOfInput(in *judge.Input) (Scene, error) {
	p := in.Problem
	m, from, to := in.Map, image.Point{}, in.Goal()
	if !p.HasGrid() {
		var err error
		if m, err = numberLine(max(in.From, in.To)); err != nil {
			return Scene{}, err
		}
		width := m.Bounds().Dx()
		from, to = image.Pt(int(in.From)%width, int(in.From)/width), image.Pt(int(in.To)%width, int(in.To)/width)
	}
	s, err := sceneOfMap(m, nil, nil)
	s.From, s.To, s.Problem = Point(from), Point(to), p.Name
	s.Rules = Rules{
		Question: questionOf(p), Moves: moves[sapper.Four],
		BreakPrice: p.Rules.BreakPrice, JumpPrice: p.Rules.JumpPrice, JumpSpan: 1,
	}
	if isPriced(p) && in.Budget <= maxWhole { // No map here can spend a larger one.
		s.Rules.Budget = &in.Budget
	}
	return s, err
}

// numberLine returns an empty map with room for the numbers to just past the
// furthest, in rows of a round length.
func numberLine(furthest int64) (*sapper.Map, error) {
	const most = 1_000_000
	if furthest > most {
		return nil, fmt.Errorf("position %d is past the playground's limit of %d", furthest, most)
	}
	count, width := int(furthest)+2, 10
	for width*width < count {
		width *= 2
	}
	return sapper.NewMap(width, max(count/width+1, 6))
}

func questionOf(p *judge.Problem) string {
	if p.Prints == judge.Walls {
		return cheapest
	}
	return shortest
}

func isPriced(p *judge.Problem) bool { return p.Rules.BreakPrice > 0 || p.Rules.JumpPrice > 0 }

// judgeInput returns the scene as an input of its problem, or nil if it has been
// edited into something that the problem's format cannot say.
func (w *world) judgeInput() *judge.Input {
	p := w.problem
	if p == nil {
		return nil
	}
	if w.isLine() {
		return &judge.Input{Problem: p, From: int64(w.index(image.Point(w.From))), To: int64(w.index(image.Point(w.To)))}
	}
	in := &judge.Input{Problem: p, Map: w.m, Budget: w.budget}
	sameEnds := w.From == Point{} && w.To == Point(in.Goal())
	sameRules := w.Rules.Question == questionOf(p) && w.rules.Moves == sapper.Four && w.rules.JumpSpan <= 1 &&
		w.rules.BreakPrice == p.Rules.BreakPrice && w.rules.JumpPrice == p.Rules.JumpPrice
	fixedBudget := isPriced(p) && p.Budgets.Min == p.Budgets.Max
	if !sameEnds || !sameRules || fixedBudget && w.budget != p.Budgets.Min || !w.onlyFloorAndWalls() {
		return nil
	}
	return in
}

func (w *world) onlyFloorAndWalls() bool {
	for cell := range w.Width * w.Height {
		if w.Palette[w.tileAt(cell)].Kind == kinds[sapper.Bedrock] {
			return false
		}
	}
	return w.rules.Terrain == nil
}

func (w *world) judgeAnswer(routes []sapper.Route) int64 {
	if len(routes) == 0 {
		return judge.NoRoute
	}
	return w.problem.Score(routes[0])
}
