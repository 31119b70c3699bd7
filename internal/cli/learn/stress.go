package learn

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/flagvalue"
	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/stress"
)

type stressFlags struct {
	seed          int64
	time, timeout time.Duration
	large         bool
}

func newStressCommand() *cobra.Command {
	var flags stressFlags
	cmd := judgeProblemCommand(&cobra.Command{
		Use:   "stress PROBLEM [flags] -- COMMAND...",
		Short: "Find a small input that your solution gets wrong",
		Long: `Stress runs your solution, without a shell, on generated inputs, small ones first.
It shrinks the first wrong answer, crash, hang or endless output, prints that
input alone on standard output, and exits with status 1. The answers, the right
route and the likely mistake go to standard error. With no failure it exits 0.
The known traps and the inputs at the limits are tried even after --time.`,
		Example: `  sapper stress 2206 -- python3 solution.py
  sapper stress 1261 --time 1m -- ./a.out > counterexample.txt`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && (cmd.ArgsLenAtDash() != 1 || len(args) == 1) {
				return console.UsageError(cmd, errors.New("give the problem, then --, then the command that runs your solution"))
			}
			return nil
		},
	}, flags.run)
	cmd.Flags().Var(flagvalue.Whole(&flags.seed, 0), "seed", "choose the inputs by this `NUMBER`")
	cmd.Flags().DurationVar(&flags.time, "time", 10*time.Second, "stop trying random inputs after this `DURATION`")
	cmd.Flags().DurationVar(&flags.timeout, "timeout", 5*time.Second, "one run that takes this `DURATION` is a hang")
	cmd.Flags().BoolVar(&flags.large, "large", false, "also try inputs of more than 10000 cells, up to the judge's largest")
	return cmd
}

func (f *stressFlags) run(cmd *cobra.Command, p *judge.Problem) error {
	if f.time <= 0 || f.timeout <= 0 {
		return errors.New("--time and --timeout must be more than 0")
	}
	command := cmd.Flags().Args()[1:]
	test := stress.Test{
		Problem: p, Solution: stress.Command(command[0], command[1:]...),
		Seed: uint64(f.seed), Time: f.time, Timeout: f.timeout, Large: f.large,
		OnFailure: func(run int) { console.Notef(cmd, "input %d failed; looking into it", run) },
	}
	finding, runs, err := test.Run(cmd.Context())
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, exec.ErrDot) {
		return fmt.Errorf("%w\nThere is no shell: leave the command unquoted, and put ./ before a program in this folder", err)
	}
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOEXEC) {
		return fmt.Errorf("%w\nName a script's interpreter first, as in: -- python3 solution.py", err)
	}
	if err != nil {
		return err
	}
	if finding == nil {
		cmd.PrintErrf("No failure in %s. To look further, raise --time or change --seed.\n", console.Counted(int64(runs), "input"))
		if test.SkipsLargest() {
			cmd.PrintErrf("The judge's largest inputs, of %[1]d×%[1]d cells, were not tried. Add --large to check your speed on them.\n", p.Sides.Max)
		}
		return nil
	}
	if _, err := io.WriteString(cmd.OutOrStdout(), finding.Input.String()); err != nil {
		return err
	}
	return cmp.Or(f.report(cmd, finding), console.ErrNegative)
}
