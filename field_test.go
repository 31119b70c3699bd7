package sapper_test

import (
	"errors"
	"image"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestFieldDoesNotOutliveAnEdit(t *testing.T) {
	p := enginetest.Marked("S.G/.#./...", "", sapper.Rules{}, 0)
	for name, edit := range map[string]func(*sapper.Map) error{
		"Set":    func(m *sapper.Map) error { return m.Set(image.Pt(1, 0), enginetest.Wall) },
		"SetRow": func(m *sapper.Map) error { return m.SetRow(0, []sapper.Kind{sapper.Floor, sapper.Wall, sapper.Floor}) },
	} {
		r := enginetest.NewRig(p)
		f, start, goals := r.Finders[0], p.Query.From, []image.Point{p.Query.To}
		field := enginetest.Must(f.FieldTo(t.Context(), goals, 0, sapper.FieldOptions{}))
		enginetest.Must(f.Reachable(t.Context(), p.Query, 0, sapper.Edit{At: image.Pt(1, 0), Cell: enginetest.Wall}))
		if got, err := field.Totals(start, 0); err != nil || got.Length != 2 {
			t.Errorf("after a trial edit: got %v, %v, want length 2", got, err)
		}

		enginetest.Must(0, edit(r.Map))
		_, totalsErr := field.Totals(start, 0)
		_, routeErr := field.Route(start, 0, nil)
		_, _, nextErr := field.Next(start, 0)
		_, withinErr := field.Within(9)
		for i, err := range []error{totalsErr, routeErr, nextErr, withinErr} {
			if !errors.Is(err, sapper.ErrStaleField) {
				t.Errorf("method %d after %s: got %v, want ErrStaleField", i, name, err)
			}
		}

		field = enginetest.Must(f.FieldTo(t.Context(), goals, 0, sapper.FieldOptions{Reuse: field}))
		if got, err := field.Totals(start, 0); err != nil || got.Length != 6 {
			t.Errorf("made again after %s: got %v, %v, want length 6", name, got, err)
		}
	}
}

func TestBadUseOfAField(t *testing.T) {
	f := enginetest.NewRig(enginetest.Marked("S#G/...", "", sapper.Rules{}, 0)).Finders[0]
	field := enginetest.Must(f.FieldFrom(t.Context(), image.Point{}, 0, sapper.FieldOptions{}))
	wantRefusal(t, errOf(field.Totals(image.Pt(0, 2), 0)), "0,2")
	wantRefusal(t, errOf(field.Route(image.Point{}, -1, nil)), "budget -1")
	_, _, err := field.Next(image.Point{}, 0)
	wantRefusal(t, err, "goal")
	for _, empty := range []*sapper.Field{nil, {}} {
		wantRefusal(t, errOf(empty.Totals(image.Point{}, 0)), "no finished search")
		wantRefusal(t, errOf(empty.Within(1)), "no finished search")
	}
}
