package main

import (
	"math"

	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// reals returns a row of one number.
func reals(number float64) Vector { return All(F64, 8, math.Float64bits(number)) }

// describeScale describes one form of [kernel.Scale].
func describeScale[L kernel.Lane]() {
	var r rows[L]
	Kernel("scale"+r.name(), func() {
		args := Pointer[kernel.Scale[L]]("args")
		to, from := r.squareAt(Pointer[kernel.Sheet[L]]("to")), r.squareAt(Pointer[kernel.Sheet[L]]("from"))
		first, rowBytes := Pointer[float64]("numbers").Address(), args.Field("Width").Get().Times(8)
		ceiling := r.repeat(args.Field("Ceiling"))
		if kernel.IsNarrow[L]() {
			ceiling = ceiling.Widen(F64)
		}
		wholeInLowBits := reals(wholeShifter).Load()
		for y, units := range from {
			numbers := At[float64](first).Vector(F64, 8)
			switch {
			case kernel.IsNarrow[L]():
				to[y].Set(units.Widen(F64).Mul(numbers).Min(ceiling).Add(wholeInLowBits).LowHalves())
			case kernel.IsReal[L]():
				to[y].Set(units.Mul(numbers).Min(ceiling))
			default:
				products := wholeInLowBits.Add(numbers).As(I64).MulLow(units)
				to[y].Set(wholeInLowBits.Greater(numbers).Choose(products, ceiling))
			}
			first = first.Add(rowBytes)
		}
	})
}

// describeLookUp describes one form of [kernel.LookUp]. It loads each cell's pair of lanes by itself, which
// is faster than AVX2's own gather, and then sorts the pairs into the two sheets.
func describeLookUp[L kernel.Lane]() {
	var r rows[L]
	Kernel("lookUp"+r.name(), func() {
		args, sheets := Pointer[kernel.LookUp[L]]("args"), Pointer[[2]kernel.Sheet[L]]("sheets")
		bytes, walls := Pointer[uint8]("bytes").Address(), Number("walls")
		width, wallCodes, codes := args.Field("Width").Get(), At[[256]uint64](Table(kernel.WallCodes).Address()), Local[[64]uint8]()
		for y := range 8 {
			As[uint64](codes.Element(8 * y)).Set(wallCodes.At(walls.Low(8)).Get().Or(At[uint64](bytes).Get()))
			bytes, walls = bytes.Add(width), walls.ShiftRight(8)
		}
		// Unzip keeps to groups, so the pairs of a group's cells lie half in one vector and half in the other.
		pairSize, perGroup := 2*r.size(), 16/r.size()
		for y := range 8 {
			pairs := func(half int) Vector {
				return Gather(r.lane(), 8, func(i int) Place {
					x := i/(perGroup/2)*perGroup + half*perGroup/2 + i%(perGroup/2)
					return args.Field("Table").At(codes.Element(8*y + x).Get())
				}, pairSize)
			}
			straight, diagonal := pairs(0).Unzip(pairs(1))
			r.squareAt(sheets.Element(0))[y].Set(straight)
			r.squareAt(sheets.Element(1))[y].Set(diagonal)
		}
	})
}

// describeLookUpFew describes the form of [kernel.LookUp] for few codes. It takes four rows at a time.
func describeLookUpFew() {
	var r rows[uint32]
	Kernel("lookUpFew", func() {
		args, sheets := Pointer[kernel.LookUp[uint32]]("args"), Pointer[[2]kernel.Sheet[uint32]]("sheets")
		bytes, width := Pointer[uint8]("bytes").Address(), args.Field("Width").Get()
		for first := 0; first < 8; first += 4 {
			var starts [4]Place
			for y := range starts {
				starts[y], bytes = At[uint32](bytes), bytes.Add(width)
			}
			// Zip keeps to groups, so the left of the rows goes in one, and the right in the other.
			codes := Gather(U8, 32, func(i int) Place { return starts[i%4].Offset(i / 4 * 4) }, 4)
			for slant := range 2 {
				digit := func(i int) Vector {
					return args.Field("Bytes").Element(slant).Element(i).RepeatGroup(U8, 32).Shuffle(codes)
				}
				var low, high [2]Vector // 16 bits of each lane, for the first two rows and for the others
				low[0], low[1] = digit(0).Zip(digit(1))
				high[0], high[1] = digit(2).Zip(digit(3))
				sheet := r.squareAt(sheets.Element(slant))
				for i := range low {
					upper, lower := low[i].As(U16).Zip(high[i])
					sheet[first+2*i].Set(upper)
					sheet[first+2*i+1].Set(lower)
				}
			}
		}
	})
}
