package breakbytes_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/budget/breakbytes"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, breakbytes.Spec) }
