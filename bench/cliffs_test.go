package main

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

func TestCliffsReport(t *testing.T) {
	report := output(t, "cliffs", "-queries", "2", "-rounds", "1")
	isMeasured := regexp.MustCompile(`^ *[\d.]*[1-9][\d.]*× *$`)
	for _, c := range cliffs {
		_, row, _ := strings.Cut(report, "| "+c.title+" ")
		cells := strings.Split(row, "|")
		for i, q := range cliffColumns {
			if len(cells) < i+2 || isMeasured.MatchString(cells[i+1]) != c.appliesTo(q) {
				t.Errorf("%s, %s: the row is %.80q", c.title, q.title, row)
			}
		}
	}
}

// A snapshot is all that a cliff may change, and Sapper's answer.
type snapshot struct {
	World  textbook.World
	Query  sapper.Query
	Budget int64
	Ask    uintptr
	Route  sapper.Route
}

func snapshotOf(t *testing.T, change func(*scene) error, q question) snapshot {
	s, ends := enginetest.Must(sceneAfter(change, q, 1)), roomQueries(options{seed: 1, queries: 1})[0]
	o := snapshot{World: textbook.WorldOf(s.Map, s.rules), Query: sapper.Query{From: ends.starts[0], To: ends.goal}, Budget: s.budget}
	s.pose(&o.Query)
	o.World.Avoid, o.Ask = o.Query.Avoid, reflect.ValueOf(s.ask).Pointer()
	o.Route = enginetest.Must(s.ask(enginetest.Must(sapper.NewFinder(s.Map, s.rules)), t.Context(), o.Query, s.budget))
	return o
}

// A cliff that changed nothing, or whose routes broke the rules, would show a ratio that means nothing.
func TestEachCliffChangesItsSceneAndGivesLegalRoutes(t *testing.T) {
	q := cliffColumns[len(cliffColumns)-1]
	for _, c := range cliffs {
		before, after := snapshotOf(t, c.before, q), snapshotOf(t, c.after, q)
		for _, o := range []snapshot{before, after} {
			if steps := o.Route.Steps; len(steps) > 0 {
				if err := o.World.Replay(o.Route, o.Query.From, steps[len(steps)-1].At); err != nil || o.Route.Spent > o.Budget {
					t.Errorf("%s: the route spends %d of %d: %v", c.title, o.Route.Spent, o.Budget, err)
				}
			}
		}
		// Only the cut-off goal has no route, and its two questions are hidden in one function.
		if len(after.Route.Steps) > 0 && reflect.DeepEqual(before, after) {
			t.Errorf("%s changes nothing", c.title)
		}
	}
}
