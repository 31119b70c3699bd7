package learn

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/cli/memory"
	"github.com/sapper/sapper/internal/flagvalue"
	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/textbook/lesson"
)

const allMethods = "all"

type explainFlags struct {
	method lesson.Method
	steps  bool
	memory memory.Flag
}

func newExplainCommand() *cobra.Command {
	var flags explainFlags
	cmd := judgeProblemCommand(&cobra.Command{
		Use:   "explain PROBLEM",
		Short: "Compare the textbook methods on a judge's input",
		Long: `Explain reads one input from standard input, runs the textbook methods on it, and
tabulates their work beside Sapper's engine. A visit is one entry taken off the
queue. A method that would need too much memory is skipped.`,
		Example: `  sapper explain 1261 < input.txt
  sapper explain 1261 --steps --method deque < input.txt
  sapper gen 14442 --seed 1 --kind largest | sapper explain 14442`,
	}, flags.run)
	cmd.Flags().BoolVar(&flags.steps, "steps", false, "print the steps one by one, and the table of distances")
	cmd.Flags().Var(flagvalue.OneOf(&flags.method, append([]lesson.Method{allMethods}, lesson.Methods()...)...),
		"method", "run only this `METHOD`: "+flagvalue.Join(lesson.Methods(), ", "))
	flags.memory.Register(cmd)
	return cmd
}

func (f *explainFlags) run(cmd *cobra.Command, p *judge.Problem) error {
	methods := p.Methods
	if f.method != allMethods {
		methods = []lesson.Method{f.method}
		if err := checkMethod(p, methods[0]); err != nil {
			return err
		}
	}
	in, err := readJudgeInput(cmd, p)
	if err != nil {
		return err
	}
	limit := f.memory.Limit()
	rows := []string{"method\t\tanswer\tvisits\tpeak queue\tmemory\ttime"}
	add := func(name, title, figures string, err error) error {
		if errors.Is(err, sapper.ErrMemoryLimit) {
			console.Notef(cmd, "%s was skipped: it needs more memory than --memory %s leaves it", name, memory.Flag(limit))
			figures, err = "skipped\t-\t-\t-\t-", nil
		}
		rows = append(rows, name+"\t"+title+"\t"+figures)
		return err
	}
	for _, method := range methods {
		figures, err := f.explain(cmd, in, method, lessonShare(limit))
		if err := add(string(method), method.Title(), figures, err); err != nil {
			return err
		}
	}
	figures, err := engineFigures(cmd.Context(), in, limit)
	if err := add(engineMethod, "Sapper's engine", figures, err); err != nil {
		return err
	}

	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, strings.Join(rows, "\n")) // Flush reports a failed write.
	return table.Flush()
}

// explain returns a method's figures, and prints its steps if they are wanted.
func (f *explainFlags) explain(cmd *cobra.Command, in *judge.Input, method lesson.Method, memoryLimit int64) (string, error) {
	problem, err := in.Lesson(cmd.Context())
	if err != nil {
		return "", err
	}
	runtime.GC() // so that one method does not pay for the garbage of another
	began := time.Now()
	result, err := method.Run(cmd.Context(), problem, lesson.Options{MemoryLimit: memoryLimit})
	if err != nil {
		return "", err
	}
	figures := fmt.Sprintf("%d\t%d\t%d\t%s\t%s", in.Problem.AnswerOf(result),
		result.Visits, result.PeakQueue, bytesText(result.Memory), durationText(time.Since(began)))
	if f.steps { // in a second run, because recording would spoil the figures
		err = printSteps(cmd, in, problem, method, memoryLimit)
	}
	return figures, err
}

// engineFigures has no visits and no queue: the engines move many cells at a time.
func engineFigures(ctx context.Context, in *judge.Input, memoryLimit int64) (string, error) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	began := time.Now()
	answer, err := in.Answer(ctx, memoryLimit)
	took := time.Since(began)
	runtime.ReadMemStats(&after)
	return fmt.Sprintf("%d\t-\t-\t%s\t%s", answer, bytesText(int64(after.TotalAlloc-before.TotalAlloc)), durationText(took)), err
}

func bytesText(n int64) string {
	return units.CustomSize("%.4g %s", float64(n), 1024, []string{"B", "KiB", "MiB", "GiB", "TiB"})
}

// durationText uses one unit, so that a column is easy to compare.
func durationText(d time.Duration) string {
	return strconv.FormatFloat(d.Seconds()*1000, 'f', 3, 64) + " ms"
}
