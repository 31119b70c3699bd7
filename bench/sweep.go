package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An outcome is the µs that one request of the sweep takes.
type outcome struct {
	number           int
	title, words     string
	baseline, sapper float64
}

func (o outcome) ratio() float64 { return o.baseline / o.sapper }

const (
	// leastBaseline is the µs that a request must take the baseline, to count. The everyday report has the shorter ones.
	leastBaseline = 20
	slowestListed = 10
)

// reportSweep races random requests against the textbook method for each.
func reportSweep(o options, p *page) error {
	sets, err := chooseSets(o.sets)
	if err != nil {
		return err
	}
	numbers, err := numbersIn(o.only)
	if err != nil {
		return err
	}
	var counted []outcome
	var drawn, tooLarge int
	for ; len(counted) < cmp.Or(o.queries, 2000) && (numbers == nil || drawn < len(numbers)); drawn++ {
		number := drawn
		if numbers != nil {
			number = numbers[drawn]
		}
		result, finished, err := raceRequest(number, sets[0], o)
		switch {
		case err != nil:
			return fmt.Errorf("request %d (%s): %w", number, result.words, err)
		case !finished:
			tooLarge++
		case result.baseline > leastBaseline:
			counted = append(counted, result)
		}
	}
	p.printf("%s, %v, seed %d. Of %d requests, %d took the baseline over %d µs, and %d more were too large for it. A ratio is its time over Sapper's.\n\n",
		machine(), sets[0], o.seed, drawn, len(counted), leastBaseline, tooLarge)
	if len(counted) > 0 {
		printSweep(p, counted)
	}
	return nil
}

func numbersIn(list string) (numbers []int, err error) {
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' }) {
		number, err := strconv.Atoi(word)
		if err != nil {
			return nil, fmt.Errorf("-only: %q is not the number of a request", word)
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}

// raceRequest reports false if the baseline gives up. The first run of each side is checked, and is not timed.
func raceRequest(number int, set instructionSet, o options) (_ outcome, finished bool, _ error) {
	d := newDuel(drawRequest(o.seed, number), set)
	result := outcome{number: number, title: d.title, words: d.String()}
	want, finished := d.baseline.Answer(d.posed)
	if !finished {
		return result, false, nil
	}
	if err := d.askSapper(); err != nil {
		return result, true, err
	}
	if err := d.compare(want); err != nil {
		return result, true, err
	}
	best := bestTimes(o, func() { d.baseline.Answer(d.posed) }, func() { check(d.askSapper()) })
	result.baseline, result.sapper = best[0], best[1]
	return result, true, nil
}

func printSweep(p *page, outcomes []outcome) {
	slices.SortFunc(outcomes, func(a, b outcome) int { return cmp.Compare(a.ratio(), b.ratio()) })
	rows := [][]string{{"Asked", "Requests", "Slower", "Mean", "Median", "1st percentile", "Worst"}}
	for _, a := range append(slices.Clone(asks), ask{title: "All"}) {
		var ratios series
		for _, o := range outcomes {
			if o.title == a.title || a.title == "All" {
				ratios = append(ratios, o.ratio())
			}
		}
		if len(ratios) > 0 {
			slower, _ := slices.BinarySearch(ratios, 1)
			rows = append(rows, []string{
				a.title, strconv.Itoa(len(ratios)), strconv.Itoa(slower),
				times(ratios.mean()), times(ratios.percentile(50)), times(ratios.percentile(1)), times(ratios[0]),
			})
		}
	}
	p.table("Summary", rows)
	rows = [][]string{{"Request", "Number", "Baseline, µs", "Ratio"}}
	for _, o := range outcomes[:min(len(outcomes), slowestListed)] {
		rows = append(rows, []string{o.words, strconv.Itoa(o.number), figure(o.baseline), times(o.ratio())})
	}
	p.table("The worst requests", rows)
}
