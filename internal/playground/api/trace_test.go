package api

import (
	"maps"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/textbook/lesson"
)

func traced(t *testing.T, s Scene, method lesson.Method) traceReply {
	t.Helper()
	return ask[traceReply](t, "v1/trace", fields{"scene": s, "method": method})
}

// queueAfter reads the queue off a reply in the way that the page does.
func queueAfter(reply traceReply, visits int) (queue []int) {
	taken := make([]bool, reply.Visits.Pushed[visits-1])
	for _, entry := range reply.Visits.Entry[:visits] {
		taken[entry] = true
	}
	for entry := range taken {
		if !taken[entry] {
			queue = append(queue, entry)
		}
	}
	slices.SortFunc(queue, func(i, j int) int { return reply.Entries.Rank[i] - reply.Entries.Rank[j] })
	return queue
}

func TestEveryMomentOfAReplayIsTheMethodsOwn(t *testing.T) {
	for _, name := range append(judge.Names(), "siege", "marsh", "floors", "ram", "hexagons") {
		scene := opened(t, fields{"preset": name})
		problem, err := built(t, scene).lesson(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, method := range lesson.Methods() {
			reply := traced(t, scene, method)
			if fits := method.Fits(problem) == nil; fits != (reply.Unfit[method] == "") {
				t.Fatalf("%s on %s: fits is %v, but the reason is %q", method, name, fits, reply.Unfit[method])
			} else if !fits {
				continue
			}
			replay(t, scene, *reply.Route)
			result, err := method.Run(t.Context(), problem, lesson.Options{TraceLimit: mostEvents})
			if err != nil {
				t.Fatal(err)
			}
			var queue []int
			visits, events := 0, result.Trace.Events
			for i, event := range events {
				if queue = result.Trace.Apply(queue, event); !event.Op.IsPush() {
					visits++
				}
				if visitIsOver := i+1 == len(events) || !events[i+1].Op.IsPush(); visits > 0 && visitIsOver {
					if got := queueAfter(reply, visits); !slices.Equal(got, queue) {
						t.Fatalf("%s on %s after %d visits: the queue is %v, want %v", method, name, visits, got, queue)
					}
				}
			}
			if visits != reply.TotalVisits || visits != len(reply.Visits.Outcomes) {
				t.Errorf("%s on %s: %d visits, reported as %d", method, name, visits, reply.TotalVisits)
			}
		}
	}
}

func TestAMethodThatDoesNotFitSaysWhy(t *testing.T) {
	reply := traced(t, opened(t, fields{"preset": "2206"}), lesson.BFS)
	want := map[lesson.Method]string{lesson.BFS: "priced", lesson.Deque: "not-cheapest"}
	if !maps.Equal(reply.Unfit, want) || reply.TotalVisits != 0 {
		t.Errorf("got %+v, want only %v", reply, want)
	}
}

func TestALongSearchIsCutShortButKeepsItsTotals(t *testing.T) {
	scene := opened(t, fields{"new": recipe{Width: 600, Height: 600}})
	reply, err := trace(t.Context(), traceRequest{solveRequest{Scene: scene}, lesson.BFS})
	if err != nil {
		t.Fatal(err)
	}
	replay(t, scene, *reply.Route)
	if recorded := len(reply.Visits.Entry); !reply.Truncated || reply.TotalVisits != 600*600 || recorded > mostEvents/2 {
		t.Errorf("recorded %d of %d visits; truncated is %v", recorded, reply.TotalVisits, reply.Truncated)
	}
}
