package sapper_test

import (
	"errors"
	"image"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

// Each of these has its fields made by another engine.
var rulesOfEachEngine = []sapper.Rules{
	{}, {Moves: sapper.Eight}, {BreakPrice: 1}, {JumpPrice: 1}, {TurnLength: 1}, {TurnLength: 1, JumpPrice: 1}, {BreakPrice: 1 << 40},
}

func TestAFieldMayLoseAllItsEndsAndGainOthers(t *testing.T) {
	ctx, unit := t.Context(), image.Pt(5, 0)
	for _, rules := range rulesOfEachEngine {
		finder := finderOf(mapOf("........", "..##...."), rules)
		for i, search := range []func(opts sapper.FieldOptions) (*sapper.Field, error){
			func(opts sapper.FieldOptions) (*sapper.Field, error) {
				return finder.FieldTo(ctx, []image.Point{{}}, 1<<41, opts)
			},
			func(opts sapper.FieldOptions) (*sapper.Field, error) {
				opts.GoalRadius = 1.5
				return finder.FieldTo(ctx, []image.Point{{}}, 0, opts)
			},
			func(opts sapper.FieldOptions) (*sapper.Field, error) {
				return finder.FieldFrom(ctx, image.Point{}, 3, opts)
			},
		} {
			for _, maxLength := range []float64{0, 9} {
				field := enginetest.Must(search(sapper.FieldOptions{MaxLength: maxLength}))
				exitOn(field.RemoveEnd(0))
				if _, err := field.Totals(unit, 0); !errors.Is(err, sapper.ErrStaleField) {
					t.Errorf("under %+v, before the repair: got %v", rules, err)
				}
				exitOn(finder.Repair(ctx, field))
				if within := enginetest.Must(field.Within(math.Inf(1))); len(within) > 0 {
					t.Errorf("under %+v, with no ends, %v have routes", rules, within)
				}
				added := enginetest.Must(field.AddEnd(image.Pt(7, 0), 0))
				exitOn(finder.Repair(ctx, field))
				number, at, err := field.EndOf(unit, 0)
				if length := enginetest.Must(field.Totals(unit, 0)).Length; added != 1 || number != 1 || at != image.Pt(7, 0) || length != float64(2-i%2) || err != nil {
					t.Errorf("under %+v: got end %d at %v, %v, and the length %g", rules, number, at, err, length)
				}
			}
		}
	}
}

func TestLengthsAreMeasuredFromTheGreatestHeadStartSoFar(t *testing.T) {
	ctx, finder := t.Context(), finderOf(mapOf("........"), sapper.Rules{})
	field := enginetest.Must(finder.FieldTo(ctx, []image.Point{{0, 0}, {7, 0}}, 0, sapper.FieldOptions{HeadStarts: []float64{10, 4}}))
	want := func(length float64, goal int) {
		t.Helper()
		exitOn(finder.Repair(ctx, field))
		if route := enginetest.Must(field.Route(image.Pt(5, 0), 0, nil)); route.Length != length || route.Goal != goal {
			t.Errorf("got %+v, want %g to goal %d", route, length, goal)
		}
	}
	want(5, 0)
	exitOn(field.RemoveEnd(0))
	want(2+6, 1)
	enginetest.Must(field.AddEnd(image.Pt(7, 0), 4.5))
	want(2+5.5, 2)
	enginetest.Must(field.AddEnd(image.Pt(1, 0), 20))
	want(4, 3)
	exitOn(field.RemoveEnd(3))
	want(2+15.5, 2)
	if ends := maps.Collect(field.Ends()); !maps.Equal(ends, map[int]image.Point{1: {7, 0}, 2: {7, 0}}) {
		t.Errorf("the ends are %v", ends)
	}
}

func TestBadEndsLeaveAFieldAsItWas(t *testing.T) {
	field := enginetest.Must(finderOf(mapOf("...."), sapper.Rules{}).FieldTo(t.Context(), []image.Point{{}}, 0, sapper.FieldOptions{}))
	errorOf := func(_ int, err error) error { return err }
	for want, err := range map[string]error{
		"end 4,0 is outside":   errorOf(field.AddEnd(image.Pt(4, 0), 0)),
		"a head start of NaN":  errorOf(field.AddEnd(image.Pt(1, 0), math.NaN())),
		"with the number 1":    field.RemoveEnd(1),
		"holds no finished":    errorOf(new(sapper.Field).AddEnd(image.Point{}, 0)),
		"holds no finished se": (*sapper.Field)(nil).RemoveEnd(0),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if route, err := field.Totals(image.Pt(3, 0), 0); route.Length != 3 || route.Goal != 0 || err != nil {
		t.Errorf("got %v, %v", route, err)
	}
}

func TestARouteSaysWhenItCannotNameItsGoal(t *testing.T) {
	ctx, finder := t.Context(), finderOf(mapOf("...#."), sapper.Rules{})
	two := sapper.Query{To: image.Pt(4, 0), OrTo: []image.Point{{2, 0}}}
	route := shortest(finder, two, 0)
	two.TotalsOnly = true
	got := [...]int{
		route.Goal, enginetest.Must(finder.Smooth(ctx, route)).Goal, shortest(finder, two, 0).Goal,
		shortest(finder, sapper.Query{To: image.Pt(2, 0), TotalsOnly: true}, 0).Goal, enginetest.Must(finder.Closest(ctx, sapper.Query{To: two.To}, 0)).Goal,
	}
	if want := [...]int{1, 1, sapper.NoGoal, 0, sapper.NoGoal}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSightNeedsARadiusAndIsDiagnosed(t *testing.T) {
	finder := finderOf(mapOf("..#."), sapper.Rules{})
	q := sapper.Query{To: image.Pt(3, 0), InSight: true}
	if _, err := finder.Shortest(t.Context(), q, 0); err == nil || !strings.Contains(err.Error(), "needs a goal radius") {
		t.Errorf("got %v", err)
	}
	q.GoalRadius = 2
	if d, err := finder.Diagnose(t.Context(), q, 0); d.Cause != sapper.OutOfSight || err != nil {
		t.Errorf("got %v, %v", d, err)
	}
}
