package wallflood_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/wallflood"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// probe watches a search that works for a long time and finds nothing.
func probe(t *testing.T, p *engine.Problem) error {
	r := &run.Run{Limit: sapper.DefaultMemoryLimit}
	return r.Do(t.Context(), func() {
		new(wallflood.Probe).Attach(r, p, true)
		for range 10 {
			r.Worked(1 << 20)
		}
	})
}

func TestProbeNeverDeniesARoute(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		denied, known := 0, true
		for range 200 + enginetest.Repeats(200) {
			p := d.Problem(d.Map(f, enginetest.Small))
			posed := p.Posed(engine.Shortest)
			known = known && posed.Features.Within(wallflood.ProbeKnows)
			if slices.Contains(posed.Goals, p.Query.From) || probe(t, posed) == nil {
				continue
			}
			denied++
			if len(p.World().Curve(p.Query, p.Budget)) > 0 {
				t.Fatalf("the probe calls the goal sealed\n%v", p)
			}
		}
		if denied == 0 && known {
			t.Error("the probe found no goal sealed")
		}
	})
}

// A rule such as a portal could lead into a room that the flood takes for sealed.
func TestAnUnknownFeatureTurnsTheProbeOff(t *testing.T) {
	p := enginetest.Marked("S.@.G", "", sapper.Rules{}, 0).Posed(engine.Shortest)
	if err := probe(t, p); !errors.Is(err, engine.ErrNoRoute) {
		t.Fatalf("got %v, want no route", err)
	}
	for unknown := model.EveryFeature + 1; unknown != 0; unknown <<= 1 {
		p.Features = unknown
		if probe(t, p) != nil {
			t.Errorf("with the feature %b, the probe still ends the search", unknown)
		}
	}
}
