package bidirectional_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/bidirectional"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) {
	enginetest.InEachLane(t, enginetest.Engine, bidirectional.Specs)
}
