package search_test

import (
	"image"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

func TestKnownCurves(t *testing.T) {
	t.Parallel()
	enginetest.KnownCurves(t, enginetest.NewRig)
}

func TestClosestPicksTheNearSide(t *testing.T) {
	p := enginetest.Marked(".S.../.###./.#G#./.###./.....", "", sapper.Rules{}, 0)
	want := p.To(2, 0).Disguises()
	for i, p := range p.Disguises() {
		if err := enginetest.NewRig(p).CheckQuestion(p, enginetest.Closest, textbook.Curve{{Length: 1}}, []image.Point{want[i].Query.To}); err != nil {
			t.Fatalf("%v\n%v", err, p)
		}
	}
}
