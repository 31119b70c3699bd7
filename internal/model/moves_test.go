package model_test

import (
	"maps"
	"testing"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestPredecessorsAreTheReverseOfSuccessors(t *testing.T) {
	enginetest.EachWorld(t, enginetest.Small, 60, func(t *testing.T, p enginetest.Problem, posed *engine.Problem) {
		if forward, backward := enginetest.EdgesOf(t, posed.World, false), enginetest.EdgesOf(t, posed.World, true); !maps.Equal(forward, backward) {
			t.Fatalf("the moves forward are\n%v\nand backward\n%v\n%v", forward, backward, p)
		}
	})
}

func TestTheTablesListTheMovesOfTheDefinition(t *testing.T) {
	enginetest.EachWorld(t, enginetest.Small, 60, func(t *testing.T, p enginetest.Problem, posed *engine.Problem) {
		for _, backward := range []bool{false, true} {
			if got, want := enginetest.EdgesOf(t, posed.World, backward), enginetest.EdgesOf(t, posed.World.WithoutTables(), backward); !maps.Equal(got, want) {
				t.Fatalf("backward %t: got\n%v\nwant\n%v\n%v", backward, got, want, p)
			}
		}
	})
}
