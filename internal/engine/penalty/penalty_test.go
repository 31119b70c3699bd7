package penalty_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/penalty"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, penalty.Spec) }
