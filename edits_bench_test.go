package sapper_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sapper/sapper"
)

const editedSide = 2048

// A change is what a game does to its map, or to its cost layer, in one tick.
type change func(m *sapper.Map, layer *sapper.CostLayer, random *rand.Rand)

// farCell returns a cell away from the query's.
func farCell(random *rand.Rand) image.Point {
	return image.Pt(16+random.IntN(editedSide-32), 16+random.IntN(editedSide-32))
}

func setCells(n int) change {
	return func(m *sapper.Map, _ *sapper.CostLayer, random *rand.Rand) {
		for range n {
			exitOn(m.Set(farCell(random), sapper.Cell{Kind: sapper.Kind(random.IntN(8) / 7), Terrain: random.Uint32N(8) / 7}))
		}
	}
}

func moveALink() change {
	var link sapper.Link
	return func(m *sapper.Map, _ *sapper.CostLayer, random *rand.Rand) {
		m.RemoveLink(link)
		link = sapper.Link{From: farCell(random), To: farCell(random)}
		exitOn(m.AddLink(link))
	}
}

func moveAFence() change {
	var fence sapper.Fence
	return func(m *sapper.Map, _ *sapper.CostLayer, random *rand.Rand) {
		m.RemoveFence(fence)
		fence.From = farCell(random)
		fence.To = fence.From.Add(image.Pt(1, 0))
		exitOn(m.AddFence(fence))
	}
}

func rewriteTheLayer() change {
	numbers := slices.Repeat([]float64{1, 1.5, 1.25}, editedSide*editedSide)[:editedSide*editedSide]
	return func(_ *sapper.Map, layer *sapper.CostLayer, random *rand.Rand) {
		numbers[len(numbers)-1] = 1 + 9*random.Float64()
		exitOn(layer.SetAll(numbers))
	}
}

// BenchmarkQueryAfterChange times a change, a query of three steps just after it, and the
// same query once more.
func BenchmarkQueryAfterChange(b *testing.B) {
	layer, err := sapper.NewCostLayer(editedSide, editedSide)
	exitOn(err)
	large, blocked := sapper.Rules{Size: 2}, sapper.Rules{Terrain: []sapper.Terrain{1: {Blocked: true}}}
	for _, c := range []struct {
		name   string
		rules  sapper.Rules
		change change
	}{
		{"plain/300 cells", sapper.Rules{}, setCells(300)},
		{"size/300 cells", large, setCells(300)},
		{"size/3000 cells", large, setCells(3000)},
		{"blocked/300 cells", blocked, setCells(300)},
		{"blocked/3000 cells", blocked, setCells(3000)},
		{"link", sapper.Rules{}, moveALink()},
		{"fence", sapper.Rules{}, moveAFence()},
		{"layer", sapper.Rules{Costs: layer}, rewriteTheLayer()},
	} {
		b.Run(c.name, func(b *testing.B) {
			m, err := sapper.NewMap(editedSide, editedSide)
			exitOn(err)
			finder, random := finderOf(m, c.rules), rand.New(rand.NewPCG(1, 2))
			edit := func() { c.change(m, c.rules.Costs, random) }
			ask := func() {
				if _, err := finder.Shortest(b.Context(), sapper.Query{From: image.Pt(4, 4), To: image.Pt(7, 4), TotalsOnly: true}, 0); err != nil {
					b.Fatal(err)
				}
			}
			edit()
			ask()
			var took [3]time.Duration
			for b.Loop() {
				for i, step := range []func(){edit, ask, ask} {
					start := time.Now()
					step()
					took[i] += time.Since(start)
				}
			}
			for i, name := range []string{"change", "query", "again"} {
				b.ReportMetric(float64(took[i].Nanoseconds())/float64(b.N), "ns/"+name)
			}
		})
	}
}
