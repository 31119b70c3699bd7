package bitsliced_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/budget/bitsliced"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, bitsliced.Spec) }
