package fields_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/fields"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) {
	enginetest.InEachLane(t, enginetest.Engine, fields.Specs)
}

func TestTurning(t *testing.T) {
	enginetest.InEachLane(t, enginetest.Engine, fields.Turning)
}
