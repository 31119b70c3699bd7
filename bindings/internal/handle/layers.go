package handle

import (
	"fmt"
	"image"
	"iter"
	"math"
	"unsafe"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
)

// The layers of a map.
const (
	KindsLayer int64 = iota
	TerrainLayer
	CostsLayer
	IsWallLayer
	IsBedrockLayer
	HeightsLayer
)

// A selection is some cells of a map, or all, and the caller's value for each.
type selection struct {
	size   image.Point
	all    bool
	listed []Point
	values unsafe.Pointer
}

func selectCells(bounds image.Rectangle, cells *List[Point], values unsafe.Pointer) (selection, error) {
	listed, err := cells.slice()
	s := selection{bounds.Max, cells == nil, listed, values}
	if err != nil || values == nil && s.count() > 0 {
		return s, errNull
	}
	for _, p := range listed {
		if !p.toGo().In(bounds) {
			return s, fmt.Errorf("cell %d,%d is outside the %d×%d map", p.X, p.Y, s.size.X, s.size.Y)
		}
	}
	return s, nil
}

func errLayer(layer int64) error { return fmt.Errorf("%d is not a layer", layer) }

func (s selection) count() int {
	if s.all {
		return s.size.X * s.size.Y
	}
	return len(s.listed)
}

// cells yields each cell after its number.
func (s selection) cells() iter.Seq2[int, image.Point] {
	return func(yield func(int, image.Point) bool) {
		for i, p := 0, image.Pt(0, 0); i < s.count(); i++ {
			if !s.all {
				p = s.listed[i].toGo()
			}
			if !yield(i, p) {
				return
			}
			if p.X++; p.X == s.size.X {
				p = image.Pt(0, p.Y+1)
			}
		}
	}
}

func valuesOf[T any](s selection) []T { return unsafe.Slice((*T)(s.values), s.count()) }

// MapGet reads a layer.
func MapGet(call *Call, h Handle, layer int64, cells *List[Point], values unsafe.Pointer) Status {
	return onMap(call, h, reading, func(b *board) error {
		s, err := selectCells(b.Bounds(), cells, values)
		switch {
		case err != nil:
		case layer == KindsLayer:
			fill(s, func(p image.Point) sapper.Kind { return b.At(p).Kind })
		case layer == TerrainLayer:
			fill(s, func(p image.Point) uint32 { return b.At(p).Terrain })
		case layer == CostsLayer:
			fill(s, b.Costs().At)
		case layer == HeightsLayer:
			fill(s, b.Heights().At)
		case layer == IsWallLayer, layer == IsBedrockLayer:
			kind := flagged(layer)
			fill(s, func(p image.Point) bool { return b.At(p).Kind == kind })
		default:
			err = errLayer(layer)
		}
		return err
	})
}

func fill[T any](s selection, valueAt func(image.Point) T) {
	values := valuesOf[T](s)
	for i, p := range s.cells() {
		values[i] = valueAt(p)
	}
}

// MapSet writes a layer. It checks every value before it writes any.
func MapSet(call *Call, h Handle, layer int64, cells *List[Point], values unsafe.Pointer) Status {
	return onMap(call, h, writing, func(b *board) error {
		s, err := selectCells(b.Bounds(), cells, values)
		if err != nil {
			return err
		}
		return b.setLayer(layer, s)
	})
}

func (b *board) setLayer(layer int64, s selection) error {
	switch layer {
	case KindsLayer:
		return b.setKinds(s)
	case TerrainLayer:
		return b.setTerrain(s)
	case CostsLayer:
		return s.setNumbers("costs", b.Costs(), costlayer.IsValid)
	case HeightsLayer:
		return s.setNumbers("heights", b.Heights(), isHeight)
	case IsWallLayer, IsBedrockLayer:
		return b.setFlags(s, flagged(layer))
	}
	return errLayer(layer)
}

// refuse returns the error for the ith value.
func (s selection) refuse(i int, why error) error {
	p := image.Pt(i%s.size.X, i/s.size.X)
	if !s.all {
		p = s.listed[i].toGo()
	}
	return fmt.Errorf("cell %d,%d: %w", p.X, p.Y, why)
}

func (b *board) setKinds(s selection) (err error) {
	kinds := valuesOf[sapper.Kind](s)
	if i := bitgrid.FirstInvalid(kinds); i >= 0 {
		return s.refuse(i, errKind(int64(kinds[i])))
	}
	for y := 0; s.all && y < s.size.Y && err == nil; y++ {
		err = b.SetRow(y, kinds[y*s.size.X:][:s.size.X])
	}
	for i := 0; i < len(s.listed) && err == nil; i++ {
		p := s.listed[i].toGo()
		err = b.Set(p, sapper.Cell{Kind: kinds[i], Terrain: b.At(p).Terrain})
	}
	return err
}

func errKind(kind int64) error {
	return fmt.Errorf("%d is not 0 (floor), 1 (wall) or 2 (bedrock)", kind)
}

// flagged returns the kind whose cells a layer of flags marks.
func flagged(layer int64) sapper.Kind { return sapper.Wall + sapper.Kind(layer-IsWallLayer) }

func (b *board) setFlags(s selection, kind sapper.Kind) error {
	flags := valuesOf[uint8](s)
	for i, p := range s.cells() {
		cell := b.At(p)
		switch {
		case flags[i] != 0 && cell.Kind < kind:
			cell.Kind = kind
		case flags[i] == 0 && cell.Kind == kind:
			cell.Kind = sapper.Floor
		default:
			continue
		}
		if err := b.Set(p, cell); err != nil {
			return err
		}
	}
	return nil
}

func (b *board) setTerrain(s selection) error {
	numbers := valuesOf[uint32](s)
	for i, p := range s.cells() {
		if err := b.Set(p, sapper.Cell{Kind: b.At(p).Kind, Terrain: numbers[i]}); err != nil {
			return err
		}
	}
	return nil
}

// A numberLayer has a cost, a height or the factor of a step for each cell.
type numberLayer interface {
	Set(p image.Point, number float64) error
	SetAll(numbers []float64) error
}

func isHeight(number float64) bool {
	return math.IsInf(number, 0) || !(math.Abs(number) > sapper.MaxHeight)
}

func (s selection) setNumbers(noun string, layer numberLayer, isValid func(float64) bool) (err error) {
	numbers := valuesOf[float64](s)
	switch most := Host.MostCellsWithNumbers; {
	case most != 0 && s.size.X*s.size.Y > most:
		return fmt.Errorf("%w for %s on a map of more than %d cells", errNoMemory, noun, most)
	case s.all:
		return layer.SetAll(numbers)
	}
	for i, number := range numbers {
		if !isValid(number) {
			return layer.Set(s.listed[i].toGo(), number) // which refuses it, in the layer's own words
		}
	}
	for i := 0; i < len(numbers) && err == nil; i++ {
		err = layer.Set(s.listed[i].toGo(), numbers[i])
	}
	return err
}
