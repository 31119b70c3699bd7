package kernel

// LookUp is the kernel that makes a patch's sheet from a byte for each cell, by a table.
type LookUp[L Lane] struct {
	Table [256]L
	// The vector form is for narrow lanes, and codes below FewCodes. It shuffles each byte of their entries by itself.
	Bytes [4][FewCodes]uint8
}

// FewCodes is how many a vector's shuffle can tell apart.
const FewCodes = 16

// Set sets one entry of the table.
func (k *LookUp[L]) Set(code uint8, units L) {
	k.Table[code] = units
	for i := 0; isNarrow[L]() && code < FewCodes && i < len(k.Bytes); i++ {
		k.Bytes[i][code] = uint8(uint64(units) >> (8 * i))
	}
}

func (k *LookUp[L]) runPureGo(sheet *Sheet[L], codes *[64]uint8) {
	_, _ = sheet[0], codes[0]
	for i := 0; i < 64-3; i += 4 {
		sheet[i] = k.Table[codes[i]]
		sheet[i+1] = k.Table[codes[i+1]]
		sheet[i+2] = k.Table[codes[i+2]]
		sheet[i+3] = k.Table[codes[i+3]]
	}
}
