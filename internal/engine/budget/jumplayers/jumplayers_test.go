package jumplayers_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/budget/jumplayers"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, jumplayers.Spec) }
