package curve_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/curve"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) {
	enginetest.InEachLane(t, enginetest.Engine, curve.Specs)
}
