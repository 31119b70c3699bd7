package kernel

// Scale is the kernel that multiplies a sheet by a patch's part of a cost layer, as [Times] does.
type Scale[L Lane] struct {
	Ceiling L
	Width   int // of the layer
	// Small promises that the finite numbers and the sheet's units are below 2³², and that their
	// products are below the ceiling. Wide lanes have a vector form only then.
	Small bool
}

func (k *Scale[L]) runPureGo(to, from *Sheet[L], numbers []float64) {
	for y := range 8 {
		products, units := (*[8]L)(to[8*y:]), (*[8]L)(from[8*y:])
		for x, number := range (*[8]float64)(numbers[y*k.Width:]) {
			products[x] = Times(units[x], number, k.Ceiling)
		}
	}
}
