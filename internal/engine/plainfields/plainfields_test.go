package plainfields_test

import (
	"image"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine/plainfields"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/kernel"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, plainfields.Spec) }

func TestEngineWithoutBreaks(t *testing.T) { enginetest.Engine(t, plainfields.WithoutBreaks) }

// A corridor that winds through the map has lengths on both sides of what 16 bits hold.
func TestLongRoutes(t *testing.T) {
	const width = 400
	for _, rows := range []int{100, 163, 164} {
		m := enginetest.Must(sapper.NewMap(width, 2*rows-1))
		for i := range (rows - 1) * (width - 1) {
			row := i / (width - 1)
			enginetest.Must(0, m.Set(image.Pt(i%(width-1)+row%2, 2*row+1), enginetest.Bedrock))
		}
		end := image.Pt(rows%2*(width-1), 2*rows-2)
		enginetest.Must(0, m.Set(image.Pt(5, 0), enginetest.Wall))
		for _, f := range enginetest.RigOn(m, sapper.Rules{BreakPrice: 1}, kernel.Available()...).Finders {
			back := enginetest.Must(f.FieldFrom(t.Context(), end, 0, sapper.FieldOptions{}))
			if got, err := back.Totals(image.Pt(6, 0), 0); err != nil || got.Length != float64(rows*(width+1)-8) {
				t.Errorf("%d rows in %v, with no breaks: got a length of %v, and %v", rows, f.Instructions, got.Length, err)
			}
			field := enginetest.Must(f.FieldFrom(t.Context(), image.Point{}, 2, sapper.FieldOptions{}))
			got, err := field.Route(end, 2, nil)
			if want := rows*(width+1) - 2; err != nil || got.Length != float64(want) || got.Spent != 1 || len(got.Steps) != want+1 {
				t.Errorf("%d rows in %v: got a length of %v for %d, and %v, want %d for 1", rows, f.Instructions, got.Length, got.Spent, err, want)
			}
		}
	}
}
