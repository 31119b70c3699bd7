package astar_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/astar"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, astar.Spec) }

func TestWithLandmarks(t *testing.T) { enginetest.IndexedEngine(t, astar.Spec, 12) }
