package hubs_test

import (
	"testing"

	"github.com/sapper/sapper/internal/engine/hubs"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) { enginetest.IndexedEngine(t, hubs.Spec, 80) }
