package breaklayers_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/budget/breaklayers"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, breaklayers.Spec) }
