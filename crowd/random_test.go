package crowd_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/crowd"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

func must(err error) { enginetest.Must(0, err) }

// checkApart wants no two units on one cell, none to have changed places, and no diagonals to have crossed.
func checkApart(before, after []crowd.Unit) error {
	isStep := func(u crowd.Unit) bool { return u.Action == sapper.Walk || u.Action == sapper.Break }
	ends, starts := map[image.Point]int{}, map[image.Point]int{}
	for i := range after {
		if j, isTaken := ends[after[i].At]; isTaken {
			return fmt.Errorf("%+v and %+v collide", after[i], after[j])
		}
		ends[after[i].At], starts[before[i].At] = i, i
	}
	goes := func(from, to image.Point) (int, bool) {
		j, exists := starts[from]
		return j, exists && after[j].At == to
	}
	for i, u := range after {
		from, to := before[i].At, u.At
		if j, swaps := goes(to, from); swaps && j != i {
			return fmt.Errorf("%+v and %+v have changed places", u, after[j])
		}
		a, b := image.Pt(from.X, to.Y), image.Pt(to.X, from.Y)
		for _, other := range [2][2]image.Point{{a, b}, {b, a}} {
			if j, crosses := goes(other[0], other[1]); crosses && a != from && b != from && isStep(u) && isStep(after[j]) {
				return fmt.Errorf("%+v and %+v have crossed", u, after[j])
			}
		}
	}
	return nil
}

// A kind is a field, with its Finder and its oracle.
type kind struct {
	problem enginetest.Problem
	finder  *sapper.Finder
	field   *sapper.Field
}

// checkMove wants a legal move at its price, which keeps the unit's route, and the right status.
func (k *kind) checkMove(before, after crowd.Unit) error {
	world := k.problem.World()
	isLegal := after.Action == sapper.Start && after.At == before.At && after.Budget == before.Budget && after.Facing == before.Facing
	world.EachMove(before.At, func(to sapper.Step, _ float64, price int64) {
		isPaid := after.Budget == before.Budget-price || before.Budget == sapper.Unlimited && after.Budget == sapper.Unlimited
		isLegal = isLegal || to == sapper.Step{At: after.At, Action: after.Action} && isPaid && after.Budget >= 0
	})
	_, errBefore := k.field.RouteFacing(before.At, before.Facing, before.Budget, nil)
	route, err := k.field.RouteFacing(after.At, after.Facing, after.Budget, nil)
	switch {
	case !isLegal:
		return fmt.Errorf("%+v has become %+v, against the rules", before, after)
	case errBefore == nil && err != nil:
		return fmt.Errorf("%+v has lost its route as %+v", before, after)
	case (after.Status == crowd.NoRoute) != (err != nil) || (after.Status == crowd.Arrived) != (len(route.Steps) == 1):
		return fmt.Errorf("%+v has the route %v", after, route)
	}
	return nil
}

// A scene is a random map, with several kinds of unit.
type scene struct {
	dice  enginetest.Dice
	rig   *enginetest.Rig
	kinds []kind
	units []crowd.Unit
	made  int
}

func newScene(t *testing.T, f enginetest.Family, d enginetest.Dice) *scene {
	g, rules := d.Map(f, enginetest.Small)
	rules.Size = 0
	s := &scene{dice: d, rig: enginetest.NewRig(enginetest.Problem{Grid: g, Rules: rules})}
	for i := range 4 {
		own := rules
		if i == 3 { // a unit that only walks
			own.BreakPrice, own.BreakLength, own.JumpPrice, own.JumpSpan = 0, 0, 0, 0
		}
		p := d.Problem(g, own)
		p.Budget = min(p.Budget, math.MaxInt64/2)
		ends, headStarts := p.Ends(true)
		opts := sapper.FieldOptions{Cheapest: d.OneIn(4), GoalRadius: p.Query.GoalRadius, Avoid: p.Query.Avoid, HeadStarts: headStarts}
		if !opts.Cheapest {
			opts.MaxLength = p.Query.MaxLength
		}
		finder := enginetest.Must(sapper.NewFinder(s.rig.Map, own))
		s.kinds = append(s.kinds, kind{p, finder, enginetest.Must(finder.FieldTo(t.Context(), ends, p.Budget, opts))})
	}
	for range 1 + d.IntN(len(g.Cells)) {
		s.addUnit()
	}
	return s
}

func (s *scene) addUnit() {
	d, k := s.dice, enginetest.Pick(s.dice, s.kinds...)
	u := crowd.Unit{ID: s.made, At: d.Point(k.problem.Grid), Field: k.field, Budget: k.problem.Budget / int64(1+d.IntN(2))}
	if d.OneIn(20) {
		u.Field = nil
	}
	if !slices.ContainsFunc(s.units, func(other crowd.Unit) bool { return other.At == u.At }) {
		s.units, s.made = append(s.units, u), s.made+1
	}
}

// change does what a game might between two steps.
func (s *scene) change(t *testing.T) {
	d, first := s.dice, s.kinds[0].problem
	if d.OneIn(5) {
		d.Edit(first.Grid, s.rig, first.Rules, 2)
		for _, k := range s.kinds {
			must(k.finder.Repair(t.Context(), k.field))
		}
	}
	s.units = slices.DeleteFunc(s.units, func(u crowd.Unit) bool { return u.Status == crowd.Arrived && d.OneIn(3) })
	if d.OneIn(3) {
		s.addUnit()
	}
	if len(s.units) > 0 && d.OneIn(2) {
		s.units[d.IntN(len(s.units))].Field = enginetest.Pick(d, s.kinds...).field
	}
}

func (s *scene) check(before []crowd.Unit) error {
	err := checkApart(before, s.units)
	for i, u := range s.units {
		k := slices.IndexFunc(s.kinds, func(k kind) bool { return k.field == u.Field })
		if k >= 0 {
			err = errors.Join(err, s.kinds[k].checkMove(before[i], u))
		} else if u.At != before[i].At || u.Status != crowd.StandingFast {
			err = errors.Join(err, fmt.Errorf("%+v has no field", u))
		}
	}
	return err
}

// A second crowd is given the same units in another order, and must move them alike.
func TestRandomCrowdsKeepApartAndKeepTheRules(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		moves := 0
		for range enginetest.Repeats(20) {
			s := newScene(t, f, d)
			c, twin := enginetest.Must(crowd.New(s.rig.Map)), enginetest.Must(crowd.New(s.rig.Map))
			for step := range 15 {
				before, reversed := slices.Clone(s.units), slices.Clone(s.units)
				slices.Reverse(reversed)
				err := errors.Join(c.Step(s.units), twin.Step(reversed))
				slices.Reverse(reversed)
				if err := errors.Join(err, s.check(before)); err != nil || !slices.Equal(reversed, s.units) {
					t.Fatalf("on step %d: %v, or the order matters, in %v", step, err, s.kinds[0].problem)
				}
				moves += len(slices.DeleteFunc(reversed, func(u crowd.Unit) bool { return u.Action == sapper.Start }))
				s.change(t)
			}
		}
		if moves == 0 {
			t.Error("no unit moved")
		}
	})
}

func TestAUnitAloneTakesTheBestRoute(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(20) {
			s := newScene(t, f, d)
			k, c := s.kinds[0], enginetest.Must(crowd.New(s.rig.Map))
			units := []crowd.Unit{{At: k.problem.Query.From, Field: k.field, Budget: k.problem.Budget}}
			want, err := k.field.Route(units[0].At, units[0].Budget, nil)
			if err != nil {
				continue
			}
			got := sapper.Route{Length: want.Length, Steps: want.Steps[:1:1]}
			for must(c.Step(units)); units[0].Action != sapper.Start && units[0].Stalled == 0; must(c.Step(units)) {
				got.Steps = append(got.Steps, sapper.Step{At: units[0].At, Action: units[0].Action})
			}
			got.Spent = k.problem.Budget - units[0].Budget
			world := k.problem.World()
			world.Facing = sapper.AnySide
			hasHandicap := len(k.problem.HeadStarts) > 0
			isSame := func(a, b float64) bool { return hasHandicap || textbook.SameLength(a, b) }
			if err := world.ReplayRoughly(isSame, got, got.Steps[0].At, units[0].At); err != nil || units[0].Status != crowd.Arrived || got.Spent != want.Spent {
				t.Fatalf("%v: %+v went by %v, want %v, in %v", err, units[0], got, want, k.problem)
			}
		}
	})
}
