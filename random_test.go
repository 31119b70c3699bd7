package sapper_test

import (
	"flag"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
)

var (
	seed     = flag.Uint64("seed", 1, "seed of the random tests")
	effort   = flag.Int("effort", 1, "multiplies the number of maps in the random tests")
	problems = flag.Int("problems", 9000, "number of problems in TestManySmallProblems")
)

// thinning divides the work under -short, for builds in which every step is slow.
func thinning() int {
	if testing.Short() {
		return 5
	}
	return 1
}

// repeats scales the number of times that a random test goes round.
func repeats(n int) int { return max(1, n**effort/thinning()) }

// eachFamily runs a test for each family of rules, with dice of its own.
func eachFamily(t *testing.T, test func(*testing.T, family, dice)) {
	t.Parallel()
	for _, f := range families {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			stream := 0
			for _, c := range t.Name() {
				stream = (stream*31 + int(c)) % 1_000_003
			}
			test(t, f, newDice(stream))
		})
	}
}

// randomMaps checks several problems on each map. The Finders are reused, and
// some cells change between one problem and the next.
func randomMaps(t *testing.T, c check, size scale, maps, problemsEach int) {
	eachFamily(t, func(t *testing.T, f family, d dice) {
		for range repeats(maps) {
			rules := f.rules(d)
			g := d.grid(size(d), rules)
			r := rigOn(g.toMap(), rules, kernel.Available()...)
			for range problemsEach {
				verify(t, c, r, d.problem(g, rules))
				d.edit(g, r.m, rules, d.IntN(4))
			}
		}
	})
}

func (d dice) edit(g *grid, m *sapper.Map, rules sapper.Rules, cells int) {
	for range cells {
		p, c := d.point(g), d.cell(rules)
		g.set(p, c)
		must(0, m.Set(p, c))
	}
}

func TestRandomSmallMaps(t *testing.T)    { randomMaps(t, checkQuestions, small, 200, 5) }
func TestRandomMediumMaps(t *testing.T)   { randomMaps(t, checkQuestions, medium, 35, 4) }
func TestRandomLargeMaps(t *testing.T)    { randomMaps(t, checkQuestions, large, 4, 3) }
func TestRandomSmallFields(t *testing.T)  { randomMaps(t, checkFields, small, 50, 2) }
func TestRandomMediumFields(t *testing.T) { randomMaps(t, checkFields, medium, 6, 2) }
func TestRandomLargeFields(t *testing.T)  { randomMaps(t, checkFields, large, 1, 1) }

// TestManySmallProblems is the one to scale up, with -problems. Each Finder
// lives through a thousand problems at one level, while its map is redrawn.
func TestManySmallProblems(t *testing.T) {
	eachFamily(t, func(t *testing.T, f family, d dice) {
		for left := (*problems + len(families) - 1) / len(families); left > 0; {
			rules, size := f.rules(d), small(d)
			r := rigOn(must(sapper.NewMap(size.X, size.Y)), rules, pick(d, kernel.Available()...))
			for n := min(left, 1000); n > 0; n, left = n-1, left-1 {
				g := d.grid(size, rules)
				g.copyTo(r.m)
				verify(t, checkQuestions, r, d.problem(g, rules))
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
	p := problem{grid: newGrid(size.X, size.Y, floor), rules: rules}
	r, cells, budgets := newRig(p), p.grid.cells, []int64{0, 1, 2, 1, 3, 2, sapper.Unlimited}
	for asked := 0; ; {
		p.grid.copyTo(r.m)
		for pair := range len(cells) * len(cells) {
			if allPairs || pair == len(cells)-1 {
				p.query.From, p.query.To = p.grid.point(pair/len(cells)), p.grid.point(pair%len(cells))
				p.budget = budgets[asked%len(budgets)]
				asked++
				verify(t, checkQuestions, r, p)
			}
		}
		// Count upward, with the cells as digits.
		i := 0
		for ; i < len(cells) && cells[i].Kind == kinds-1; i++ {
			cells[i] = floor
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
				fence, comb := draw(row, ""), draw(row+"/"+row[:len(row)-20]+strings.Repeat(".", 20), "")
				for i, g := range []*grid{fence, comb} {
					p := problem{grid: g, rules: rules, query: sapper.Query{To: image.Pt(len(row)-1, 0)}}
					p = p.orientations()[(walls+4*i)%8]
					r := newRig(p)
					for _, p.budget = range []int64{253 * price, 254 * price, 255 * price, 256 * price, sapper.Unlimited} {
						verify(t, checkQuestions, r, p)
					}
					if walls == 256 {
						p.budget = 255 * price
						verify(t, checkFields, r, p)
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
	g := draw(top+"/"+middle+"/"+bottom, "")
	for _, rules := range []sapper.Rules{{BreakPrice: 1}, {JumpPrice: 1}} {
		p := problem{grid: g, rules: rules, query: sapper.Query{To: image.Pt(len(top)-1, 0)}}
		r, curve := newRig(p), p.world().Curve(p.query, sapper.Unlimited)
		if len(curve) < 260 {
			t.Fatalf("the curve has only %d points", len(curve))
		}
		for _, p.budget = range []int64{254, sapper.Unlimited} {
			if err := r.checkQuestion(p, tradeoffs, curve.Within(p.budget), []image.Point{p.query.To}); err != nil {
				t.Errorf("%+v, budget %d: %v", rules, p.budget, err)
			}
		}
	}
}
