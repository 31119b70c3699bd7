package main

import (
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// describeStamp describes [kernel.Stamp]. It makes two passes, so that the lengths are fetched during the first.
func describeStamp() {
	Kernel("stamp", func() {
		args := Pointer[kernel.Stamp]("args")
		eachRecord := func(do func(t Place, bytes Vector)) {
			tiles, records := args.Field("Tiles").Element(0), args.Field("Records").Element(0)
			CountUp(args.Field("Tiles").Len().Get(), func(i Word) { do(tiles.Skip(i), tileAt(records.Skip(i))) })
		}
		eachRecord(func(t Place, bytes Vector) {
			Comment("Find the numbers of breaks left that any cell has gained.")
			last := tileAt(args.Field("Last").At(t.Field("Last").Get()))
			now, before := bytes.Load(), last.Load()
			same := now.Equal(before)
			last.Set(now)
			first, end := foldBytes(before.Or(same), Vector.Min), foldBytes(now.Without(same), Vector.Max)
			t.Field("First").Set(first)
			t.Field("Count").Set(end.Sub(first))
			lengths := t.Field("Lengths").At(first)
			lengths.Prefetch()
			lengths.Offset(64).Prefetch()
		})
		atRoot := args.Field("Detours").Repeat(I16, 16).Not()
		eachRecord(func(t Place, bytes Vector) {
			count := t.Field("Count").Get()
			If(count.Less(Int(1)).Not(), func() { stamp(t, bytes, atRoot, count) })
		})
	})
}

func foldBytes(t Vector, combine func(a, b Vector) Vector) Word {
	folded := Local[[4]uint8]()
	folded.SetFirst(t.Fold(combine, 1))
	return folded.Element(0).Get()
}

// stamp writes one tile's lengths, given the one that the root would have. It takes two rows at a time.
func stamp(t Place, bytes, atRoot Vector, count Word) {
	const cells = 16
	farther := func(length, coordinate Vector, offset func(cell int) int) Vector {
		return length.Sub(coordinate.Add(Constant(I16, cells, func(i int) uint64 { return uint64(offset(i)) })).Abs())
	}
	inRow, y := farther(atRoot, t.Field("X").Repeat(I16, cells), func(cell int) int { return cell % 8 }), t.Field("Y").Repeat(I16, cells)
	var lengths [4]Vector
	for i := range lengths {
		lengths[i] = farther(inRow, y, func(cell int) int { return 2*i + cell/8 })
	}
	lefts := bytes.Widen(U16).As(I16)
	number, first := t.Field("First").Repeat(I16, cells).Variable(), t.Field("Lengths").At(t.Field("First").Get())
	CountUp(count, func(n Word) {
		known := first.Skip(n).Vector(U16, 64)
		for i, length := range lengths {
			gained := lefts.Slice(cells*i, cells).Greater(number).And(length)
			known.Slice(cells*i, cells).Set(gained.As(U16).Max(known.Slice(cells*i, cells)))
		}
		number.Set(number.Add(All(I16, cells, 1)))
	})
}
