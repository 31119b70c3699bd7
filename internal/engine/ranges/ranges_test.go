package ranges_test

import (
	"image"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/ranges"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/run"
)

// The usual random problems seldom ask for a range, so these all do.
func TestRangesAgainstTheOracle(t *testing.T) {
	d := enginetest.NewDice(0)
	for range enginetest.Repeats(120) {
		var rules sapper.Rules
		for range enginetest.Pick(d, 0, 1, 3, 11) {
			rules.Terrain = append(rules.Terrain, sapper.Terrain{Cost: enginetest.Pick(d, 1.0, 1, 2, 3, 7, 1e12), Blocked: d.OneIn(9)})
		}
		g := enginetest.NewGrid(1+d.IntN(70), 1+d.IntN(40), enginetest.Floor)
		for i := 0; i < len(g.Cells) && !d.OneIn(4*len(g.Cells)); i++ {
			g.Cells[i] = sapper.Cell{Kind: enginetest.Pick(d, sapper.Floor, sapper.Floor, sapper.Floor, sapper.Wall), Terrain: d.Uint32N(uint32(len(rules.Terrain) + 2))}
		}
		p := enginetest.Problem{Grid: g, Rules: rules, Query: sapper.Query{From: d.Point(g), MaxLength: enginetest.Pick(d, 0.5, 1, 4.5, 8, 20, 28)}}
		if d.OneIn(3) {
			p.Query.Avoid = []image.Point{d.Point(g)}
		}
		posed := p.Posed(engine.Shortest)
		posed.Extent = engine.FieldFromStart
		if !ranges.Spec.Accepts(new(run.Run), posed) {
			t.Fatalf("the engine refuses %v", p)
		}
		enginetest.Verify(t, enginetest.CheckFields, enginetest.NewRig(p), p)
	}
}
