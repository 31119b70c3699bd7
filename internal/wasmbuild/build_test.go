package wasmbuild_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/wasmbuild"
	"github.com/sapper/sapper/internal/wasmbuild/wire"
)

// The engines' tests run the optimised code. These show what changes, and what must not.

func checkOptimised(t *testing.T, code, want []byte) {
	t.Helper()
	module := func(code []byte) []byte {
		body := slices.Concat([]byte{0}, code, []byte{wire.End})
		return wire.AppendSized([]byte("\x00asm\x01\x00\x00\x00\x0a"), wire.AppendSized([]byte{1}, body))
	}
	if got, err := wasmbuild.Optimise(module(code)); err != nil || !bytes.Equal(got, module(want)) {
		t.Errorf("got %x and %v, want %x", got, err, module(want))
	}
}

func TestNeedlessWideningGoes(t *testing.T) {
	const tooLarge, notNarrowed = "\xad\x42\x80\x80\x80\x80\x10\x7c\xa7", "\xad\x42\x08\x7c\x1a"
	for name, c := range map[string][2]string{
		"a condition":        {"\xad\x50", "\x45"},
		"an address":         {"\xad\x42\xc8\x01\x7c\xa7", "\x41\xc8\x01\x6a"},
		"an offset of 2³²":   {tooLarge, tooLarge},
		"a sum that is kept": {notNarrowed, notNarrowed},
	} {
		t.Run(name, func(t *testing.T) { checkOptimised(t, []byte(c[0]), []byte(c[1])) })
	}
}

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
	lowHalves, rotation := []byte{0xfd, 0x21, 0, 0xfd, 0x22, 1}, lanes(4, 8, 12, 0)
	for name, c := range map[string][2][]byte{
		"half a vector":  {lowHalves, shuffle(lanes(0, 4, 16, 20))},
		"a lane":         {{0xfd, 0x1f, 3, 0xfd, 0x20, 0}, shuffle(lanes(28, 4, 8, 12))},
		"a zip":          {slices.Concat(lowHalves, swizzle(lanes(0, 8, 4, 12))), shuffle(lanes(0, 16, 4, 20))},
		"a rotation":     {swizzle(rotation), append(constant(rotation), shuffle(rotation)...)},
		"with zeros":     {swizzle(lanes(4, 8, 12, 200)), swizzle(lanes(4, 8, 12, 200))},
		"parts of lanes": {swizzle(lanes(2, 6, 10, 0)), swizzle(lanes(2, 6, 10, 0))},
	} {
		t.Run(name, func(t *testing.T) { checkOptimised(t, c[0], c[1]) })
	}
}
