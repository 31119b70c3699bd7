package relax_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/relax"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, relax.Spec) }

func TestWithLandmarks(t *testing.T) { enginetest.IndexedEngine(t, relax.WithLandmarks, 12) }
