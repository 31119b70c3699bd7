package search_test

import (
	"errors"
	"image"
	"reflect"
	"runtime"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

const mebibyte = 1 << 20

// noiseWithBothPrices has a goal in a corner, and a cell of bedrock in the middle.
func noiseWithBothPrices() (m *sapper.Map, rules sapper.Rules, far, unreachable sapper.Query) {
	const side = 400
	g := enginetest.NewGrid(side, side, enginetest.Floor)
	enginetest.NewDice(0).Scatter(g, enginetest.Wall, 0.3)
	far, unreachable = sapper.Query{To: image.Pt(side-1, side-1)}, sapper.Query{To: image.Pt(side/2, side/2)}
	g.Set(far.To, enginetest.Floor)
	g.Set(unreachable.To, enginetest.Bedrock)
	return g.ToMap(), sapper.Rules{BreakPrice: 2, JumpPrice: 3}, far, unreachable
}

// Each search is tried under the least limit that it needs on a new Finder, to within
// a quarter, after each of the others has filled the Finder as far as it can.
func TestEarlierSearchesNeitherCrowdOutNorAddUp(t *testing.T) {
	m, rules, far, unreachable := noiseWithBothPrices()
	ctx, trial := t.Context(), sapper.Edit{At: image.Pt(5, 5), Cell: enginetest.Bedrock}
	limited := far
	limited.MaxLength = 790
	searches := map[string]func(*sapper.Finder) error{
		"a trial":  func(f *sapper.Finder) error { return errorOf(f.Reachable(ctx, limited, 6, trial)) },
		"Closest":  func(f *sapper.Finder) error { return errorOf(f.Closest(ctx, unreachable, 3)) },
		"Shortest": func(f *sapper.Finder) error { return errorOf(f.Shortest(ctx, far, 6)) },
		"a field":  func(f *sapper.Finder) error { return errorOf(f.FieldFrom(ctx, far.From, 2, sapper.FieldOptions{})) },
	}
	under := func(limit int64) *sapper.Finder {
		f := enginetest.Must(sapper.NewFinder(m, rules))
		f.SetMemoryLimit(limit)
		return f
	}
	for name, search := range searches {
		limit := int64(2 * mebibyte)
		for ; search(under(limit)) != nil; limit += limit / 4 {
			if limit > 48*mebibyte {
				t.Fatalf("%s fails on a new Finder under %d bytes", name, limit)
			}
		}
		for earlierName, earlier := range searches {
			held := heldBy(func() any {
				f := under(limit)
				if err := earlier(f); err != nil && !errors.Is(err, sapper.ErrMemoryLimit) {
					t.Fatal(err)
				}
				if err := search(f); err != nil {
					t.Errorf("%s after %s, under %d bytes: %v", name, earlierName, limit, err)
				}
				return f
			})
			// The allocator rounds sizes up, and a trial's copy of the map is outside the limit.
			if held > limit+limit/50+2*slack {
				t.Errorf("after %s and %s, the Finder holds %d bytes under a limit of %d", earlierName, name, held, limit)
			}
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestASmallFieldHoldsLittle(t *testing.T) {
	m, priced, far, _ := noiseWithBothPrices()
	for _, rules := range []sapper.Rules{priced, {}, {Moves: sapper.Eight}} {
		held := heldBy(func() any {
			f := enginetest.Must(sapper.NewFinder(m, rules))
			far.OrTo = []image.Point{{399, 0}}
			enginetest.Must(f.Closest(t.Context(), far, 6))
			return enginetest.Must(f.FieldFrom(t.Context(), image.Pt(100, 100), 6, sapper.FieldOptions{MaxLength: 3}))
		})
		if held > 2*slack {
			t.Errorf("%+v: a field of radius 3 keeps %d bytes alive", rules, held)
		}
	}
}

func TestAFinderDoesNotKeepItsFieldsAlive(t *testing.T) {
	m, priced, far, _ := noiseWithBothPrices()
	for _, rules := range []sapper.Rules{priced, {}, {Moves: sapper.Eight}} {
		f := enginetest.Must(sapper.NewFinder(m, rules))
		held := heldBy(func() any {
			return enginetest.Must(f.FieldTo(t.Context(), []image.Point{{100, 100}, {300, 300}, far.To}, 2, sapper.FieldOptions{}))
		})
		if cells := int64(400 * 400); held < 4*cells {
			t.Errorf("%+v: dropping a field of the whole map frees only %d bytes", rules, held)
		}
		runtime.KeepAlive(f)
	}
}

func TestShortTerrainQueryFitsASmallLimitOnAnyMap(t *testing.T) {
	for _, moves := range []sapper.Moves{sapper.Four, sapper.Eight} {
		var first sapper.Route
		for _, side := range []int{64, 512, 1024, 2048, 4096} {
			m := enginetest.Must(sapper.NewMap(side, side))
			enginetest.Must(0, m.Set(image.Pt(11, 10), sapper.Cell{Terrain: 1}))
			f := enginetest.Must(sapper.NewFinder(m, sapper.Rules{Moves: moves, Terrain: []sapper.Terrain{1: {Cost: 2}}}))
			f.SetMemoryLimit(4 * mebibyte)
			route, err := f.Shortest(t.Context(), sapper.Query{From: image.Pt(10, 10), To: image.Pt(13, 10)}, 0)
			if first.Steps == nil {
				first = route
			}
			if err != nil || len(route.Steps) != 4 || !reflect.DeepEqual(route, first) {
				t.Errorf("moves %d on %d²: got %v, %v, want the three moves of %v", moves, side, route, err, first)
			}
		}
	}
}

func TestAReusedFieldCountsAgainstTheLimit(t *testing.T) {
	m, rules, far, _ := noiseWithBothPrices()
	f := enginetest.Must(sapper.NewFinder(m, rules))
	held := heldBy(func() any {
		field := enginetest.Must(f.FieldFrom(t.Context(), far.From, 3, sapper.FieldOptions{}))
		f.SetMemoryLimit(mebibyte)
		return enginetest.Must(f.FieldFrom(t.Context(), far.From, 3, sapper.FieldOptions{MaxLength: 3, Reuse: field}))
	})
	if held > mebibyte {
		t.Errorf("the field holds %d bytes", held)
	}
}
