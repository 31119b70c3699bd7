package engine

import (
	"errors"
	"image"
	"math"

	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

// RowByCells is [Field.Row] for a field that has no faster way than the totals of each cell.
func RowByCells(f Field, scale *length.Scale, y int, budget int64, lengths []float64, spent []int64) error {
	for x := range max(len(lengths), len(spent)) {
		route := model.Route{Length: math.Inf(1)}
		switch totals, err := f.Totals(image.Pt(x, y), budget); {
		case err == nil:
			route.Length, route.Spent = scale.Float(totals.Length), totals.Spent
		case !errors.Is(err, ErrNoRoute):
			return err
		}
		if lengths != nil {
			lengths[x] = route.Length
		}
		if spent != nil {
			spent[x] = route.Spent
		}
	}
	return nil
}

// BandHeight is the number of rows in a band.
const BandHeight = 8

// A BandReader is a [Field] that reads a band faster than its rows one by one.
type BandReader interface {
	// Band is [Field.Row] for the band from a multiple of BandHeight on.
	Band(y int, budget int64, lengths []float64, spent []int64)
}

// ReadRows is [Field.Row] for as many rows, from one on, as the slices hold.
func ReadRows(f Field, width, first int, budget int64, lengths []float64, spent []int64) error {
	count := max(len(lengths), len(spent)) / width
	bands, hasBands := f.(BandReader)
	for i := 0; i < count; i++ {
		if hasBands && (first+i)%BandHeight == 0 && i+BandHeight <= count {
			bands.Band(first+i, budget, partOf(lengths, i*width, BandHeight*width), partOf(spent, i*width, BandHeight*width))
			i += BandHeight - 1
		} else if err := f.Row(first+i, budget, partOf(lengths, i*width, width), partOf(spent, i*width, width)); err != nil {
			return err
		}
	}
	return nil
}

func partOf[T any](cells []T, first, count int) []T {
	if cells == nil {
		return nil
	}
	return cells[first:][:count]
}
