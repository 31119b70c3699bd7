package landmarks_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/landmarks"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) {
	test := func(t *testing.T, spec *engine.Spec) { enginetest.IndexedEngine(t, spec, 36) }
	enginetest.InEachLane(t, test, landmarks.Specs)
}
