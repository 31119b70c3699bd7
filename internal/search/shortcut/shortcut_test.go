package shortcut_test

import (
	"image"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/search/shortcut"
)

func walk(cells ...image.Point) []model.Step {
	steps := []model.Step{{}}
	for _, p := range cells {
		steps = append(steps, model.Step{At: p, Action: model.Walk})
	}
	return steps
}

func TestAnUnknownFeatureTurnsEveryShortcutOff(t *testing.T) {
	w := enginetest.Marked("S../.../@.G", "", sapper.Rules{BreakPrice: 1, Moves: sapper.Eight, Diagonal: 2}, 0).Posed(engine.Shortest).World
	// Each reports whether the shortcut was taken.
	for name, taken := range map[string]func(model.Features) bool{
		"the estimate": func(f model.Features) bool {
			estimate := shortcut.NewEstimate(w, shortcut.OpenGroundOf(w, f, image.Point{}, nil), w.BoxOf(image.Pt(2, 2)))
			return estimate.From(image.Point{}) != length.Length{}
		},
		"skipping directions": func(f model.Features) bool {
			onward := shortcut.OnwardFor(f)
			return onward.After(model.Way{Action: model.Walk, Direction: geom.East}) != geom.AllDirections
		},
		"refusing a goal":  func(f model.Features) bool { return !shortcut.MayEnter(w, f, image.Pt(0, 2)) },
		"flooring a start": shortcut.StartMayBeFloor,
		"an ample budget":  func(f model.Features) bool { return shortcut.CannotRunOut(w, f, 1000) },
		"straightening": func(f model.Features) bool {
			steps := walk(image.Pt(1, 0), image.Pt(1, 1), image.Pt(2, 1), image.Pt(2, 2))
			shortcut.Straighten(w, f, &model.Route{Steps: steps})
			return len(sapper.Route{Steps: steps}.Corners()) < len(steps)
		},
		"unbowing": func(f model.Features) bool {
			route := model.Route{Steps: walk(image.Pt(1, 0), image.Pt(1, 1))}
			shortcut.Unbow(w, f, &route)
			return len(route.Steps) == 2
		},
	} {
		if !taken(0) {
			t.Errorf("%s is not used even on a plain problem", name)
		}
		for unknown := model.EveryFeature + 1; unknown != 0; unknown <<= 1 {
			if taken(unknown) {
				t.Errorf("%s is used with the feature %b", name, unknown)
			}
		}
	}
}

func TestEstimateAndEntryHoldForEveryMove(t *testing.T) {
	t.Run("small", func(t *testing.T) { enginetest.EachWorld(t, enginetest.Small, 60, checkEstimateAndEntry) })
	t.Run("with outliers", func(t *testing.T) { enginetest.EachWorld(t, enginetest.Medium, 10, checkEstimateAndEntry) })
}

func checkEstimateAndEntry(t *testing.T, p enginetest.Problem, posed *engine.Problem) {
	w := posed.World
	estimate := shortcut.NewEstimate(w, posed.OpenGround(), w.BoxOf(posed.Goals...))
	if estimate.From(p.Query.To) != (length.Length{}) {
		t.Fatalf("the estimate at a goal is not 0\n%v", p)
	}
	for e := range enginetest.EdgesOf(t, w, false) {
		if e.Price > uint64(p.Budget) {
			continue
		}
		if w.Scale.Shorter(w.Scale.Add(e.Length, estimate.From(e.To)), estimate.From(e.From)) {
			t.Fatalf("%+v lowers the estimate by more than its length\n%v", e, p)
		}
		if !shortcut.MayEnter(w, posed.Features, e.To) {
			t.Fatalf("%+v ends where no move is said to\n%v", e, p)
		}
	}
}
