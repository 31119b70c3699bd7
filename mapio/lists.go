package mapio

import (
	"errors"
	"image"
	"io"
	"iter"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/list"
)

// A Query is one line of a list of queries.
type Query struct {
	From, To image.Point
	// Line is the number of its line, from 1.
	Line int
	// Length is the length that a scenario publishes, for eight directions with
	// no corner cut, and MapSize the size of the map that it was made for. Both
	// are zero in a plain list.
	Length  float64
	MapSize image.Point
}

// ReadQueries reads a Moving AI scenario, or lines of "x1 y1 x2 y2". In such a
// list, spaces, tabs, commas or semicolons part the numbers, and # starts a comment.
// The first line may name the columns, in any order and among others, which are
// ignored. If world is not nil, the list's points are in metres, and are converted
// to cells.
func ReadQueries(r io.Reader, world *World) ([]Query, error) {
	return collect(ScanQueries(r, world))
}

// ScanQueries is [ReadQueries] for a list too long to hold. It yields each query as it
// is read, and ends after the first error.
func ScanQueries(r io.Reader, world *World) iter.Seq2[Query, error] {
	return ScanQueriesOn(r, nil, world)
}

// ScanQueriesOn is [ScanQueries] for a map that may have floors. If it has, a line is "x1 y1 z1 x2 y2 z2",
// and a point that is on no floor is an error. Each z is a floor's number, even in a world.
func ScanQueriesOn(r io.Reader, m *sapper.Map, world *World) iter.Seq2[Query, error] {
	return scan(r, func(content io.Reader, emit func(Query) error) error {
		return list.Queries(content, frameOf(m, world), func(q list.Query) error { return emit(Query(q)) })
	})
}

// A ListedPoint is one line of a list of points.
type ListedPoint struct {
	At image.Point
	// Line is the number of its line, from 1.
	Line int
}

// ReadPoints is [ReadQueries] for lines of "x y". The columns may be called x and y, or
// column and row.
func ReadPoints(r io.Reader, world *World) ([]ListedPoint, error) {
	return collect(ScanPoints(r, world))
}

// ScanPoints is [ReadPoints] for a list too long to hold.
func ScanPoints(r io.Reader, world *World) iter.Seq2[ListedPoint, error] {
	return ScanPointsOn(r, nil, world)
}

// ScanPointsOn is [ScanPoints] for a map that may have floors. If it has, a line is "x y z".
func ScanPointsOn(r io.Reader, m *sapper.Map, world *World) iter.Seq2[ListedPoint, error] {
	return scan(r, func(content io.Reader, emit func(ListedPoint) error) error {
		return list.Points(content, frameOf(m, world), func(at image.Point, line int) error { return emit(ListedPoint{at, line}) })
	})
}

func collect[Item any](scanned iter.Seq2[Item, error]) (items []Item, _ error) {
	for item, err := range scanned {
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

func frameOf(m *sapper.Map, world *World) (frame list.Frame) {
	if world != nil {
		frame.Cell = world.Cell
	}
	if m != nil && m.Shape().Depth > 1 {
		frame.OnFloor = m.PointAt
	}
	return frame
}

// scan turns a reader that emits items into an iterator.
func scan[Item any](r io.Reader, read func(content io.Reader, emit func(Item) error) error) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		stopped := errors.New("the caller stopped")
		content, _, err := input.Open(r, list.MaxBytes, refuseForeign)
		if err == nil {
			err = read(content, func(item Item) error {
				if !yield(item, nil) {
					return stopped
				}
				return nil
			})
		}
		if err != nil && !errors.Is(err, stopped) {
			var none Item
			yield(none, advice.PrintableError(err))
		}
	}
}
