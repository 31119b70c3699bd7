package kernel

// Scale is the kernel that makes a patch's sheets from a cost layer.
type Scale[L Lane] struct {
	Numbers []float64 // from the patch's first cell on
	Width   int       // of the layer

	// For straight steps and for diagonal ones. If the sheets are the same, the first factor counts.
	// A product that does not fit in 31 bits, or for wide lanes 63, gives any number.
	Factors [2]float64
	Sheets  [2]*Sheet[L]
}

func (k *Scale[L]) runPureGo() {
	for y := range 8 {
		straight, diagonal := (*[8]L)(k.Sheets[0][8*y:]), (*[8]L)(k.Sheets[1][8*y:])
		for x, number := range (*[8]float64)(k.Numbers[y*k.Width:]) {
			diagonal[x] = L(int64(number * k.Factors[1]))
			straight[x] = L(int64(number * k.Factors[0]))
		}
	}
}
