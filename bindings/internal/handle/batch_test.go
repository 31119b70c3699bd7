package handle

import (
	"math"
	"slices"
	"testing"
)

func TestABatchsWorkersLeaveTheMapAlone(t *testing.T) {
	m, f := openGround(t, 2, walking)
	const count = 200
	sealed := []uint8{0, 1, 1, 0}
	given := Batch{
		Count: count, Starts: listOf(Point{}), Goals: listOf(Point{1, 1}), Terms: noLimit, Workers: 3,
		Kinds: listOf(slices.Repeat(append(sealed, 0, 0, 1, 0), count/2)...),
	}
	lengths, spent := make([]float64, count), make([]int64, count)
	want(t, OK, SearchMany(nil, f, &given, &lengths[0], &spent[0], nil))
	if !slices.Equal(lengths, slices.Repeat([]float64{math.Inf(1), 2}, count/2)) {
		t.Errorf("got %v", lengths)
	}
	if board, _ := lookUp[*board](m); board.At(Point{0, 1}.toGo()).Kind != 0 {
		t.Error("the finder's own map was written")
	}

	for _, spoil := range []func(*Batch){
		func(b *Batch) { b.Kinds.Count-- },
		func(b *Batch) { b.Kinds.Items = nil },
		func(b *Batch) { b.Goals.Count = 0 },
		func(b *Batch) { b.Budgets = listOf[int64](1, 2) },
		func(b *Batch) { b.Count = -1 },
	} {
		spoilt := given
		spoil(&spoilt)
		want(t, Invalid, SearchMany(nil, f, &spoilt, &lengths[0], &spent[0], nil))
	}
}
