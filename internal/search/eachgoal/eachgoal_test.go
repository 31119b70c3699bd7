package eachgoal_test

import (
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/search"
)

func TestEngine(t *testing.T) {
	i := slices.IndexFunc(search.Engines, func(s *engine.Spec) bool { return s.Name == "eachgoal" })
	enginetest.Engine(t, search.Engines[i])
}
