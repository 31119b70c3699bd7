package plainfields_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/plainfields"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, plainfields.Spec) }
