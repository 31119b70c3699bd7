package sapper_test

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
)

func wantCells(t *testing.T, m *sapper.Map, g *enginetest.Grid) {
	t.Helper()
	for y := -1; y <= g.Size.Y; y++ {
		for x := -1; x <= g.Size.X; x++ {
			p, want := image.Pt(x, y), enginetest.Bedrock
			if p.In(g.Bounds()) {
				want = g.At(p)
			}
			if got := m.At(p); got != want {
				t.Fatalf("cell %v of a map of %v is %v, want %v", p, g.Size, got, want)
			}
		}
	}
}

// Searches follow each edit, because engines read other copies of the cells than At does.
func TestMapKeepsWhatIsSet(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(6) {
			size := enginetest.Pick[enginetest.Scale](d, enginetest.Small, enginetest.Medium)(d)
			rules := f.Rules(d, size)
			g := d.Furnished(f, size, rules)
			r := enginetest.RigOn(g.ToMap(), rules, kernel.Available()...)
			enginetest.Verify(t, enginetest.CheckQuestions, r, d.Problem(g, rules))
			before, clone := g.Clone(), r.Map.Clone()

			for y, row := range slices.Collect(slices.Chunk(d.Grid(size, rules).Cells, size.X)) {
				kinds := make([]sapper.Kind, size.X)
				for x, c := range row {
					kinds[x], g.Cells[y*size.X+x].Kind = c.Kind, c.Kind
				}
				enginetest.Must(0, r.Map.SetRow(y, kinds))
			}
			wantCells(t, r.Map, g)
			enginetest.Verify(t, enginetest.CheckQuestions, r, d.Problem(g, rules))
			d.Edit(g, r, rules, 20)
			wantCells(t, r.Map, g)

			wantCells(t, clone, before)
			enginetest.Verify(t, enginetest.CheckQuestions, enginetest.RigOn(clone, rules, kernel.Available()...), d.Problem(before, rules))
		}
	})
}

func TestMoreTerrainsThanTwoBytesCount(t *testing.T) {
	d := enginetest.NewDice(0)
	rules := sapper.Rules{BreakPrice: 1, Terrain: make([]sapper.Terrain, 70_000)}
	for i := range rules.Terrain {
		rules.Terrain[i] = sapper.Terrain{Cost: float64(1 + d.IntN(50)), Strength: d.Int64N(3), Blocked: d.OneIn(20)}
	}
	g := d.Grid(image.Pt(20, 20), sapper.Rules{})
	for i := range g.Cells {
		g.Cells[i].Terrain = d.Uint32N(enginetest.Pick[uint32](d, 256, 1000, 80_000))
	}
	r := enginetest.RigOn(g.ToMap(), rules, kernel.Available()...)
	wantCells(t, r.Map, g)
	for range 20 {
		if err := enginetest.CheckQuestions(r, d.Problem(g, rules)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRefusedEditChangesNothing(t *testing.T) {
	g := enginetest.Draw(".#@/...", "")
	m := g.ToMap()
	wantRefusal(t, m.Set(image.Pt(3, 0), enginetest.Wall), "3,0 is outside")
	wantRefusal(t, m.Set(image.Pt(0, 0), sapper.Cell{Kind: 3}), "Kind(3)")
	wantRefusal(t, m.SetRow(2, make([]sapper.Kind, 3)), "row 2")
	wantRefusal(t, m.SetRow(0, make([]sapper.Kind, 4)), "4 cells")
	wantRefusal(t, m.SetRow(1, []sapper.Kind{sapper.Wall, 7, sapper.Wall}), "1,1")
	wantCells(t, m, g)
	wantRefusal(t, new(sapper.Map).Set(image.Point{}, enginetest.Wall), "outside")
}

func TestRefusedSizes(t *testing.T) {
	for _, size := range []image.Point{{0, 1}, {1, -1}, {sapper.MaxSide + 1, 1}, {1 << 16, 1 << 16}, {1 << 15, 1<<15 + 1}} {
		wantRefusal(t, errOf(sapper.NewMap(size.X, size.Y)), fmt.Sprintf("%d×%d", size.X, size.Y))
	}
}

// The copy keeps its Finders and its field, which must follow every kind of edit.
func TestACopyFollowsItsSource(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(8) {
			g, rules := d.Map(f, enginetest.Pick[enginetest.Scale](d, enginetest.Small, enginetest.Small, enginetest.Medium))
			p := enginetest.Problem{Grid: g, Rules: rules, Query: sapper.Query{To: d.End(g)}}
			source, own := enginetest.RigOn(g.ToMap(), rules), rules
			if rules.Costs != nil {
				own.Costs = enginetest.Must(sapper.NewCostLayer(g.Size.X, g.Size.Y))
			}
			if rules.Steps != nil {
				own.Steps = enginetest.Must(sapper.NewStepLayer(g.Size.X, g.Size.Y))
			}
			copied := enginetest.RigOn(shapedMap(g.Size.X, g.Size.Y, g.Shape), own, kernel.Available()[0])
			field := enginetest.Must(copied.Finders[0].FieldTo(t.Context(), []image.Point{p.Query.To}, 0, sapper.FieldOptions{}))
			for range 3 {
				exitOn(copied.Map.CopyFrom(source.Map))
				if rules.Costs != nil {
					exitOn(own.Costs.CopyFrom(rules.Costs))
				}
				if rules.Steps != nil {
					exitOn(own.Steps.CopyFrom(rules.Steps))
				}
				wantCells(t, copied.Map, g)
				err := errors.Join(copied.Finders[0].Repair(t.Context(), field), enginetest.CheckerOfFieldTo(p)(field), enginetest.CheckQuestions(copied, d.Problem(g, rules)))
				if err != nil {
					t.Fatalf("%v in %v", err, p)
				}
				d.Edit(g, source, rules, d.IntN(6))
			}
		}
	})
}

func TestACopyMustBeOfTheSameSize(t *testing.T) {
	wantRefusal(t, mapOf("..").CopyFrom(mapOf("...")), "a 3×1 map cannot be copied to one of 2×1")
	wantRefusal(t, mapOf("..").CopyFrom(nil), "0×0")
	wantRefusal(t, enginetest.Layer(2, 1, 1).CopyFrom(enginetest.Layer(1, 1, 1)), "a 1×2 cost layer")
	wantRefusal(t, enginetest.Layer(2, 1, 1).CopyFrom(nil), "0×0")
}

func TestACopyMustBeOfTheSameShape(t *testing.T) {
	for cause, shape := range map[string]sapper.Shape{
		"2 floors and no edges that wrap":    {Depth: 2},
		"one floor and edges that wrap in x": {Wrap: sapper.WrapX},
	} {
		err := shapedMap(3, 6, sapper.Shape{}).CopyFrom(shapedMap(3, 6, shape))
		wantRefusal(t, err, "a map with "+cause+" cannot be copied to one with one floor and no edges that wrap")
	}
}
