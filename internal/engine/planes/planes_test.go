package planes_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/planes"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) {
	enginetest.InEachLane(t, enginetest.Engine, planes.Specs)
}
