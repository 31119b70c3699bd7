package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/sapper/sapper"
)

// A speedReport measures each question with each instruction set, in each mode.
type speedReport struct {
	options
	boards []*board
	sets   []instructionSet
	modes  []mode
	// reruns holds a round of each of Sapper's runners, for the profile.
	reruns []func()
}

// timings are the microseconds that a query of one question takes.
type timings struct {
	question
	baseline map[mode]series
	sapper   map[setting]series
}

type setting struct {
	instructionSet
	mode
}

func reportSpeed(o options, p *page) error {
	chosen, questionsErr := choose("questions", o.questions, questions)
	modes, modesErr := choose("modes", o.modes, []mode{totalsOnly, withRoutes})
	sets, setsErr := chooseSets(o.sets)
	boards, boardsErr := loadBoards(o)
	if err := errors.Join(questionsErr, modesErr, setsErr, boardsErr); err != nil {
		return err
	}
	s := &speedReport{options: o, boards: boards, sets: sets, modes: modes}
	p.printf("%s. Times are µs a query, and a ratio is the baseline's time over Sapper's.\n\n", machine())
	var all []timings
	for _, q := range chosen {
		t := timings{q, map[mode]series{}, map[setting]series{}}
		for _, b := range boards {
			if err := s.measure(t, b); err != nil {
				return err
			}
		}
		p.table(q.title, s.byMap(t))
		all = append(all, t)
	}
	p.table("Summary", s.summary(all))
	return errors.Join(s.writeChart(all), s.profile())
}

func (s *speedReport) measure(t timings, b *board) error {
	r, err := newRace(t.question, b, s.options)
	if err != nil {
		return err
	}
	var runners []*runner
	baselines, sappers := map[mode]*runner{}, map[setting]*runner{}
	for _, m := range s.modes {
		baselines[m] = r.textbook("the baseline", t.question.baseline, m)
		runners = append(runners, baselines[m])
		for _, l := range s.sets {
			x, err := r.sapper(l, m)
			if err != nil {
				return err
			}
			runners, sappers[setting{l, m}] = append(runners, x), x
		}
	}
	if err := r.run(runners, s.options); err != nil {
		return err
	}
	for m, x := range baselines {
		t.baseline[m] = append(t.baseline[m], r.micros(x))
	}
	for at, x := range sappers {
		t.sapper[at] = append(t.sapper[at], r.micros(x))
		if s.cpuProfile != "" {
			s.reruns = append(s.reruns, func() {
				for _, q := range r.queries {
					_ = x.solve(q, func(sapper.Route) {}) // the race has checked these
				}
			})
		}
	}
	return nil
}

func (s *speedReport) byMap(t timings) [][]string {
	rows := [][]string{{"Map"}}
	for _, b := range s.boards {
		rows = append(rows, []string{b.name})
	}
	column := func(heading string, values series, format func(float64) string) {
		rows[0] = append(rows[0], heading)
		for i, value := range values {
			rows[i+1] = append(rows[i+1], format(value))
		}
	}
	for _, m := range s.modes {
		column("Baseline, "+m.key(), t.baseline[m], figure)
		for _, l := range s.sets {
			column(l.String(), t.sapper[setting{l, m}], figure)
			column("Ratio", t.baseline[m].over(t.sapper[setting{l, m}]), times)
		}
	}
	return rows
}

func (s *speedReport) summary(all []timings) [][]string {
	rows := [][]string{{"Question", "Instructions"}}
	for _, m := range s.modes {
		rows[0] = append(rows[0], "Mean, "+m.key(), "Worst map, "+m.key())
	}
	both := slices.Contains(s.modes, totalsOnly) && slices.Contains(s.modes, withRoutes)
	if both {
		rows[0] = append(rows[0], "A route adds", "At most")
	}
	for _, t := range all {
		for _, l := range s.sets {
			row := []string{t.title, l.String()}
			for _, m := range s.modes {
				ratios := t.baseline[m].over(t.sapper[setting{l, m}])
				row = append(row, times(ratios.mean()), onMap(s.boards, ratios, slices.Min(ratios), times))
			}
			if both {
				added := t.sapper[setting{l, withRoutes}].over(t.sapper[setting{l, totalsOnly}])
				row = append(row, percent(added.mean()), onMap(s.boards, added, slices.Max(added), percent))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// writeChart draws the first of the modes.
func (s *speedReport) writeChart(all []timings) error {
	if s.chart == "" {
		return nil
	}
	var bars []bar
	m := s.modes[0]
	for _, t := range all {
		for _, l := range s.sets {
			ratios := t.baseline[m].over(t.sapper[setting{l, m}])
			bars = append(bars, bar{t.title, l.String(), ratios.mean(), slices.Min(ratios)})
		}
	}
	var svg bytes.Buffer
	drawChart(&page{out: &svg}, bars, m)
	return os.WriteFile(s.chart, svg.Bytes(), 0o644)
}

// onMap writes one value of a series, with the name of its map.
func onMap(boards []*board, values series, value float64, format func(float64) string) string {
	return fmt.Sprintf("%s (%s)", format(value), boards[slices.Index(values, value)].name)
}

// profile gives each map an equal share of the time, as the mean does.
func (s *speedReport) profile() error {
	if s.cpuProfile == "" {
		return nil
	}
	file, err := os.Create(s.cpuProfile)
	if err != nil {
		return err
	}
	if err = pprof.StartCPUProfile(file); err == nil {
		for _, rerun := range s.reruns {
			for began := threadTime(); threadTime()-began < 3*time.Second/time.Duration(len(s.reruns)); {
				rerun()
			}
		}
		pprof.StopCPUProfile()
	}
	return errors.Join(err, file.Close())
}
