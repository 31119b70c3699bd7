package cheapest_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/cheapest"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, cheapest.Spec) }
