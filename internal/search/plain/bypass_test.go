package plain

import (
	"image"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// Their order decides which are searched, and so which engine answers and which of tied routes it gives.
func TestLegsComeInReadingOrder(t *testing.T) {
	const links = 20
	m := model.NewMap(bitgrid.New(links, 2))
	var first, last []leg
	for x := range links {
		l := model.Link{From: image.Pt(x, 0), To: image.Pt(x, 1)}
		m.Links.Add(l)
		first, last = append(first, leg{to: l.From}), append(last, leg{from: l.To})
	}
	w := model.NewWorld(m, model.Rules{})
	w.Refresh()
	var p engine.Problem
	p.Pose(w, &engine.Request{Goals: []image.Point{{}}})
	var s solver
	if !s.listLegs(&p) || !slices.Equal(s.firstLegs, first) || !slices.Equal(s.lastLegs, last) {
		t.Errorf("got %v and %v", s.firstLegs, s.lastLegs)
	}
}
