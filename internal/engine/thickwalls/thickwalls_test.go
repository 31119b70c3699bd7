package thickwalls_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/thickwalls"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, thickwalls.Spec) }
