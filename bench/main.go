// Bench measures Sapper against the textbook methods and other libraries, and
// prints Markdown. It is a module of its own, so that the rivals stay out of
// Sapper's go.mod.
//
//	go run -C bench . [REPORT] -data DIR [flags]
//
// DIR holds the Moving AI benchmark maps, under movingai/.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"
)

const usage = `Usage: go run -C bench . [REPORT] [flags]

Reports:
  speed    Sapper against the baselines, on one thread (the default)
  sweep    random requests under all the rules, each against the textbook method for it; needs no data
  everyday a game's short and frequent jobs, against code written for each alone; needs no data
  rivals   Sapper and other libraries against the same baselines
  index    Sapper with an index against the same baselines, and what the index costs
  smooth   what smoothing takes off a route, and how long it takes beside the search
  repair   a field repaired after ten edits, against a new one
  goals    a field repaired after it gains or loses one of 2000 goals, against a new one
  crowd    how well, and how fast, many units keep out of each other's way
  slices   what it adds to spread searches over frames
  matrix   the matrix of 200 points, against a field from each
  colony   a tick of examples/colony, against fields made afresh by Dijkstra; needs no data
  scale    time and memory from 1024² cells upward; needs no data
  cliffs   what one small change of the map, the rules or the query costs; needs no data
  odd      what one odd cost or one instant link costs; needs no data
  shapes   what wrapping and oblong cells cost, and a field in a volume against Dijkstra's
  scen     checks every line of every .scen against its published length
  pages    runs most of those, and the benchmarks of Python and JavaScript, and rewrites the manual's tables

Flags:
`

// options holds the flags.
type options struct {
	data       string
	questions  string
	maps       string
	sets       string
	modes      string
	queries    int
	seed       uint64
	rounds     int
	allowance  time.Duration
	cpuProfile string
	python     string
	only       string
	largest    int
	every      int
	ticks      int
}

// questionsOr returns the questions that were named, or else a report's own.
func (o options) questionsOr(own string) string {
	if o.questions == "all" {
		return own
	}
	return o.questions
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	name := "speed"
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		name, args = args[0], args[1:]
	}
	o, err := parseFlags(args)
	if err != nil {
		return err
	}
	report, ok := map[string]func(options, *page) error{
		"speed":    reportSpeed,
		"sweep":    reportSweep,
		"everyday": reportEveryday,
		"rivals":   reportRivals,
		"index":    reportIndex,
		"smooth":   reportSmoothing,
		"repair":   reportRepair,
		"goals":    reportGoals,
		"crowd":    reportCrowds,
		"slices":   reportSlices,
		"matrix":   reportMatrix,
		"colony":   reportColony,
		"scale":    reportScale,
		"cliffs":   reportCliffs,
		"odd":      reportOddNumbers,
		"shapes":   reportShapes,
		"scen":     reportScenarios,
		"pages":    reportPages,
	}[name]
	if !ok {
		return fmt.Errorf("there is no report called %q; try -help", name)
	}
	// The clock counts the time of one thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	p := &page{out: out}
	return errors.Join(report(o, p), p.err)
}

func parseFlags(args []string) (options, error) {
	var o options
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flags.PrintDefaults()
	}
	flags.StringVar(&o.data, "data", os.Getenv("SAPPER_DATA"), "the `directory` that holds movingai/, absolute or from bench/; SAPPER_DATA sets the default")
	flags.StringVar(&o.questions, "questions", "all", "all, or some of "+strings.Join(keysOf(questions), ","))
	flags.StringVar(&o.maps, "maps", "main", "main, held-out, or the names of maps, such as brc202d,maze512-4-0")
	flags.StringVar(&o.sets, "levels", "all", "the instruction sets: all, best, purego, or the vector set by its name, such as avx2")
	flags.StringVar(&o.modes, "modes", "all", "all, totals or routes")
	flags.IntVar(&o.queries, "queries", 0, "queries on each map, or requests in sweep; at 0, fewer for the questions whose baselines are slow")
	flags.Uint64Var(&o.seed, "seed", 1, "seed of the queries")
	flags.IntVar(&o.rounds, "rounds", 5, "rounds to take the best of")
	flags.DurationVar(&o.allowance, "time", time.Second, "a method that has had this long on a map starts no further round")
	flags.StringVar(&o.cpuProfile, "cpuprofile", "", "after speed, run Sapper alone for three seconds and write its profile to this `file`")
	flags.StringVar(&o.python, "python", "python3", "for pages, a Python `program` that has pip, setuptools, NumPy, Numba and scikit-image")
	flags.StringVar(&o.only, "only", "", "race only the requests of sweep that have these `numbers`, such as 12,40")
	flags.IntVar(&o.largest, "largest", 16384, "the `side` of the largest map in scale, and of a volume up to 256")
	flags.IntVar(&o.ticks, "ticks", 500, "how often the map, or the field, is edited in repair, goals and colony")
	flags.IntVar(&o.every, "every", 1, "check only every `n`th line in scen")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	switch {
	case flags.NArg() > 0:
		return o, fmt.Errorf("unexpected %q; the report's name comes before the flags", flags.Arg(0))
	case o.queries < 0 || o.rounds < 1 || o.every < 1 || o.ticks < 1:
		return o, errors.New("-rounds, -every and -ticks must be at least 1, and -queries at least 0")
	}
	return o, nil
}
