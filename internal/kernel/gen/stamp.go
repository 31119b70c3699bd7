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
		atRoot := args.Field("Detours").Repeat(I16, twoRows).Not()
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

// stamp writes one tile's lengths, given the one that the root would have.
func stamp(t Place, bytes, atRoot Vector, count Word) {
	lengths := lengthsFromRoot(atRoot, t.Field("X"), t.Field("Y"), 0)
	lefts := bytes.Widen(U16).As(I16)
	number, first := t.Field("First").Repeat(I16, twoRows).Variable(), t.Field("Lengths").At(t.Field("First").Get())
	CountUp(count, func(n Word) {
		known := first.Skip(n).Vector(U16, 64)
		for i, length := range lengths {
			gained := lefts.Slice(twoRows*i, twoRows).Greater(number).And(length)
			known.Slice(twoRows*i, twoRows).Set(gained.As(U16).Max(known.Slice(twoRows*i, twoRows)))
		}
		number.Set(number.Add(All(I16, twoRows, 1)))
	})
}
