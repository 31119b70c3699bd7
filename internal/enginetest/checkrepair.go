package enginetest

import (
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
)

// CheckRepairs makes a field with each solver, and for some rounds edits the map, or the ends, and repairs them.
// Each must then agree with the oracle, and with a new field. The edits stay in the problem's grid.
func (d Dice) CheckRepairs(t *testing.T, r *Rig, p Problem, rounds int) {
	t.Helper()
	kind := fieldCheck{Problem: p, toGoals: !d.OneIn(3), cheapest: d.OneIn(4)}
	kind.fullOnly = d.OneIn(2)
	var fields []Field
	for _, s := range r.solvers {
		field, err := kind.makeWith(s)
		if p.Excuses(err) {
			return
		}
		fields = append(fields, Must(field, err))
	}
	for range rounds {
		before := p.String()
		changesEnds := d.OneIn(3)
		if !changesEnds || d.OneIn(2) {
			d.Edit(p.Grid, r, p.Rules, Pick(d, 1, 1, 2, 3, 10))
		}
		if changesEnds {
			removed := d.changeEnds(&p, kind.toGoals)
			for _, s := range r.solvers {
				s.changeEnds(p, kind.toGoals, removed)
			}
		}
		c := askOracle(p, kind.toGoals)
		c.cheapest, c.fullOnly = kind.cheapest, kind.fullOnly
		fresh, err := c.makeWith(r.renew(p).solvers[0])
		isCold := d.OneIn(2) // as another Finder would be
		for i, s := range r.solvers {
			if isCold {
				s.dropScratch()
			}
			repairErr := s.repairField()
			if p.Excuses(err) || p.Excuses(repairErr) {
				continue
			}
			err = errors.Join(err, repairErr)
			if err == nil {
				_, err = c.checkAll(fields[i])
				err = errors.Join(err, c.compare(fields[i], fresh, r.Map == nil))
			}
			if err != nil {
				t.Fatalf("repaired in %v, to the goals %t, Cheapest %t: %v\nbefore the last edits: %s\nafter them: %v", s, c.toGoals, c.cheapest, err, before, p)
			}
		}
	}
}

// changeEnds adds some and may remove one, whose index it returns, or else -1. The greatest head start stays, as it does in a field.
func (d Dice) changeEnds(p *Problem, toGoals bool) (removed int) {
	ends, headStarts := p.Ends(toGoals)
	added := d.IntN(3)
	removed = d.IntN(len(ends)+1) - 1
	if len(ends)+added == 1 || removed >= 0 && headStarts != nil && headStarts[removed] == slices.Max(headStarts) {
		removed = -1
	}
	for range added {
		ends = append(ends, Pick(d, d.End(p.Grid), d.near(p.Grid, Pick(d, ends...))))
		if headStarts != nil {
			headStarts = append(headStarts, Pick(d, headStarts...))
		}
	}
	if removed >= 0 {
		ends = slices.Delete(ends, removed, removed+1)
	}
	if removed >= 0 && headStarts != nil {
		headStarts = slices.Delete(headStarts, removed, removed+1)
	}
	p.HeadStarts = headStarts
	if toGoals {
		p.Query.To, p.Query.OrTo = ends[0], ends[1:]
	} else {
		p.Query.From, p.OrFrom = ends[0], ends[1:]
	}
	return removed
}

// compare wants the very same totals at each cell. Package patch traces its steps from the lengths
// alone, so where it has no leaps its routes must be the same too.
func (c fieldCheck) compare(repaired, fresh Field, lone bool) error {
	const leaps = model.AnyLinks | model.LargeBreaks | model.Wrapped | model.Vertical
	f := c.Posed(engine.Shortest).Features
	sameRoutes := !lone && f.Within(patch.Unpriced&^leaps) && !f.Has(model.MeanCosts|model.LayerBedrock)
	for i := range c.Grid.Cells {
		ask := Field.Totals
		if sameRoutes && i%7 == 0 {
			ask = func(f Field, p image.Point, budget int64) (sapper.Route, error) { return f.Route(p, budget, nil) }
		}
		got, gotErr := ask(repaired, c.Grid.Point(i), c.Budget)
		want, wantErr := ask(fresh, c.Grid.Point(i), c.Budget)
		got.Goal = want.Goal // a new field numbers its goals afresh
		if !errors.Is(gotErr, wantErr) || !reflect.DeepEqual(got, want) {
			return errors.Join(gotErr, wantErr, fmt.Errorf("at %v: got %v, but a new field has %v", c.Grid.Point(i), got, want))
		}
	}
	return nil
}
