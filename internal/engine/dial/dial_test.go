package dial_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/dial"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, dial.Spec) }
