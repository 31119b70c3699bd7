package jps_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/jps"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, jps.Spec) }
