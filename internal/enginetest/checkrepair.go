package enginetest

import (
	"errors"
	"fmt"
	"image"
	"reflect"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
)

// CheckRepairs makes a field with each solver, and for some rounds edits the map and repairs them.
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
		d.Edit(p.Grid, r, p.Rules, Pick(d, 1, 1, 2, 3, 10))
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
		if !errors.Is(gotErr, wantErr) || !reflect.DeepEqual(got, want) {
			return errors.Join(gotErr, wantErr, fmt.Errorf("at %v: got %v, but a new field has %v", c.Grid.Point(i), got, want))
		}
	}
	return nil
}
