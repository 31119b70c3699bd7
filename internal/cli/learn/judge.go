package learn

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/cli/memory"
	"github.com/sapper/sapper/internal/flagvalue"
	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/textbook/lesson"
)

// engineMethod names Sapper's own engine among the textbook methods.
const engineMethod = "sapper"

func newJudgeCommand() *cobra.Command {
	var method lesson.Method
	var room memory.Flag
	cmd := judgeProblemCommand(&cobra.Command{
		Use:   "judge PROBLEM",
		Short: "Answer an online judge's input",
		Long: `Judge reads one input of an online judge problem from standard input, and prints
exactly what the judge expects. The input may be larger than the judge allows.`,
		Example: `  sapper judge 2206 < input.txt
  sapper judge 1261 --method deque < input.txt`,
	}, func(cmd *cobra.Command, p *judge.Problem) error {
		if method != engineMethod {
			if err := checkMethod(p, method); err != nil {
				return err
			}
		}
		in, err := readJudgeInput(cmd, p)
		if err != nil {
			return err
		}
		limit := room.Limit()
		answer, err := answerBy(cmd.Context(), method, in, limit)
		if errors.Is(err, sapper.ErrMemoryLimit) {
			return fmt.Errorf("%w\nRaise --memory from %s, or choose another --method", sapper.ErrMemoryLimit, memory.Flag(limit))
		}
		if err == nil {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), answer)
		}
		return err
	})
	cmd.Flags().Var(flagvalue.OneOf(&method, append([]lesson.Method{engineMethod}, lesson.Methods()...)...),
		"method", "answer with a textbook `METHOD`: "+flagvalue.Join(lesson.Methods(), ", "))
	room.Register(cmd)
	return cmd
}

func answerBy(ctx context.Context, method lesson.Method, in *judge.Input, memoryLimit int64) (int64, error) {
	if method == engineMethod {
		return in.Answer(ctx, memoryLimit)
	}
	problem, err := in.Lesson(ctx)
	if err != nil {
		return 0, err
	}
	result, err := method.Run(ctx, problem, lesson.Options{MemoryLimit: lessonShare(memoryLimit)})
	return in.Problem.AnswerOf(result), err
}

// lessonShare leaves room for what the textbook methods do not count: the
// spare capacity of their queues, and garbage.
func lessonShare(memoryLimit int64) int64 { return max(memoryLimit/2, 1) }

// judgeProblemCommand completes a command whose one argument is a judge problem.
func judgeProblemCommand(cmd *cobra.Command, run func(*cobra.Command, *judge.Problem) error) *cobra.Command {
	cmd.Long += "\n\nProblems, each with its first line:"
	for _, p := range judge.Problems() {
		cmd.Long += fmt.Sprintf("\n  %-8s%-19s%s", p.Name, strings.Join(p.Header, " "), p.Summary)
	}
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 && cmd.Args != nil {
			return nil, cobra.ShellCompDirectiveDefault
		} else if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return judge.Names(), cobra.ShellCompDirectiveNoFileComp
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return console.UsageError(cmd, fmt.Errorf("PROBLEM is missing: choose from %s", strings.Join(judge.Names(), ", ")))
		}
		if len(args) > 1 && cmd.Args == nil {
			return console.UsageError(cmd, fmt.Errorf("unexpected argument %q: put < before a file to read, or > before one to write", args[1]))
		}
		p, err := judge.Lookup(args[0])
		if err != nil {
			return err
		}
		return run(cmd, p)
	}
	return cmd
}

func checkMethod(p *judge.Problem, method lesson.Method) error {
	if methods := p.ExactMethods(); !slices.Contains(methods, method) {
		return fmt.Errorf("--method %s cannot answer %s: choose from %s", method, p.Name, flagvalue.Join(methods, ", "))
	}
	return nil
}

func readJudgeInput(cmd *cobra.Command, p *judge.Problem) (*judge.Input, error) {
	if console.TerminalOf(cmd.InOrStdin()) != nil {
		console.Notef(cmd, "paste the input, then press Ctrl-D (on Windows, Ctrl-Z and Enter)")
	}
	in, err := p.Read(cmd.InOrStdin())
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	if p.HasGrid() && !in.CornersOpen() {
		console.Notef(cmd, "the start or the goal is a wall, which the judge never gives; in %s a wall is %c", p.Name, p.Wall)
	}
	return in, nil
}
