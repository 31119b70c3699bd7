package search_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

// So many questions are asked between the edits that the regions are built, and then repaired.
func TestKeptRegionsAgreeWithTheOracle(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(3) {
			g, rules := d.Map(f, func(d enginetest.Dice) image.Point { return image.Pt(8+d.IntN(40), 8+d.IntN(30)) })
			r := enginetest.NewRig(enginetest.Problem{Grid: g, Rules: rules})
			for range 12 {
				p := enginetest.Problem{Grid: g, Rules: rules, Query: sapper.Query{From: d.End(g)}, Budget: enginetest.Pick[int64](d, 0, 0, 1)}
				curves := p.World().From(p.Query.From, p.Budget, 0)
				for range 40 {
					p.Query.To = d.Point(g)
					if err := r.CheckReachable(p, len(curves.At(p.Query.To)) > 0); err != nil {
						t.Fatalf("%v\n%v", err, p)
					}
				}
				d.Edit(g, r, rules, 1+d.IntN(3))
			}
		}
	})
}

// A door in the one gap of a barrier parts two regions, or joins them.
func TestReachableStopsSearchingAndFollowsEdits(t *testing.T) {
	t.Parallel()
	p := enginetest.Winding(256, sapper.Rules{}, 0)
	door := image.Pt(8, 0)
	for y := 1; y < 4; y++ {
		p.Grid.Set(image.Pt(door.X, y), enginetest.Bedrock)
	}
	m := p.Grid.ToMap()
	finder := enginetest.Must(sapper.NewFinder(m, p.Rules))
	ask := func(times int, want bool) int64 {
		return workOf(finder, func() error {
			for range times {
				if got := enginetest.Must(finder.Reachable(t.Context(), p.Query, 0)); got != want {
					return fmt.Errorf("got %v", got)
				}
			}
			return nil
		})
	}
	one := ask(1, true)
	ask(200, true)
	for _, kind := range []sapper.Kind{sapper.Wall, sapper.Floor} {
		enginetest.Must(0, m.Set(door, sapper.Cell{Kind: kind}))
		ask(40, kind == sapper.Floor)
		if work := ask(100, kind == sapper.Floor); work > one {
			t.Errorf("with %v in the way, 100 questions take the work %d, and one search %d", kind, work, one)
		}
	}
}

func TestRegionsKeepWithinTheMemoryLimit(t *testing.T) {
	t.Parallel()
	g := noise(256, 1)
	finder := enginetest.Must(sapper.NewFinder(g.ToMap(), sapper.Rules{}))
	finder.SetMemoryLimit(64 << 10) // enough for a flood, and not for them
	q := sapper.Query{From: image.Pt(100, 100), To: image.Pt(103, 104)}
	want := len(enginetest.Problem{Grid: g}.World().Curve(q, 0)) > 0
	for range 2000 {
		if got, err := finder.Reachable(t.Context(), q, 0); got != want || err != nil {
			t.Fatalf("got %v and %v", got, err)
		}
	}
}
