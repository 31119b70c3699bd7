package wallflood_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/wallflood"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, wallflood.Spec) }
