package breakbytes_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/budget/breakbytes"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/kernel"
)

func TestEngine(t *testing.T) {
	if len(kernel.Available()) == 1 {
		t.Skip("this build has no vector kernels")
	}
	enginetest.Engine(t, breakbytes.Spec)
}
