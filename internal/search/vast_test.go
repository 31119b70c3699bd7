package search_test

import (
	"errors"
	"image"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// TestRandomVastMaps reaches what engines do only in a long search, such as
// probing from the other end. The oracle is too slow here, so the answers come
// from the baselines, which are tested against it.
func TestRandomVastMaps(t *testing.T) {
	t.Parallel()
	costs := []sapper.Terrain{{Cost: 1}, {Cost: 2}, {Cost: 9}, {Cost: 40}}
	for i, c := range []struct {
		name  string
		rules sapper.Rules
		most  int // the largest budget
	}{
		{"walking", sapper.Rules{}, 0},
		{"breaks", sapper.Rules{BreakPrice: 1}, 30},
		{"jumps", sapper.Rules{JumpPrice: 1}, 30},
		{"diagonals", sapper.Rules{Moves: sapper.Eight}, 0},
		{"diagonal breaks", sapper.Rules{Moves: sapper.Eight, BreakPrice: 1}, 3},
		{"terrain", sapper.Rules{Terrain: costs}, 0},
		{"diagonal terrain", sapper.Rules{Terrain: costs, Moves: sapper.Eight}, 0},
		{"large units", sapper.Rules{Size: 2}, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			d := enginetest.NewDice(i)
			for range enginetest.Repeats(4) {
				p := enginetest.Problem{Grid: d.Grid(image.Pt(200+d.IntN(330), 200+d.IntN(100)), c.rules), Rules: c.rules}
				p = enginetest.Pick(d, p, p.Transposed())
				r := enginetest.NewRig(p)
				for range 5 {
					p.Query, p.Budget = sapper.Query{From: d.End(p.Grid), To: d.End(p.Grid)}, int64(d.IntN(d.IntN(c.most+1)+1))
					enginetest.Verify(t, checkAgainstBaselines, r, p)
				}
			}
		})
	}
}

func checkAgainstBaselines(r *enginetest.Rig, p enginetest.Problem) error {
	b, from, to := textbook.NewBaseline(p.World()), p.Query.From, p.Query.To
	curveOf := func(route sapper.Route, found bool) textbook.Curve {
		if !found {
			return nil
		}
		return textbook.Curve{textbook.TotalsOf(route)}
	}
	var want textbook.Curve
	var cheapestErr error
	switch goals := textbook.Goals(p.Query); {
	case p.Rules.JumpPrice > 0:
		want = curveOf(b.LeastSpent(from, to, int(p.Budget), sapper.Jump))
	case p.Rules.BreakPrice > 0 && p.Rules.Moves == sapper.Four:
		want = curveOf(b.LeastSpent(from, to, int(p.Budget), sapper.Break))
		cheapestErr = r.CheckQuestion(p, enginetest.Cheapest, curveOf(b.Cheapest(from, to)).Within(p.Budget), goals)
	default:
		want = curveOf(b.AStar(from, to, p.Rules.Moves == sapper.Eight, int(p.Budget*p.Rules.BreakPrice)))
	}
	return errors.Join(r.CheckQuestion(p, enginetest.Shortest, want, textbook.Goals(p.Query)), cheapestErr, r.CheckReachable(p, len(want) > 0))
}
