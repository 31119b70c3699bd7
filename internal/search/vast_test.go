package search_test

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/kernel"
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

// A link is a way that no shortcut expects: it leads away from the goal, into a room that
// a flood takes for sealed, and not back. Each search here is long enough for the probe.
func TestLinksOnVastMaps(t *testing.T) {
	t.Parallel()
	costs := []sapper.Terrain{{Cost: 1}, {Cost: 2}, {Cost: 9}}
	for i, rules := range []sapper.Rules{
		{}, {BreakPrice: 1}, {JumpPrice: 1}, {Moves: sapper.Eight}, {Terrain: costs}, {Size: 2}, {Moves: sapper.HexOddQ, BreakLength: 3},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			d, p := enginetest.NewDice(i), enginetest.LongWayRound(160, rules, 2)
			for cell := range p.Grid.Cells { // a sealed room round the goal
				if at := p.Grid.Point(cell); at.X >= 150 && at.Y <= 10 {
					p.Grid.Cells[cell].Kind = sapper.Bedrock * sapper.Kind(bit.If(at.X == 150 || at.Y == 10))
				}
			}
			p.Query.From, p.Grid.Links = image.Pt(140, 0), []sapper.Link{
				{From: image.Pt(0, 158), To: image.Pt(152, 2)},
				{From: image.Pt(100, 158), To: image.Pt(155, 5), Price: 2, Length: 2.5},
				{From: image.Pt(153, 3), To: image.Pt(140, 0), Instant: true},
			}
			r := enginetest.RigOn(p.Grid.ToMap(), rules, kernel.Current())
			if len(p.World().Curve(p.Query, p.Budget)) == 0 {
				t.Fatal("the links lead nowhere")
			}
			for round := range enginetest.Repeats(2) {
				enginetest.Verify(t, enginetest.CheckQuestions, r, p)
				if round == 0 {
					enginetest.Verify(t, enginetest.CheckFields, r, p)
				}
				d.Edit(p.Grid, r, rules, 20)
			}
		})
	}
}
