package enginetest

import (
	"context"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// UnpricedMap is [Dice.Map] for rules that can have an index.
func (d Dice) UnpricedMap(f Family, scale Scale) (*Grid, sapper.Rules) {
	g, rules := d.Map(f, scale)
	rules.BreakPrice, rules.JumpPrice, rules.JumpSpan = 0, 0, 0
	// Otherwise only the mixtures have a factor, and they are seldom plain enough for hub labels.
	if rules.Moves > sapper.Four && rules.Moves < sapper.HexOddR && rules.CellWidth+rules.CellHeight == 0 && d.OneIn(3) {
		rules.Diagonal = Pick(d, 1, 1.4, 1.5, 2, math.Phi)
	}
	return g, rules
}

// NewIndexedRig returns a rig of Finders that share an index.
func NewIndexedRig(p Problem) *Rig {
	r := NewRig(p)
	index := Must(sapper.NewIndex(context.Background(), r.Map, p.Rules, sapper.IndexOptions{}))
	for _, f := range r.Finders {
		Must(0, f.SetIndex(index))
	}
	r.renew = NewIndexedRig
	return r
}

func newIndexedLoneRig(spec *engine.Spec, p Problem) *Rig {
	r := newLoneRig(spec, p)
	index := Must(r.solvers[0].(*lone).searcher.BuildIndex(context.Background(), 1<<20, 1, func(float64) {}))
	for _, s := range r.solvers {
		s.(*lone).searcher.SetIndex(index)
	}
	r.renew = func(p Problem) *Rig { return newIndexedLoneRig(spec, p) }
	return r
}

const notWithAnIndex = model.SeveralStarts | model.Handicaps | model.Breaks | model.Jumps | model.LongJumps | model.PricedLinks

// IndexedEngine is [Engine] for one that uses an index. The edits mostly leave that sound.
func IndexedEngine(t *testing.T, spec *engine.Spec, maps int) {
	var seen tally
	counted := seen.counting(spec)
	t.Run("oracle", func(t *testing.T) {
		t.Run("families", func(t *testing.T) {
			EachFamily(t, func(t *testing.T, f Family, d Dice) {
				for i := range Repeats(maps) {
					g, rules := d.UnpricedMap(f, []Scale{Small, Small, Small, Medium}[i%4])
					if d.Problem(g, rules).Posed(engine.Shortest).Features.Within(spec.Handles) {
						d.CheckIndex(t, newIndexedLoneRig(counted, Problem{Grid: g, Rules: rules}), g, rules, 5)
					}
				}
			})
		})
	})
	claimed := spec.Handles & model.EveryFeature &^ notWithAnIndex
	seen.seekTheRest(claimed, func(d Dice, f Family, missed model.Features) {
		g, rules := d.UnpricedMap(f, Small)
		if has := d.Problem(g, rules).Posed(engine.Shortest).Features; has&missed != 0 && has.Within(spec.Handles) {
			d.CheckIndex(t, newIndexedLoneRig(counted, Problem{Grid: g, Rules: rules}), g, rules, 5)
		}
	})
	if missed := claimed &^ seen.features; missed != 0 && !testing.Short() {
		t.Errorf("the engine found no route with the features %b", missed)
	}
}

// CheckIndex asks so many random problems of a rig that has an index, with edits between them.
func (d Dice) CheckIndex(t *testing.T, r *Rig, g *Grid, rules sapper.Rules, problems int) {
	t.Helper()
	for range problems {
		Verify(t, CheckQuestions, r, d.Problem(g, rules))
		for range Pick(d, 0, 0, 1, 3) {
			d.harden(g, rules)
		}
		d.Edit(g, r, rules, Pick(d, 0, 0, 0, 1))
	}
}

// harden makes an edit that opens no way, and makes none shorter.
func (d Dice) harden(g *Grid, rules sapper.Rules) {
	switch at, kind := d.Point(g), d.IntN(4); {
	case kind == 0 && len(g.Links) > 0:
		g.Links = slices.Delete(g.Links, 0, 1)
	case kind == 1 && rules.Size <= 1 && at.X > 0:
		g.SetFence(sapper.Fence{From: at, To: at.Sub(image.Pt(1, 0))}, true)
	case kind == 2 && rules.Costs != nil:
		Must(0, rules.Costs.Set(at, 2*rules.Costs.At(at)+1))
	default:
		c := g.At(at)
		c.Kind = min(c.Kind+1, sapper.Bedrock)
		g.Set(at, c)
	}
}
