package pareto_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/pareto"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, pareto.Spec) }
