package search_test

import (
	"flag"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
)

// randomMaps checks several problems on each map. The Finders are reused, and
// some cells change between one problem and the next.
func randomMaps(t *testing.T, c enginetest.Check, size enginetest.Scale, maps, problemsEach int) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(maps) {
			g, rules := d.Map(f, size)
			r := enginetest.RigOn(g.ToMap(), rules, kernel.Available()...)
			for range problemsEach {
				enginetest.Verify(t, c, r, d.Problem(g, rules))
				d.Edit(g, r, rules, d.IntN(4))
			}
		}
	})
}

func TestRandomSmallMaps(t *testing.T) {
	randomMaps(t, enginetest.CheckQuestions, enginetest.Small, 120, 5)
}
func TestRandomMediumMaps(t *testing.T) {
	randomMaps(t, enginetest.CheckQuestions, enginetest.Medium, 20, 4)
}
func TestRandomLargeMaps(t *testing.T) {
	randomMaps(t, enginetest.CheckQuestions, enginetest.Large, 2, 3)
}
func TestRandomSmallFields(t *testing.T) {
	randomMaps(t, enginetest.CheckFields, enginetest.Small, 30, 2)
}
func TestRandomMediumFields(t *testing.T) {
	randomMaps(t, enginetest.CheckFields, enginetest.Medium, 4, 2)
}
func TestRandomLargeFields(t *testing.T) {
	randomMaps(t, enginetest.CheckFields, enginetest.Large, 1, 1)
}

// TestManyGoalsFromOneStart lets one run of the oracle answer many long queries. Some faults
// spoil only one of those in thousands, so this is the test to run with -effort after a change of engine.
func TestManyGoalsFromOneStart(t *testing.T) { manyGoals(t, 2, enginetest.Dice.Map, nil) }

// manyGoals makes its rigs with newRig, unless that is nil.
func manyGoals(t *testing.T, maps int, draw func(enginetest.Dice, enginetest.Family, enginetest.Scale) (*enginetest.Grid, sapper.Rules),
	newRig func(enginetest.Problem) *enginetest.Rig,
) {
	roomy := func(d enginetest.Dice) image.Point { return image.Pt(30+d.IntN(50), 30+d.IntN(30)) }
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(maps) {
			g, rules := draw(d, f, roomy)
			p, r := d.Problem(g, rules), enginetest.RigOn(g.ToMap(), rules, enginetest.Pick(d, kernel.Available()...))
			if newRig != nil {
				r = newRig(p)
			}
			curves := p.World().From(p.Query.From, p.Budget, p.Query.MaxLength)
			for range 100 / enginetest.Thinning() {
				p.Query.To = d.End(g)
				goals := p.World().Goals(p.Query)
				if err := r.CheckQuestion(p, enginetest.Shortest, curves.Over(goals...), goals); err != nil {
					enginetest.Verify(t, enginetest.CheckQuestions, r, p) // which shrinks the problem
					t.Fatalf("%v\n%v", err, p)
				}
			}
		}
	})
}

var problems = flag.Int("problems", 9000, "number of problems in TestManySmallProblems")

// TestManySmallProblems is the one to scale up, with -problems. Each Finder
// lives through a thousand problems with one instruction set, while its map is redrawn.
func TestManySmallProblems(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for left := (*problems/enginetest.Thinning() + len(enginetest.Families) - 1) / len(enginetest.Families); left > 0; {
			size := enginetest.Small(d)
			rules := f.Rules(d, size)
			set, rigs := enginetest.Pick(d, kernel.Available()...), map[sapper.Shape]*enginetest.Rig{}
			for n := min(left, 1000); n > 0; n, left = n-1, left-1 {
				g := d.Furnished(f, size, rules)
				if rigs[g.Shape] == nil {
					rigs[g.Shape] = enginetest.RigOn(g.ToMap(), rules, set)
				}
				g.CopyTo(rigs[g.Shape].Map)
				enginetest.Verify(t, enginetest.CheckQuestions, rigs[g.Shape], d.Problem(g, rules))
			}
		}
	})
}

// TestEveryTinyMap tries every grid of a size, between every two of its cells.
func TestEveryTinyMap(t *testing.T) {
	t.Parallel()
	for name, rules := range map[string]sapper.Rules{
		"walking":     {},
		"breaks":      {BreakPrice: 1},
		"jumps":       {JumpPrice: 1},
		"eight":       {Moves: sapper.Eight},
		"past one":    {Moves: sapper.EightPastOne},
		"cut corners": {Moves: sapper.EightCutCorners},
		"everything":  {BreakPrice: 1, JumpPrice: 1, JumpSpan: 2, Moves: sapper.Eight},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			everyMap(t, rules, image.Pt(5, 1), 3, true)
			everyMap(t, rules, image.Pt(2, 2), 3, true)
			everyMap(t, rules, image.Pt(2, 3), 2, true)
			everyMap(t, rules, image.Pt(4, 3), 2, false)
		})
	}
}

// everyMap uses the first few kinds of cell. Without allPairs it goes from
// corner to corner. The budget changes from one problem to the next.
func everyMap(t *testing.T, rules sapper.Rules, size image.Point, kinds sapper.Kind, allPairs bool) {
	p := enginetest.Problem{Grid: enginetest.NewGrid(size.X, size.Y, enginetest.Floor), Rules: rules}
	r, cells, budgets := enginetest.NewRig(p), p.Grid.Cells, []int64{0, 1, 2, 1, 3, 2, sapper.Unlimited}
	for asked := 0; ; {
		p.Grid.CopyTo(r.Map)
		for pair := range len(cells) * len(cells) {
			if allPairs || pair == len(cells)-1 {
				p.Query.From, p.Query.To = p.Grid.Point(pair/len(cells)), p.Grid.Point(pair%len(cells))
				p.Budget = budgets[asked%len(budgets)]
				asked++
				enginetest.Verify(t, enginetest.CheckQuestions, r, p)
			}
		}
		// Count upward, with the cells as digits.
		i := 0
		for ; i < len(cells) && cells[i].Kind == kinds-1; i++ {
			cells[i] = enginetest.Floor
		}
		if i == len(cells) {
			return
		}
		cells[i].Kind++
	}
}

// TestSpendingAroundAByte has routes that really spend more than a byte holds.
func TestSpendingAroundAByte(t *testing.T) {
	t.Parallel()
	for _, rules := range []sapper.Rules{{BreakPrice: 1}, {JumpPrice: 10}, {BreakPrice: 3, Moves: sapper.Eight}} {
		price := rules.BreakPrice + rules.JumpPrice
		for walls := 253; walls <= 257; walls++ {
			t.Run(fmt.Sprint(rules.BreakPrice, rules.JumpPrice, walls), func(t *testing.T) {
				t.Parallel()
				// Every wall of the fence must be paid for. Each of the comb's
				// last ten has a way round, so that there is a curve.
				row := strings.Repeat(".#", walls) + "."
				fence, comb := enginetest.Draw(row, ""), enginetest.Draw(row+"/"+row[:len(row)-20]+strings.Repeat(".", 20), "")
				for i, g := range []*enginetest.Grid{fence, comb} {
					p := enginetest.Problem{Grid: g, Rules: rules, Query: sapper.Query{To: image.Pt(len(row)-1, 0)}}
					p = p.Orientations()[(walls+4*i)%8]
					r := enginetest.NewRig(p)
					for _, p.Budget = range []int64{253 * price, 254 * price, 255 * price, 256 * price, sapper.Unlimited} {
						enginetest.Verify(t, enginetest.CheckQuestions, r, p)
					}
					if walls == 256 {
						p.Budget = 255 * price
						enginetest.Verify(t, enginetest.CheckFields, r, p)
					}
				}
			})
		}
	}
}

// TestCurveOfHundredsOfPoints winds a corridor through 260 walls, each of which
// is worth crossing.
func TestCurveOfHundredsOfPoints(t *testing.T) {
	t.Parallel()
	top, middle, bottom := strings.Repeat(".#..", 260), strings.Repeat(".#.#", 260), strings.Repeat("...#", 260)
	g := enginetest.Draw(top+"/"+middle+"/"+bottom, "")
	for _, rules := range []sapper.Rules{{BreakPrice: 1}, {JumpPrice: 1}} {
		p := enginetest.Problem{Grid: g, Rules: rules, Query: sapper.Query{To: image.Pt(len(top)-1, 0)}}
		r, curve := enginetest.NewRig(p), p.World().Curve(p.Query, sapper.Unlimited)
		if len(curve) < 260 {
			t.Fatalf("the curve has only %d points", len(curve))
		}
		for _, p.Budget = range []int64{254, sapper.Unlimited} {
			if err := r.CheckQuestion(p, enginetest.Tradeoffs, curve.Within(p.Budget), []image.Point{p.Query.To}); err != nil {
				t.Errorf("%+v, budget %d: %v", rules, p.Budget, err)
			}
		}
	}
}
