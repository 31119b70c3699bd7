package kernel

import "github.com/sapper/sapper/internal/bit"

// Support is the kernel that finds which steps bear out a patch's lengths. It changes none of them.
type Support[L Lane] struct {
	Sheets  []*Sheet[L]
	Horizon L // the greatest length that counts

	// A run sets these. Within is the cells whose lengths count. By direction, Steps has the cells
	// that an open step offers their own length or less.
	Within uint64
	Steps  [8]uint64
}

func (k *Support[L]) runPureGo(p *Patch[L]) {
	k.Within = 0
	for cell, length := range &p.Lengths {
		k.Within |= uint64(bit.If(length <= k.Horizon)) << cell
	}
	for d, step := range CellSteps {
		leaving, entering, cells := k.Sheets[p.Leaving.For(uint8(d))], k.Sheets[p.Entering.For(uint8(d))], uint64(0)
		for cell := 0; cell < 64 && p.Open[d] != 0; cell++ {
			before := (cell - step) & 63
			cells |= uint64(bit.If(p.Lengths[before]+leaving[before]+entering[cell] <= p.Lengths[cell])) << cell
		}
		k.Steps[d] = cells & p.Open[d] & p.Wanted
	}
}
