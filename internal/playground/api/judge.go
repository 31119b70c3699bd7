package api

import (
	"bytes"
	"context"
	"fmt"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/mapio"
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
	s, err := sceneOfMap(&mapio.Document{Map: m}, nil)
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
		return ruleflags.Cheapest.String()
	}
	return ruleflags.Shortest.String()
}

func isPriced(p *judge.Problem) bool { return p.Rules.BreakPrice > 0 || p.Rules.JumpPrice > 0 }

// A departure is a way in which a scene differs from the inputs of its problem, for the page to word.
type departure string

// departureFromFormat returns what the problem's format cannot say, if anything.
func (w *world) departureFromFormat() departure {
	p, r := w.problem, w.rules
	switch {
	case w.isLine():
		return ""
	case w.From != Point{} || w.To != Point{w.Width - 1, w.Height - 1}:
		return "ends"
	case w.Rules.Question != questionOf(p):
		return "question"
	case r.Moves != sapper.Four || r.Size > 1:
		return "moves"
	case r.BreakPrice != p.Rules.BreakPrice || r.JumpPrice != p.Rules.JumpPrice || r.JumpSpan > 1 || r.BreakLength > 0:
		return "prices"
	case isPriced(p) && p.Budgets.Min == p.Budgets.Max && w.budget != p.Budgets.Min:
		return "budget"
	case len(w.Links)+len(w.m.Fences()) > 0:
		return "passages"
	case !w.onlyFloorAndWalls():
		return "terrain"
	}
	return ""
}

// judgeReply returns what the judge expects, if its format can say the scene, and how the scene
// departs from the problem. An input that the judge would never give has both.
func (w *world) judgeReply(ctx context.Context, routes []sapper.Route) (prints *int64, d departure) {
	if d = w.departureFromFormat(); d != "" {
		return nil, d
	}
	if !w.inputToSave(routes).Valid(ctx) {
		d = "limits"
	}
	return new(w.judgeAnswer(routes)), d
}

// judgeInput returns the scene as an input of its problem, from whose format it must not depart.
func (w *world) judgeInput() *judge.Input {
	if w.isLine() {
		return &judge.Input{Problem: w.problem, From: int64(w.index(image.Point(w.From))), To: int64(w.index(image.Point(w.To)))}
	}
	return &judge.Input{Problem: w.problem, Map: w.m, Budget: w.budget}
}

// inputToSave gives a number in place of "no limit", which a header cannot say: the
// judge's greatest budget or, if the answer needs more, what it spends.
func (w *world) inputToSave(routes []sapper.Route) *judge.Input {
	in := w.judgeInput()
	if w.budget == sapper.Unlimited || !isPriced(w.problem) {
		in.Budget = w.problem.Budgets.Max
		for _, route := range routes {
			in.Budget = max(in.Budget, route.Spent)
		}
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

type identifyRequest struct {
	File []byte `json:"file"`
}

type identifyReply struct {
	// Inputs has an item for each problem of which the file could be an input.
	Inputs []identity `json:"inputs"`
}

type identity struct {
	Problem string `json:"problem"`
	Prints  int64  `json:"prints"`
}

// identify lets the page offer a judge's reading of a text that would also pass for a map.
func identify(ctx context.Context, request identifyRequest) (identifyReply, error) {
	reply := identifyReply{Inputs: []identity{}}
	for _, p := range judge.Problems() {
		in, err := p.Read(bytes.NewReader(request.File))
		if err != nil || !isLikely(in, request.File) {
			continue
		}
		prints, err := in.Answer(ctx, memoryLimit)
		if err != nil {
			return reply, err
		}
		reply.Inputs = append(reply.Inputs, identity{p.Name, prints})
	}
	return reply, nil
}

// isLikely turns down what only the reader's leniency lets pass: a wall in a corner,
// or two rows of a map as the two positions.
func isLikely(in *judge.Input, file []byte) bool {
	if !in.Problem.HasGrid() {
		return !bytes.ContainsAny(bytes.TrimSpace(decoded(file)), "\r\n")
	}
	return in.CornersOpen() && checkSize(in.Size().X, in.Size().Y) == nil
}
