package kernel_test

import (
	"flag"
	"testing"

	"github.com/sapper/sapper/internal/kernel"
)

var expected = flag.String("expect", "", "the instruction set that this build must have, such as NEON")

// Otherwise a build that had lost its kernels would pass every test of them.
func TestTheBuildHasTheKernelsThatAreExpected(t *testing.T) {
	if *expected == "" {
		t.Skip("-expect is not given")
	}
	if got := kernel.Current().String(); got != *expected {
		t.Errorf("the kernels are in %s, not %s", got, *expected)
	}
}
