package kernel

import "github.com/sapper/sapper/internal/bit"

// Support is the kernel that finds which steps could have given a patch its lengths. It changes none of them.
type Support[L Lane] struct {
	Horizon  L       // the greatest length that counts
	Rounding float64 // the share of a real offer that is taken off before it is compared, but not from the length that it came from

	// A run sets these.
	Within uint64    // the cells whose lengths count
	Tight  [8]uint64 // by direction, the cells to which an open step offers their own length or less
	// For each pair of opposite directions, the cells that are as long as the one from which a step in the
	// first of them comes. It holds anything where that one is outside the patch.
	Equal [4]uint64
}

func (k *Support[L]) runPureGo(steps *Steps[L], parts *Parts[L]) {
	var lengths Sheet[L]
	parts.Gather(&lengths)
	k.Within, k.Equal = 0, [4]uint64{}
	for cell, length := range &lengths {
		k.Within |= uint64(bit.If(length <= k.Horizon)) << cell
		for i := range k.Equal {
			k.Equal[i] |= uint64(bit.If(lengths[(cell-CellSteps[2*i])&63] == length)) << cell
		}
	}
	for d, step := range CellSteps {
		leaving, entering := steps.SheetsOf(d)
		var cells uint64
		for cell := 0; cell < 64 && steps.Open[d] != 0; cell++ {
			before := (cell - step) & 63
			offered := lengths[before] + (leaving[before] + entering[cell])
			if IsReal[L]() {
				offered = max(L(float64(offered)*(1-k.Rounding)), lengths[before])
			}
			cells |= uint64(bit.If(offered <= lengths[cell])) << cell
		}
		k.Tight[d] = cells & steps.Open[d]
	}
}
