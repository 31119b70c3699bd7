package draft

import "github.com/sapper/sapper"

// KindBits are the bits of a table's entry that hold a kind. The others are the caller's to use as flags.
const KindBits = 0b11

// Translate looks each byte up in the table, and returns the union of the
// entries' bits. Only the KindBits go to dst. It is the inner loop for text and
// for pictures alike.
func Translate(dst []sapper.Kind, src []byte, table *[256]sapper.Kind) (seen sapper.Kind) {
	dst = dst[:len(src)]
	i := 0
	for ; i+8 <= len(src); i += 8 {
		s, d := src[i:i+8:i+8], dst[i:i+8:i+8]
		k0, k1, k2, k3 := table[s[0]], table[s[1]], table[s[2]], table[s[3]]
		k4, k5, k6, k7 := table[s[4]], table[s[5]], table[s[6]], table[s[7]]
		seen |= k0 | k1 | k2 | k3 | k4 | k5 | k6 | k7
		d[0], d[1], d[2], d[3] = k0&KindBits, k1&KindBits, k2&KindBits, k3&KindBits
		d[4], d[5], d[6], d[7] = k4&KindBits, k5&KindBits, k6&KindBits, k7&KindBits
	}
	for ; i < len(src); i++ {
		seen |= table[src[i]]
		dst[i] = table[src[i]] & KindBits
	}
	return seen
}
