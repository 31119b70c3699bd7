package search_test

import (
	"context"
	"errors"
	"image"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestRandomMapsWithAnIndex(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(10) {
			g, rules := d.UnpricedMap(f, enginetest.Small)
			d.CheckIndex(t, enginetest.NewIndexedRig(enginetest.Problem{Grid: g, Rules: rules}), g, rules, 6)
		}
	})
}

func TestManyGoalsWithAnIndex(t *testing.T) {
	manyGoals(t, 1, enginetest.Dice.UnpricedMap, enginetest.NewIndexedRig)
}

// Hub labels rest on what can happen among 3×3 cells, so these maps try each such case with room round it.
func TestHubLabelsOnNoise(t *testing.T) {
	t.Parallel()
	d := enginetest.NewDice(0)
	for i := range enginetest.Repeats(40) {
		p := enginetest.Problem{Grid: enginetest.NewGrid(9+d.IntN(9), 9, enginetest.Floor), Rules: sapper.Rules{Moves: sapper.Moves(i % 4)}}
		if i%4 > 0 {
			p.Rules.Diagonal = enginetest.Pick(d, 0, 0, 1, 1.5, 2)
		}
		d.Scatter(p.Grid, enginetest.Wall, 0.45*d.Float64()*d.Float64())
		f := enginetest.NewIndexedRig(p).Finders[0]
		for range 8 {
			from := d.End(p.Grid)
			curves := p.World().From(from, 0, 0)
			for cell := range p.Grid.Cells {
				to := p.Grid.Point(cell)
				route, err := f.Shortest(t.Context(), sapper.Query{From: from, To: to}, 0)
				if want := curves.At(to); len(want) == 0 && errors.Is(err, sapper.ErrNoRoute) {
					continue
				} else if err != nil || len(want) == 0 || math.Abs(route.Length-want[0].Length) > 1e-9 || p.World().Replay(route, from, to) != nil {
					t.Fatalf("%v to %v: got %v, %v, want %v\n%v", from, to, route, err, want, p)
				}
			}
		}
	}
}

// indexCases has rules for each way in which an index is used.
func indexCases(side int) map[string]sapper.Rules {
	rules := unpricedRules(side)
	rules["eight"] = sapper.Rules{Moves: sapper.Eight}
	return rules
}

func TestAnIndexSavesWorkWhileItIsSound(t *testing.T) {
	t.Parallel()
	const side = 96
	for name, rules := range indexCases(side) {
		p := enginetest.Winding(side, rules, 0).From(20, 0).To(76, side-3)
		for i, c := range p.Grid.Cells { // less noise, and no wall to break but the barriers
			if c.Kind == sapper.Wall && i%5 != 0 {
				p.Grid.Cells[i].Kind = sapper.Floor
			}
		}
		p.Query.TotalsOnly = true
		r := enginetest.NewIndexedRig(p)
		f, plain := r.Finders[0], enginetest.Must(sapper.NewFinder(r.Map, rules))
		work := func(f *sapper.Finder) int64 {
			return workOf(f, func() error { _, err := f.Shortest(t.Context(), p.Query, 0); return err })
		}
		barrier, offRoute := image.Pt(40, 50), image.Pt(side-1, 0)
		for _, step := range []struct {
			what  string
			edit  sapper.Edit
			sound bool
		}{
			{"no edit", sapper.Edit{At: barrier, Cell: p.Grid.At(barrier)}, true},
			{"a new rock", sapper.Edit{At: offRoute, Cell: enginetest.Bedrock}, true},
			{"a gap", sapper.Edit{At: barrier, Cell: enginetest.Floor}, false},
			{"the gap closed", sapper.Edit{At: barrier, Cell: p.Grid.At(barrier)}, true},
		} {
			enginetest.Must(0, r.Map.Set(step.edit.At, step.edit.Cell))
			with, without := work(f.Finder), work(plain)
			if f.IndexIsUsable() != step.sound || step.sound && with > without*9/10 || !step.sound && with != without {
				t.Errorf("%s, after %s: sound is %t, and the work is %d against %d", name, step.what, f.IndexIsUsable(), with, without)
			}
		}
	}
}

func TestGoroutinesBuildAndShareOneIndex(t *testing.T) {
	t.Parallel()
	const side = 40
	for _, name := range []string{"eight", "breach"} {
		p := enginetest.LongWayRound(side, indexCases(side)[name], 0)
		m, routes := p.Grid.ToMap(), make([]sapper.Route, 4)
		var shares []float64
		indexes := []*sapper.Index{
			enginetest.Must(sapper.NewIndex(t.Context(), m, p.Rules, sapper.IndexOptions{Workers: 1})),
			enginetest.Must(sapper.NewIndex(t.Context(), m, p.Rules, sapper.IndexOptions{Workers: 3, Progress: func(share float64) { shares = append(shares, share) }})),
		}
		if len(shares) < 3 || !slices.IsSorted(shares) || shares[0] < 0 || shares[len(shares)-1] != 1 {
			t.Errorf("%s: the progress is %v", name, shares)
		}
		var group sync.WaitGroup
		for i := range routes {
			group.Go(func() {
				f := enginetest.Must(sapper.NewFinder(m, p.Rules))
				enginetest.Must(0, f.SetIndex(indexes[i%2]))
				routes[i] = enginetest.Must(f.Shortest(t.Context(), p.Query, 0))
			})
		}
		group.Wait()
		if indexes[0].Bytes() != indexes[1].Bytes() || !reflect.DeepEqual(routes[:2], []sapper.Route{routes[3], routes[2]}) {
			t.Errorf("%s: the index depends on the number of workers", name)
		}
	}
}

func TestBuildingAnIndexCanBeStopped(t *testing.T) {
	t.Parallel()
	const side = 48
	for _, name := range []string{"eight", "breach"} {
		p := enginetest.LongWayRound(side, indexCases(side)[name], 0)
		m, whole, alone := p.Grid.ToMap(), enginetest.NewFuse(enginetest.NeverBlows), sapper.IndexOptions{Workers: 1}
		enginetest.Must(sapper.NewIndex(whole, m, p.Rules, alone))
		for _, length := range []int{0, whole.Asked / 2, whole.Asked - 1} {
			ctx := enginetest.NewFuse(length)
			if index, err := sapper.NewIndex(ctx, m, p.Rules, alone); index != nil || !errors.Is(err, context.Canceled) || ctx.Asked > length+3 {
				t.Errorf("%s: got %v after %d looks at a context that ends after %d", name, err, ctx.Asked, length)
			}
		}
	}
}

func TestAnIndexKeepsToItsMemoryLimit(t *testing.T) {
	const side = 100
	p := enginetest.LongWayRound(side, sapper.Rules{Moves: sapper.Eight}, 0)
	m := p.Grid.ToMap()
	for perCell, method := range map[int64]string{400: "hub labels", 64: "landmarks", 8: "landmarks"} {
		var bytes int64
		held := heldBy(func() any {
			index := enginetest.Must(sapper.NewIndex(t.Context(), m, p.Rules, sapper.IndexOptions{MemoryLimit: perCell * side * side}))
			bytes = index.Bytes()
			if index.Method() != method {
				t.Errorf("%d bytes a cell give %s, want %s", perCell, index.Method(), method)
			}
			return index
		})
		if bytes > perCell*side*side || held > bytes+slack || held < bytes-slack {
			t.Errorf("with %d bytes a cell, the index claims %d and holds %d", perCell, bytes, held)
		}
	}
	if _, err := sapper.NewIndex(t.Context(), m, p.Rules, sapper.IndexOptions{MemoryLimit: side * side}); !errors.Is(err, sapper.ErrMemoryLimit) {
		t.Errorf("with a byte a cell: got %v, want ErrMemoryLimit", err)
	}
}

func TestAnIndexJustFitsItsLimit(t *testing.T) {
	m, rules := enginetest.Must(sapper.NewMap(120, 43)), sapper.Rules{Moves: sapper.HexOddR}
	limit := enginetest.Must(sapper.NewIndex(t.Context(), m, rules, sapper.IndexOptions{MemoryLimit: 70_000})).Bytes() - 1
	if got := enginetest.Must(sapper.NewIndex(t.Context(), m, rules, sapper.IndexOptions{MemoryLimit: limit})).Bytes(); got > limit {
		t.Errorf("it takes %d bytes of %d", got, limit)
	}
}

func TestTheDefaultIndexHasRoomForLinks(t *testing.T) {
	m, portal := enginetest.Must(sapper.NewMap(64, 64)), make([]image.Point, 30)
	for i := range portal {
		portal[i] = image.Pt(2*i, i)
	}
	enginetest.Must(0, m.AddPortal(portal...))
	if index, err := sapper.NewIndex(t.Context(), m, sapper.Rules{}, sapper.IndexOptions{Workers: math.MaxInt}); err != nil || index.Method() != "landmarks" {
		t.Errorf("got %s, %v", index.Method(), err)
	}
}
