package search

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A row of a matrix is one field, or a query for each goal. Which is faster varies a thousandfold with the
// rules and the points. So a Matrix answers a few pairs by queries, and chooses by the work that those take.

// A Matrix is the totals from each of some starts to each of some goals.
type Matrix struct {
	Length [][]float64 // +Inf if there is no route, and NaN until it is known
	Spent  [][]int64

	request  engine.Request // whose OrFrom has all the starts
	byFields bool
	rowWork  int64 // about
}

// A Worker fills in rows of a matrix.
type Worker struct {
	*Searcher
	answer   engine.Answer
	workLeft workLimit // for the field under way
}

const (
	// More samples give a better guess at the work of a query, and are wasted if fields are chosen.
	fewestSamples, mostSamples, pairsPerSample = 6, 16, 16
	// A field is chosen only if the queries of a row take so many times its work, since engines count work a little differently.
	fieldMargin = 2
	// A field that may be faster is tried for at most this share of the work of all the queries.
	trialShare = 1.0 / 8
	// About the most work that a patch takes, in one plane.
	workPerPatch = 24
	// Stands for the time that a query takes to pose.
	workPerQuery = 8
)

var errTooMuchWork = errors.New("the search was given less work than it needs")

// NewMatrix returns one in which some totals may be known already. The request's OrFrom has the starts.
func (w *Worker) NewMatrix(ctx context.Context, request *engine.Request) (*Matrix, error) {
	rows, columns := len(request.OrFrom), len(request.Goals)
	m := &Matrix{Length: make([][]float64, rows), Spent: make([][]int64, rows), request: *request}
	for i := range rows {
		m.Length[i], m.Spent[i] = slices.Repeat([]float64{math.NaN()}, columns), make([]int64, columns)
	}
	var sum, most, mostWithRoute int64
	trialRow := 0 // whose start is not shut in, as far as is known
	samples := min(rows*columns, max(rows*columns/pairsPerSample, fewestSamples), mostSamples)
	for i := 0; i < samples && !m.byFields; i++ {
		before := w.run.Work()
		// The pairs differ, and keep off the diagonal, where the starts may be the goals.
		row, column := i*rows/samples, (i*max(columns/samples, 1)+columns/2)%columns
		if err := w.askPair(ctx, m, row, column); err != nil {
			return nil, err
		}
		work := w.run.Work() - before + workPerQuery
		sum, most = sum+work, max(most, work)
		if work > mostWithRoute && !math.IsInf(m.Length[row][column], 1) {
			trialRow, mostWithRoute = row, work
		}
		if i+1 >= fewestSamples {
			m.rowWork = (sum - most) / int64(i) * int64(columns) // the hardest may be the only one of its kind
			m.byFields = float64(m.rowWork) > fieldMargin*w.mostFieldWork()
		}
	}
	if m.byFields || samples == rows*columns {
		return m, nil
	}
	return m, w.tryField(ctx, m, trialRow)
}

// mostFieldWork returns about the most that a field takes, for the last problem's rules and budget.
func (s *Searcher) mostFieldWork() float64 {
	p, planes := &s.problem, int64(1)
	if charge, _ := p.World.Prices(p.Features, p.Budget); charge > 0 && p.Keeping() == engine.KeepCurve {
		planes += min(p.Budget/charge, math.MaxInt32)
	}
	return float64(p.World.Width/kernel.Pitch+1) * float64(p.World.Height/kernel.Pitch+1) * workPerPatch * float64(planes)
}

// tryField fills in a row by a field, and chooses fields for the rest, unless that takes too much work.
func (w *Worker) tryField(ctx context.Context, m *Matrix, row int) error {
	allowed := min(float64(m.rowWork)/fieldMargin, trialShare*float64(m.rowWork)*float64(len(m.Length)))
	if allowed < run.WorkBetweenLooks {
		return nil
	}
	err := w.fillByField(ctx, m, row, workLimit(min(allowed, noLimit)))
	m.byFields = err == nil
	if errors.Is(err, errTooMuchWork) || errors.Is(err, run.ErrMemoryLimit) {
		return nil
	}
	return err
}

// A workLimit ends a search that has used it up.
type workLimit int64

const noLimit = 1 << 62

func (left *workLimit) Watch(_ *run.Run, work int) {
	if *left <= workLimit(work) {
		run.Abort(errTooMuchWork)
	}
	*left -= workLimit(work)
}

// IsWorthSharing reports whether the matrix is enough work to repay the scratch memory of new Searchers.
func (m *Matrix) IsWorthSharing(s *Searcher) bool {
	const cellsPerWork, leastWork = 4, 4096
	return float64(m.rowWork)*float64(len(m.Length)) > float64(s.world.Cells()/cellsPerWork+leastWork)
}

// FillRow finds the totals that a row lacks. Workers may fill different rows at once.
func (w *Worker) FillRow(ctx context.Context, m *Matrix, row int) error {
	if m.byFields && slices.ContainsFunc(m.Length[row], math.IsNaN) {
		return w.fillByField(ctx, m, row, noLimit)
	}
	for column := range m.Length[row] {
		if err := w.askPair(ctx, m, row, column); err != nil {
			return err
		}
	}
	return nil
}

func (w *Worker) fillByField(ctx context.Context, m *Matrix, row int, limit workLimit) error {
	request := m.request
	request.Extent, request.From, request.OrFrom, request.Goals = engine.FieldFromStart, request.OrFrom[row], nil, nil
	err := w.attempt(ctx, &request, func() {
		w.workLeft = limit
		w.run.SetWatcher(&w.workLeft)
		w.fill(&w.reach, nil)
	})
	for column := 0; column < len(m.request.Goals) && err == nil; column++ {
		route, noRoute := w.reach.Totals(m.request.Goals[column], request.Budget)
		err = m.set(row, column, &route, noRoute)
	}
	return err
}

// askPair finds one pair's totals, unless they are known.
func (w *Worker) askPair(ctx context.Context, m *Matrix, row, column int) error {
	if !math.IsNaN(m.Length[row][column]) {
		return nil
	}
	request := m.request
	request.From, request.OrFrom, request.Goals = request.OrFrom[row], nil, request.Goals[column:column+1]
	if err := w.Solve(ctx, &request, &w.answer); err != nil {
		return m.set(row, column, nil, err)
	}
	return m.set(row, column, &w.answer.Routes[0], nil)
}

// set is given what a search gave, and returns its error unless that says there is no route.
func (m *Matrix) set(row, column int, route *model.Route, err error) error {
	switch {
	case errors.Is(err, engine.ErrNoRoute):
		m.Length[row][column], m.Spent[row][column] = math.Inf(1), 0
	case err != nil:
		return err
	default:
		m.Length[row][column], m.Spent[row][column] = route.Length, route.Spent
	}
	return nil
}
