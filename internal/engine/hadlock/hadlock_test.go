package hadlock_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/hadlock"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, hadlock.Spec) }
