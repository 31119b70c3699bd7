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
