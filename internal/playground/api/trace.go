package api

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"

	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/internal/textbook/lesson"
)

// mostEvents is enough for a search that visits each cell of a 512×512 map once.
const mostEvents = 2 * 512 * 512

type traceRequest struct {
	solveRequest
	Method lesson.Method `json:"method"`
}

// A traceReply is a search laid out so that the page can show any moment of it
// without searching: an entry is in the queue from its push until its visit.
type traceReply struct {
	// Unfit gives the reason for each method that cannot answer the scene. If
	// the one asked for is among them, the rest of the reply is empty.
	Unfit   map[lesson.Method]string `json:"unfit"`
	Entries traceEntries             `json:"entries"`
	Visits  traceVisits              `json:"visits"`
	// Truncated means that the search went on past the last of Visits.
	Truncated bool `json:"truncated"`
	// The totals and the route are those of the whole search.
	TotalVisits int        `json:"totalVisits"`
	PeakQueue   int        `json:"peakQueue"`
	Route       *wireRoute `json:"route,omitempty"`
}

// traceEntries has an item in each slice for each push.
type traceEntries struct {
	Cell   []int     `json:"cell"`
	Length []float64 `json:"length"`
	Spent  []int64   `json:"spent"`
	Parent []int     `json:"parent"`
	// Actions has the first letter of the action that reached each.
	Actions string `json:"actions"`
	// Rank orders the entries that are in the queue together; the least is first.
	Rank []int `json:"rank"`
}

// traceVisits has an item in each slice for each entry taken off the queue.
type traceVisits struct {
	Entry []int `json:"entry"`
	// Pushed counts the entries pushed by the end of the visit.
	Pushed []int `json:"pushed"`
	// Outcomes has a letter for each: e expanded, d dropped, a arrived.
	Outcomes string `json:"outcomes"`
}

var unfitCodes = map[error]string{
	lesson.ErrUnevenMoves:  "uneven-moves",
	lesson.ErrPriced:       "priced",
	lesson.ErrNotCheapest:  "not-cheapest",
	lesson.ErrUnevenPrices: "uneven-prices",
}

func trace(ctx context.Context, request traceRequest) (*traceReply, error) {
	w, err := request.Scene.build()
	if err != nil {
		return nil, err
	}
	if w.question() == ruleflags.Tradeoffs && request.Spent != nil {
		if err := w.narrowBudget(ctx, *request.Spent); err != nil {
			return nil, err
		}
	}
	problem, err := w.lesson(ctx)
	if err != nil {
		return nil, err
	}
	reply := &traceReply{Unfit: map[lesson.Method]string{}}
	for _, method := range lesson.Methods() {
		for reason, code := range unfitCodes {
			if errors.Is(method.Fits(problem), reason) {
				reply.Unfit[method] = code
			}
		}
	}
	if reply.Unfit[request.Method] != "" {
		return reply, nil
	}
	result, err := request.Method.Run(ctx, problem, lesson.Options{Route: true, TraceLimit: mostEvents, MemoryLimit: memoryLimit})
	if err != nil {
		return nil, err
	}
	reply.Entries, reply.Visits = w.entriesOf(result.Trace), visitsOf(result.Trace)
	reply.Truncated, reply.TotalVisits, reply.PeakQueue = result.Trace.Truncated, result.Visits, result.PeakQueue
	if result.Found {
		reply.Route = new(w.wire(result.Route))
	}
	return reply, checkWhole("the amount spent", slices.Max(reply.Entries.Spent), 0)
}

// narrowBudget makes the chosen point of the curve the answer to Shortest, since
// the textbook methods find one route and not a curve.
func (w *world) narrowBudget(ctx context.Context, spent int64) error {
	least, err := w.leastBudget(ctx)
	if least != nil {
		w.budget = min(w.budget, max(spent, *least))
	}
	return err
}

func (w *world) lesson(ctx context.Context) (*lesson.Problem, error) {
	if w.isLine() {
		return w.judgeInput().Lesson(ctx)
	}
	return lesson.NewGrid(ctx, lesson.Grid{
		Map: w.m, Rules: w.rules, From: image.Point(w.From), To: image.Point(w.To),
		Budget: w.budget, Cheapest: w.question() == ruleflags.Cheapest,
	})
}

func (w *world) entriesOf(t lesson.Trace) traceEntries {
	entries := traceEntries{Rank: ranksOf(t)}
	actions := make([]byte, len(t.Entries))
	for i, e := range t.Entries {
		actions[i] = e.Action.String()[0]
		entries.Cell = append(entries.Cell, w.index(e.At))
		entries.Length = append(entries.Length, e.Length)
		entries.Spent = append(entries.Spent, e.Spent)
		entries.Parent = append(entries.Parent, e.Parent)
	}
	entries.Actions = string(actions)
	return entries
}

func ranksOf(t lesson.Trace) []int {
	ranks := make([]int, len(t.Entries))
	for i := range ranks {
		ranks[i] = i
	}
	if t.Order == lesson.AsPushed {
		for _, event := range t.Events {
			if event.Op == lesson.PushFront {
				ranks[event.Entry] = -event.Entry
			}
		}
		return ranks
	}
	sorted := slices.SortedFunc(slices.Values(ranks), func(i, j int) int {
		bound, spent := cmp.Compare(t.Entries[i].Bound, t.Entries[j].Bound), cmp.Compare(t.Entries[i].Spent, t.Entries[j].Spent)
		if t.Order == lesson.BySpent {
			return cmp.Or(spent, bound, j-i)
		}
		return cmp.Or(bound, spent, j-i)
	})
	for rank, entry := range sorted {
		ranks[entry] = rank
	}
	return ranks
}

func visitsOf(t lesson.Trace) traceVisits {
	letters := [...]byte{lesson.Pop: 'e', lesson.Drop: 'd', lesson.Arrive: 'a'}
	var visits traceVisits
	var outcomes []byte
	pushed := 0
	for _, event := range t.Events {
		if event.Op.IsPush() {
			pushed++
		} else {
			visits.Entry, visits.Pushed = append(visits.Entry, event.Entry), append(visits.Pushed, 0)
			outcomes = append(outcomes, letters[event.Op])
		}
		if len(outcomes) > 0 {
			visits.Pushed[len(outcomes)-1] = pushed
		}
	}
	visits.Outcomes = string(outcomes)
	return visits
}
