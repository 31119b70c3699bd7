package main

import (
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
	return s.profile()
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
	rows := [][]string{{"Question", "Baseline"}}
	for _, t := range all {
		rows = append(rows, []string{t.title, t.against})
	}
	for _, m := range s.modes {
		for _, l := range s.sets {
			heading := l.String()
			if len(s.modes) > 1 {
				heading += ", " + m.key()
			}
			rows[0] = append(rows[0], heading, "Worst")
			for i, t := range all {
				ratios := t.baseline[m].over(t.sapper[setting{l, m}])
				rows[i+1] = append(rows[i+1], times(ratios.mean()), times(slices.Min(ratios)))
			}
		}
	}
	return rows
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
