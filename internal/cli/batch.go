package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/mapio"
)

type batchFlags struct {
	problemFlags
	routes, index bool
}

func newBatchCommand() *cobra.Command {
	var f batchFlags
	cmd := &cobra.Command{
		Use:   "batch MAP QUERIES",
		Short: "Answer many questions about one map, on all cores",
		Long: `Answer many questions about one map, a line for each, in the order asked.

QUERIES is a Moving AI .scen file, or lines of "x1 y1 x2 y2" under an optional
line of column names. With floors, each point has a z too. Either file may be -
for standard input. The rules come from the flags alone. The exit status is 0
when every question was answered, even if some have no route.`,
		Example: `  sapper batch castle.txt queries.txt --breaks 2
  sapper batch arena.map arena.map.scen --moves 8 --index --json
  echo "0 0 19 11" | sapper batch castle.txt - --tradeoffs --json --routes`,
		Args: needArguments("MAP", "QUERIES"),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0], args[1]) },
	}
	f.registerQuestions(cmd)
	cmd.Flags().BoolVar(&f.routes, "routes", false, "give each route's steps as well as its totals")
	cmd.Flags().BoolVar(&f.index, "index", false, "first build an index, which pays for thousands of queries with nothing to spend")
	f.register(cmd)
	return cmd
}

func (f *batchFlags) run(cmd *cobra.Command, mapPath, queryPath string) error {
	p, err := f.loadWithList(cmd, mapPath, queryPath, "queries")
	if err != nil {
		return err
	}
	var queries *queryList
	if err := f.readList(cmd, p, queryPath, func(in io.Reader, world *mapio.World) (err error) {
		queries, err = p.readQueries(cmd, in, world)
		return err
	}); err != nil {
		return err
	}
	if f.index {
		if err := p.buildIndex(cmd, f.threads()); err != nil {
			return err
		}
	}

	out := newProgressWriter(cmd, queries.length)
	err = f.answerAll(cmd.Context(), p, queries, out)
	return cmp.Or(err, out.close())
}

// buildIndex gives it up to half of the memory, and leaves the searches the rest.
func (p *problem) buildIndex(cmd *cobra.Command, threads int) (err error) {
	if p.IsPriced() {
		return errors.New("--index needs rules with nothing to spend: leave out --index, or else the prices, --cheapest and --tradeoffs")
	}
	bar := newShareBar(cmd, "building the index")
	defer bar.close()
	options := sapper.IndexOptions{Workers: threads, Progress: bar.show}
	if p.memory/2 < sapper.DefaultIndexLimit(p.doc.Map) {
		options.MemoryLimit = max(p.memory/2, 1)
	}
	if p.index, err = sapper.NewIndex(cmd.Context(), p.doc.Map, p.Rules, options); errors.Is(err, sapper.ErrMemoryLimit) {
		return fmt.Errorf("%w, of which the index gets half, or leave out --index", err)
	}
	p.memory -= p.index.Bytes()
	return err
}

// answerAll shares the memory among the threads. If a share is too small for
// a query, it goes on with fewer threads, so --jobs never changes the answers.
func (f *batchFlags) answerAll(ctx context.Context, p *problem, queries *queryList, out *progressWriter) error {
	format := answerFormat{places: p.places, curve: p.Question == ruleflags.Tradeoffs, steps: f.routes || f.corners, corners: f.corners}
	job := orderedJob{end: queries.length, threads: max(1, min(f.threads(), queries.length)), run: 1, deliver: out.write}
	if !format.steps {
		// Runs save on locking; many short ones keep every thread busy to the end.
		job.run = min(max(queries.length/job.threads/256, 1), 64)
	}
	job.newProducer = func() (producer, error) { return f.newAnswerer(p, job.threads, queries, format) }
	for {
		next, err := job.do(ctx)
		if !errors.Is(err, sapper.ErrMemoryLimit) {
			return err
		}
		if job.threads == 1 {
			return fmt.Errorf("the query on line %d: %w", queries.at(next).line, advised(err))
		}
		job.first, job.threads = next, job.threads/2
		debug.FreeOSMemory()
	}
}

func (f *batchFlags) newAnswerer(p *problem, threads int, queries *queryList, format answerFormat) (producer, error) {
	finder, err := p.newFinder(threads)
	buffer := new(sapper.Buffer)
	return func(ctx context.Context, text []byte, i int) ([]byte, error) {
		q := sapper.Query{From: queries.at(i).from(), To: queries.at(i).to(), TotalsOnly: !format.steps && !p.smooth, Buffer: buffer}
		result, err := p.ask(ctx, finder, q)
		switch {
		case err != nil:
			return nil, err
		case f.json:
			return format.appendJSON(text, result), nil
		}
		return format.appendLine(text, q.From, q.To, result), nil
	}, err
}
