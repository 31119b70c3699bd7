package wasmbuild_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/wasmbuild"
	"github.com/sapper/sapper/internal/wasmbuild/wire"
)

// The kernels' tests run the result. This one shows that there is a change to run.
func TestSwizzlesBecomeShuffles(t *testing.T) {
	lanes := func(first ...byte) (indexes []byte) {
		for _, index := range first {
			indexes = append(indexes, index, index+1, index+2, index+3)
		}
		return indexes
	}
	constant := func(indexes []byte) []byte { return append([]byte{0xfd, 0x0c}, indexes...) }
	swizzle := func(indexes []byte) []byte { return append(constant(indexes), 0xfd, 0x0e) }
	shuffle := func(indexes []byte) []byte { return append([]byte{0xfd, 0x0d}, indexes...) }
	module := func(code []byte) []byte {
		body := slices.Concat([]byte{0}, code, []byte{wire.End})
		return wire.AppendSized([]byte("\x00asm\x01\x00\x00\x00\x0a"), wire.AppendSized([]byte{1}, body))
	}
	lowHalves, rotation := []byte{0xfd, 0x21, 0, 0xfd, 0x22, 1}, lanes(4, 8, 12, 0)
	for name, c := range map[string][2][]byte{
		"half a vector":  {lowHalves, shuffle(lanes(0, 4, 16, 20))},
		"a lane":         {{0xfd, 0x1f, 3, 0xfd, 0x20, 0}, shuffle(lanes(28, 4, 8, 12))},
		"a zip":          {slices.Concat(lowHalves, swizzle(lanes(0, 8, 4, 12))), shuffle(lanes(0, 16, 4, 20))},
		"a rotation":     {swizzle(rotation), append(constant(rotation), shuffle(rotation)...)},
		"with zeros":     {swizzle(lanes(4, 8, 12, 200)), swizzle(lanes(4, 8, 12, 200))},
		"parts of lanes": {swizzle(lanes(2, 6, 10, 0)), swizzle(lanes(2, 6, 10, 0))},
	} {
		if got, err := wasmbuild.Optimise(module(c[0])); err != nil || !bytes.Equal(got, module(c[1])) {
			t.Errorf("%s: got %x and %v, want %x", name, got, err, module(c[1]))
		}
	}
}
