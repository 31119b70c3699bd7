package costlayer

import (
	"math"
	"slices"
)

// Outliers holds the few cells of a layer whose numbers are far below all the others. A search's
// estimate rests on the least number, so one free cell would ruin it unless it were set apart.
type Outliers struct {
	Count int
	Cells [mostOutliers]int32
	// Rest is the least number of the other cells, and 1 if there is no layer or no finite number.
	Rest float64

	version uint64 // 1 more than the layer's
}

const (
	// With more than this, the box round them would cover most of the map.
	mostOutliers = 4
	// A number is far below another if it is under this share of it. Nearer ones would not repay a dearer estimate.
	farBelow = 0.75
)

// Refresh catches up with the edits of a layer, which may be nil. It reads only the blocks that have outliers.
func (o *Outliers) Refresh(l *Layer) {
	if o.version == l.Version()+1 {
		return
	}
	*o = Outliers{Rest: 1, version: l.Version() + 1}
	if l.IsBlank() || math.IsInf(l.Summary().Least, 1) {
		return
	}
	threshold := farBelow * l.usualLeast()
	o.Rest = math.Inf(1)
	for b, summary := range l.blocks {
		if summary.Least >= threshold {
			o.Rest = min(o.Rest, summary.Least)
		} else if !o.sift(l.block(l.Numbers, b), b*l.blockLength, threshold) {
			o.Count, o.Rest = 0, l.Summary().Least
			return
		}
	}
}

// sift takes in the numbers from one cell on, and reports whether it has room for their outliers.
func (o *Outliers) sift(numbers []float64, first int, threshold float64) bool {
	for i, number := range numbers {
		switch {
		case number < threshold && o.Count == mostOutliers:
			return false
		case number < threshold:
			o.Cells[o.Count] = int32(first + i)
			o.Count++
		case number < o.Rest:
			o.Rest = number
		}
	}
	return true
}

// usualLeast returns the least number of some block that has no outlier: of the blocks' least numbers, that is
// the first which the outliers cannot account for.
func (l *Layer) usualLeast() float64 {
	lowest := make([]float64, 0, mostOutliers+2)
	for _, summary := range l.blocks {
		if !math.IsInf(summary.Least, 1) && (len(lowest) <= mostOutliers || summary.Least < lowest[mostOutliers]) {
			i, _ := slices.BinarySearch(lowest, summary.Least)
			lowest = slices.Insert(lowest, i, summary.Least)
			lowest = lowest[:min(len(lowest), mostOutliers+1)]
		}
	}
	return lowest[len(lowest)-1]
}
