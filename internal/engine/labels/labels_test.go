package labels_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/labels"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.Engine(t, labels.Spec) }
