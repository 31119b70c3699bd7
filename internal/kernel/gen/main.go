// Command gen writes the AVX2 form of each kernel, with avo.
package main

import (
	. "github.com/mmcloughlin/avo/build"

	"github.com/sapper/sapper/internal/kernel"
)

func main() {
	ConstraintExpr("!purego")
	v, oneRow := newTiles(), oneRowTable()
	writeWalk(v, oneRow)
	writeBreaks(v)
	writeStamp(v)
	writeJumps(v)
	writePatchKernels[uint32](narrowLanes)
	writePatchKernels[uint64](wideLanes)
	writePatchKernels[float64](realLanes)
	writeGreatestExcess()
	wallCodes := table("wallCodes", len(kernel.WallCodes), func(row int) uint64 { return kernel.WallCodes[row] })
	writeLookUp[uint32](narrowLanes, wallCodes)
	writeLookUp[uint64](wideLanes, wallCodes)
	writeLookUpFew()
	writeDifferences(narrowLanes)
	writeDifferences(wideLanes)
	writeSummarise()
	writeDecode()
	Generate()
	writeDeclarations("kernels_amd64.go", "!purego", true, "//go:noescape\n%s")
	writeDeclarations("kernels_other.go", "!amd64 || purego", false, "%s {\n\tpanic(\"no assembly\")\n}")
}

func writePatchKernels[L kernel.Lane](l lanes) {
	writeRelax[L](l)
	writeSupport[L](l)
	writeScale[L](l)
}
