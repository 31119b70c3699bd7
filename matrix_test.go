package sapper_test

import (
	"context"
	"errors"
	"image"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestMatrixAgreesWithQueries(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(20) {
			g, rules := d.Map(f, enginetest.Small)
			p, finder := d.Problem(g, rules), finderOf(g.ToMap(), rules)
			starts, goals := []image.Point{d.End(g), d.End(g), d.End(g)}, []image.Point{d.End(g), d.End(g)}
			opts := sapper.MatrixOptions{Cheapest: d.OneIn(2), MaxLength: p.Query.MaxLength, Avoid: p.Query.Avoid, Workers: d.IntN(5)}
			matrix, err := finder.Matrix(t.Context(), starts, goals, p.Budget, opts)
			if p.Excuses(err) {
				continue
			}
			ask := map[bool]func(context.Context, sapper.Query, int64) (sapper.Route, error){false: finder.Shortest, true: finder.Cheapest}[opts.Cheapest]
			for i := range len(enginetest.Must(matrix, err).Length) * len(goals) {
				row, column := i/len(goals), i%len(goals)
				p.Query = sapper.Query{From: starts[row], To: goals[column], MaxLength: opts.MaxLength, Avoid: opts.Avoid}
				want, err := ask(t.Context(), p.Query, p.Budget)
				if errors.Is(err, sapper.ErrNoRoute) {
					want.Length = math.Inf(1)
				}
				length, spent := matrix.Length[row][column], matrix.Spent[row][column]
				if length != want.Length && !(math.Abs(length/want.Length-1) < 1e-9) || spent != want.Spent {
					t.Fatalf("got %v and %d, want %v, %v with %+v in %v", length, spent, want, err, opts, p)
				}
			}
		}
	})
}

func TestMatrixGoroutinesShareTheMemoryLimit(t *testing.T) {
	p := enginetest.LongWayRound(128, sapper.Rules{}, 0)
	finder, points := finderOf(p.Grid.ToMap(), p.Rules), slices.Repeat([]image.Point{p.Query.From, p.Query.To}, 4)
	want := enginetest.Must(finder.Matrix(t.Context(), points, points, 0, sapper.MatrixOptions{Workers: 1}))
	refused := 0
	for limit := int64(512); ; limit *= 2 {
		finder.SetMemoryLimit(limit)
		var shares []float64
		_, alone := finder.Matrix(t.Context(), points, points, 0, sapper.MatrixOptions{Workers: 1})
		got, err := finder.Matrix(t.Context(), points, points, 0, sapper.MatrixOptions{Workers: 8, Progress: func(share float64) { shares = append(shares, share) }})
		if errors.Is(alone, sapper.ErrMemoryLimit) && errors.Is(err, sapper.ErrMemoryLimit) {
			refused++
			continue
		}
		if err != nil || !reflect.DeepEqual(got, want) || refused < 2 || len(shares) != len(points) || !slices.IsSorted(shares) || slices.Max(shares) != 1 {
			t.Errorf("with %d bytes, after %d refusals: got %v, %v with the shares %v, want %v", limit, refused, got, err, shares, want)
		}
		return
	}
}

func TestBadUseOfAMatrix(t *testing.T) {
	f, inside, outside := finderOf(mapOf("..."), sapper.Rules{}), []image.Point{{}, {2, 0}}, []image.Point{{}, {3, 0}}
	wantRefusal(t, errOf(f.Matrix(t.Context(), outside, inside, 0, sapper.MatrixOptions{})), "start 3,0")
	wantRefusal(t, errOf(f.Matrix(t.Context(), inside, outside, 0, sapper.MatrixOptions{})), "goal 3,0")
	wantRefusal(t, errOf(f.Matrix(t.Context(), inside, inside, -1, sapper.MatrixOptions{})), "budget -1")
	ctx, cancel := context.WithCancel(t.Context())
	wantRefusal(t, errOf(f.Matrix(ctx, inside, inside, 0, sapper.MatrixOptions{Workers: 1, Progress: func(float64) { cancel() }})), "canceled")
	if got, err := f.Matrix(t.Context(), nil, inside, 0, sapper.MatrixOptions{}); err != nil || len(got.Length) > 0 {
		t.Errorf("with no starts: got %v, %v", got, err)
	}
}
