// Package cli is the sapper command. The subcommands that solve maps are here, a file each, and
// those that teach the judges' problems are in package learn.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/cli/learn"
	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

// The exit statuses.
const (
	exitOK          = 0
	exitNegative    = 1
	exitError       = 2
	exitInterrupted = 130 // as a shell reports Ctrl-C
)

// cleanupTime is how long an interrupted command has to tidy up. One that is
// waiting for input never sees its context end.
const cleanupTime = 500 * time.Millisecond

// Main runs the command in this process, and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	status := make(chan int, 1)
	go func() { status <- run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr) }()
	select {
	case s := <-status:
		return s
	case <-ctx.Done():
	}
	select {
	case s := <-status:
		return s
	case <-time.After(cleanupTime):
		return exitInterrupted
	}
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := &console.CheckedWriter{Writer: stdout}
	root := newRootCommand()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetIn(stdin)
	root.SetOut(out)
	root.SetErr(stderr)
	addBuiltins(root)

	err := root.ExecuteContext(ctx)
	if out.Err != nil {
		err = fmt.Errorf("the output is incomplete: %w", out.Err)
	}
	switch {
	case err == nil:
		return exitOK
	case ctx.Err() != nil:
		return exitInterrupted
	case errors.Is(err, console.ErrNegative):
		return exitNegative
	}
	_, _ = fmt.Fprintf(stderr, "sapper: %s\n", console.Printable(mapio.Reword(err, mapflags.Wording).Error()))
	return exitError
}

// Help lists the commands as they are added, with solve first.
func init() { cobra.EnableCommandSorting = false }

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "sapper",
		Short: "Exact routes on grids where walls have a price",
		Long: `Sapper finds exact routes on grids where walls have a price.

A point is x,y, counted from 0 at the top left, or x,y,z on a map with floors.
The exit status is 0 when a route was found, 1 when there is none, and 2 for bad
input or usage.`,
		Example: `  sapper solve map.txt --breaks 2
  sapper solve map.txt --tradeoffs -o curve.png
  sapper judge 2206 < input.txt`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("sapper {{.Version}}\n")
	root.SetFlagErrorFunc(console.UsageError)
	addGroup(root, "Solving maps",
		newSolveCommand(), newBatchCommand(), newFieldCommand(), newMatrixCommand(), newReachCommand(), newSightCommand(), newPlayCommand())
	addGroup(root, "Learning the online judges' problems", learn.Commands()...)
	return root
}
