package patch

// A number for each cell of a patch can be held as its binary digits, lowest first: each digit is the set
// of the cells that have it. One operation on a word then serves all 64.

const mostDigits = 15

// cellSums has room for the most digits. The functions here are given only those in use.
type cellSums [mostDigits]uint64

// increment adds 1 to the numbers of some cells.
func increment(digits []uint64, cells uint64) {
	for i, digit := range digits {
		digits[i], cells = digit^cells, digit&cells
	}
}

// above returns the cells whose numbers are greater than one.
func above(digits []uint64, most int64) (cells uint64) {
	if most>>len(digits) != 0 {
		return 0
	}
	for i, digit := range digits { // the highest that differs decides
		other := -uint64(most >> (i & 63) & 1)
		cells = cells&(digit|^other) | digit&^other
	}
	return cells
}

// numberAt returns that of a cell, and all the cells that have the same.
func numberAt(digits []uint64, cell int) (number int64, alike uint64) {
	alike = ^uint64(0)
	for i, digit := range digits {
		own := digit >> (cell & 63) & 1
		number, alike = number|int64(own)<<(i&63), alike&(digit^(own-1))
	}
	return number, alike
}
