package search_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

func TestRoutesDoNotStagger(t *testing.T) {
	open := strings.Repeat(strings.Repeat(".", 30)+"/", 19) + strings.Repeat(".", 29) + "G"
	for _, p := range []enginetest.Problem{
		enginetest.Marked("S.#../...../...../....G", "", sapper.Rules{}, 0),
		enginetest.Marked("S.#../...../...../....G", "", sapper.Rules{BreakPrice: 1}, 3),
		enginetest.Marked(open, "", sapper.Rules{}, 0).From(1, 2),
		enginetest.Marked(open, "", sapper.Rules{JumpPrice: 1}, 3),
		enginetest.Marked(open, "", sapper.Rules{Moves: sapper.Eight}, 0),
		enginetest.Marked(open, "", sapper.Rules{Moves: sapper.Eight, BreakPrice: 1}, 3),
	} {
		for _, p := range p.Disguises() {
			r := enginetest.NewRig(p)
			enginetest.Verify(t, enginetest.CheckQuestions, r, p)
			for _, q := range []enginetest.Question{enginetest.Shortest, enginetest.Cheapest, enginetest.Tradeoffs} {
				route := enginetest.Must(q.Ask(r.Finders[0].Finder, t.Context(), p.Query, p.Budget))[0]
				if corners := route.Corners(); len(corners) != 3 {
					t.Fatalf("%s: want one turn, got the corners %v\n%v", q.Name, corners, p)
				}
			}
		}
	}
}

// Every engine must leave one turn on open ground, however long its staircase was.
func TestLongRoutesOnOpenGroundTurnOnce(t *testing.T) {
	t.Parallel()
	m, everywhere := enginetest.Must(sapper.NewMap(200, 150)), []sapper.Terrain{{Cost: math.Pi}}
	for _, rules := range []sapper.Rules{
		{}, {JumpPrice: 1}, {JumpPrice: 1, JumpSpan: 2}, {JumpPrice: 1, JumpSpan: 50}, {BreakPrice: 1, JumpPrice: 1},
		{Terrain: []sapper.Terrain{{Cost: 2}}}, {Terrain: everywhere}, {Terrain: everywhere, BreakPrice: 1}, {Size: 2},
		{BreakLength: 3}, {Size: 2, BreakPrice: 1}, {Terrain: everywhere, MeanCost: true},
	} {
		for _, rules.Moves = range []sapper.Moves{sapper.Four, sapper.Eight, sapper.HexOddR, sapper.HexEvenQ} {
			if rules.Size > 1 && rules.Moves >= sapper.HexOddR {
				continue
			}
			f := enginetest.Must(sapper.NewFinder(m, rules))
			for _, query := range []sapper.Query{
				{To: image.Pt(198, 148)}, {From: image.Pt(190, 3), To: image.Pt(20, 140)},
				{From: image.Pt(100, 140), To: image.Pt(60, 2), OrTo: []image.Point{{198, 0}}},
			} {
				route := enginetest.Must(f.Shortest(t.Context(), query, 5))
				enginetest.Must(0, textbook.World{Cells: m, Rules: rules}.Replay(route, query.From, query.To))
				field := enginetest.Must(f.FieldTo(t.Context(), textbook.Goals(query), 5, sapper.FieldOptions{}))
				byField := enginetest.Must(field.Route(query.From, 5, nil))
				if turns, fieldTurns := len(route.Corners())-2, len(byField.Corners())-2; turns != 1 || fieldTurns > 2 && route.Hex == 0 {
					t.Errorf("%+v, from %v: %d turns, and %d in a field", rules, query.From, turns, fieldTurns)
				}
			}
		}
	}
}

// Under these factors a route that bows, or goes round two sides of a box, ties with the straight one.
func TestRoutesDoNotBow(t *testing.T) {
	t.Parallel()
	m, d := enginetest.Must(sapper.NewMap(90, 70)), enginetest.NewDice(0)
	for _, rules := range []sapper.Rules{{}, {BreakPrice: 1}, {Terrain: []sapper.Terrain{{Cost: math.Pi}}}, {Size: 2, BreakLength: 1}} {
		for _, rules.Diagonal = range []float64{1, 1.4, 2} {
			rules.Moves = sapper.Eight
			f, indexed := enginetest.Must(sapper.NewFinder(m, rules)), enginetest.Must(sapper.NewFinder(m, rules))
			if rules.BreakPrice == 0 {
				enginetest.Must(0, indexed.SetIndex(enginetest.Must(sapper.NewIndex(t.Context(), m, rules, sapper.IndexOptions{}))))
			}
			for i := range enginetest.Repeats(12) {
				q := sapper.Query{From: image.Pt(d.IntN(88), d.IntN(68)), To: image.Pt(d.IntN(88), d.IntN(68))}
				if i%2 == 0 {
					q.To.Y = q.From.Y
				}
				toGoal := enginetest.Must(f.FieldTo(t.Context(), []image.Point{q.To}, 2, sapper.FieldOptions{}))
				fromStart := enginetest.Must(f.FieldFrom(t.Context(), q.From, 2, sapper.FieldOptions{}))
				for name, route := range map[string]sapper.Route{
					"Shortest": enginetest.Must(f.Shortest(t.Context(), q, 2)), "Cheapest": enginetest.Must(f.Cheapest(t.Context(), q, 2)),
					"with an index":   enginetest.Must(indexed.Shortest(t.Context(), q, 2)),
					"a field to it":   enginetest.Must(toGoal.Route(q.From, 2, nil)),
					"a field from it": enginetest.Must(fromStart.Route(q.To, 2, nil)),
				} {
					if !isWedge(route.Steps) {
						t.Fatalf("%s under %+v bows: %v", name, rules, route.Corners())
					}
				}
			}
		}
	}
}

// isWedge reports whether a route keeps to two headings that lie side by side.
func isWedge(steps []sapper.Step) bool {
	for i := 2; i < len(steps); i++ {
		for j := 1; j < i; j++ {
			if a, b := steps[i].At.Sub(steps[i-1].At), steps[j].At.Sub(steps[j-1].At); a.X*b.X+a.Y*b.Y <= 0 {
				return false
			}
		}
	}
	return true
}
