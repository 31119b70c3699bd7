package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/sapper/sapper"
)

// workInASlice is a fraction of a millisecond, so that a game could run several tasks in a frame.
const workInASlice = 5000

func reportSlices(o options, p *page) error {
	chosen, questionsErr := choose("questions", o.questionsOr("terrain-eight,terrain-field,siege,shortest,eight,breaks,mana"), questions)
	sets, setsErr := chooseSets(o.sets)
	boards, boardsErr := loadBoards(o)
	if err := errors.Join(questionsErr, setsErr, boardsErr); err != nil {
		return err
	}
	p.printf("%s, with %v. This report uses the wall clock. A slice is %d units of work.\n\n", machine(), sets[0], workInASlice)
	rows := [][]string{{"Question", "Work added", "In slices", "Worst map", "From a locked thread", "In lockstep", "ns a unit, least", "Most"}}
	for _, q := range chosen {
		var work, sliced, locked, lockstep, nanos series
		for _, b := range boards {
			runs, err := measureSlices(q, b, sets[0], o)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", q.title, b.name, err)
			}
			whole := runs[0]
			work, nanos = append(work, runs[1].work/whole.work), append(nanos, whole.seconds*1e9/whole.work)
			sliced, locked = append(sliced, runs[1].seconds/whole.seconds), append(locked, runs[2].seconds/whole.seconds)
			lockstep = append(lockstep, runs[3].seconds/whole.seconds)
		}
		rows = append(rows, []string{
			q.title, percent(work.mean()), percent(sliced.mean()), percent(slices.Max(sliced)), percent(locked.mean()), percent(lockstep.mean()),
			figure(slices.Min(nanos)), figure(slices.Max(nanos)),
		})
	}
	p.table("Time added by slices", rows)
	return nil
}

type taskRun struct{ seconds, work float64 }

// measureSlices runs all a race's queries as one task: whole, in slices, in slices from a goroutine
// that is locked to its thread, as a game's main loop often is, and in slices in lockstep.
func measureSlices(q question, b *board, set instructionSet, o options) (best [4]taskRun, err error) {
	r, err := newRace(q, b, o)
	if err != nil {
		return best, err
	}
	a, err := newAsker(r.board.Map, r.rules, r.budget, set, withRoutes)
	for round := 0; round < o.rounds*len(best) && err == nil; round++ {
		task := a.finder.NewTask(func() (err error) {
			for i := 0; i < len(r.queries) && err == nil; i++ {
				err = r.ask(a, r.queries[i], func(sapper.Route) {})
			}
			return err
		})
		way, work := round%len(best), workInASlice
		if task.Lockstep = way == 3; way == 0 {
			work = math.MaxInt
		}
		finish := func() {
			for done := false; !done; {
				done, err = task.Run(work)
			}
		}
		began := time.Now()
		if way == 2 {
			finish() // reports run on a locked thread
		} else {
			var unlocked sync.WaitGroup
			unlocked.Go(finish)
			unlocked.Wait()
		}
		if took := time.Since(began).Seconds(); round == way || took < best[way].seconds {
			best[way] = taskRun{took, float64(task.Work())}
		}
	}
	return best, err
}
