package ranges

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A field is the levels of one search.
type field struct {
	origin image.Point // of the rows: the cell of the first one's lowest bit
	reach  int         // the last level
	height int         // the rows in a level
	levels []uint64
	scale  length.Scale
}

func (f *field) reset(r *run.Run, p *engine.Problem) {
	f.reach, f.scale = p.MostMoves(), p.World.Scale
	f.origin, f.height = image.Pt((p.From.X-f.reach)&^7, p.From.Y-f.reach-1), 2*f.reach+3
	f.levels = run.Resize(r, f.levels, (f.reach+1)*f.height)
	clear(f.levels)
}

func (f *field) level(n int) []uint64 { return f.levels[n*f.height:][:f.height] }

// lengthAt returns more than the reach if a cell has no route.
func (f *field) lengthAt(at image.Point) (n int) {
	at = at.Sub(f.origin)
	if !at.In(image.Rect(0, 0, 64, f.height)) {
		return f.reach + 1
	}
	for n <= f.reach && f.level(n)[at.Y]>>at.X&1 == 0 {
		n++
	}
	return n
}

func (f *field) Totals(at image.Point, _ int64) (model.Totals, error) {
	if n := f.lengthAt(at); n <= f.reach {
		return model.Totals{Length: f.scale.OfUnits(float64(n) * f.scale.UnitsInOne())}, nil
	}
	return model.Totals{}, engine.ErrNoRoute
}

func (f *field) AddRoute(at image.Point, _ int64, answer *engine.Answer) error {
	total := f.lengthAt(at)
	if total > f.reach {
		return engine.ErrNoRoute
	}
	steps := answer.BeginTrace(at)
	for n, heading := total, geom.East; n > 0; {
		n, heading = f.wayBack(at, n, heading)
		at = at.Add(geom.Headings[heading])
		steps = append(steps, model.Step{At: at, Action: model.Walk})
	}
	slices.Reverse(steps)
	answer.AddTrace(float64(total), 0, steps)
	return nil
}

// wayBack returns the length of a cell's shortest neighbour, and the way there, which is straight on if that is one. The start has its own length.
func (f *field) wayBack(at image.Point, n int, straightOn geom.Direction) (least int, heading geom.Direction) {
	for tried := range 4 {
		d := geom.NextToTry(straightOn, tried)
		if before := f.lengthAt(at.Add(geom.Headings[d])); before < n {
			n, heading = before, d
		}
	}
	return n, heading
}

func (f *field) Next(at image.Point, _ int64) (model.Step, int64, error) {
	switch n := f.lengthAt(at); {
	case n > f.reach:
		return model.Step{}, 0, engine.ErrNoRoute
	case n > 0:
		_, heading := f.wayBack(at, n, geom.East)
		at = at.Add(geom.Headings[heading])
	}
	return model.Step{At: at}, 0, nil
}

func (f *field) Row(y int, _ int64, lengths []float64, spent []int64) error {
	clear(spent)
	for x := range lengths {
		lengths[x] = math.Inf(1)
	}
	row := y - f.origin.Y
	for n := 0; lengths != nil && uint(row) < uint(f.height) && n <= f.reach; n++ {
		for cells := f.level(n)[row]; cells != 0; cells &= cells - 1 {
			lengths[f.origin.X+bits.TrailingZeros64(cells)] = float64(n)
		}
	}
	return nil
}

func (f *field) Within(limit length.Length) []image.Point {
	var within rows
	for n := 0; n <= f.reach && float64(n)*f.scale.UnitsInOne() <= f.scale.Units(limit); n++ {
		first := f.reach + 1 - n
		for y, cells := range f.level(n)[first:][:2*n+1] {
			within[first+y] |= cells
		}
	}
	count := 0
	for _, cells := range within[:f.height] {
		count += bits.OnesCount64(cells)
	}
	points, next := make([]image.Point, count), 0
	for y, cells := range within[:f.height] {
		for ; cells != 0; cells &= cells - 1 {
			points[next] = f.origin.Add(image.Pt(bits.TrailingZeros64(cells), y))
			next++
		}
	}
	return points
}

func (f *field) Touched(i int) (cells image.Rectangle, more bool) {
	return image.Rect(0, i, 64, i+1).Add(f.origin), i < f.height
}

func (f *field) Bytes() int64 { return run.Bytes(f.levels) }
