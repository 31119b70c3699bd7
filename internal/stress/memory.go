package stress

// Memory is the bytes that a hung solution held halfway through its run and at
// the end, by when its runtime has started. A 0 means that it was not measured.
type Memory struct{ Midway, End int64 }

// Measured reports whether both figures are known.
func (m Memory) Measured() bool { return m.Midway > 0 && m.End > 0 }

// balloons asks for more growth than a garbage collector's heap shows as it settles.
func (m Memory) balloons() bool {
	const leastGrowth = 16 << 20
	return m.Measured() && m.End-m.Midway >= max(leastGrowth, m.Midway/4)
}

// isFlat is false of a large heap, which may be full or may hide a growing queue.
func (m Memory) isFlat() bool {
	const mostGrowth, mostBytes = 256 << 10, 100 << 20
	return m.Measured() && m.End-m.Midway <= mostGrowth && m.End <= mostBytes
}
