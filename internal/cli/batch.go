package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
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

QUERIES is a Moving AI .scen file, or lines of "x1 y1 x2 y2". Either file may be
- for standard input. The rules come from the flags alone. The exit status is 0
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
	queries, err := readList(cmd, p, queryPath, p.readQueries)
	if err != nil {
		return err
	}
	if p.noteQueries(cmd, queries); f.index {
		if err := p.buildIndex(cmd, f.threads()); err != nil {
			return err
		}
	}

	out := newProgressWriter(cmd, len(queries))
	err = f.answerAll(cmd.Context(), p, queries, out)
	return cmp.Or(err, out.close())
}

// buildIndex gives it up to half of the memory, and leaves the searches the rest.
func (p *problem) buildIndex(cmd *cobra.Command, threads int) (err error) {
	if p.priced() {
		return errors.New("--index needs rules with nothing to spend: leave out --index, or else the prices, --cheapest and --tradeoffs")
	}
	bar := newShareBar(cmd, "building the index")
	defer bar.close()
	options := sapper.IndexOptions{Workers: threads, Progress: bar.show}
	if p.memory/2 < sapper.DefaultIndexLimit(p.doc.Map) {
		options.MemoryLimit = max(p.memory/2, 1)
	}
	if p.index, err = sapper.NewIndex(cmd.Context(), p.doc.Map, p.rules, options); errors.Is(err, sapper.ErrMemoryLimit) {
		return fmt.Errorf("%w, and gets half of the memory\nRaise --memory from %s, or leave out --index", err, memoryFlag(p.memory))
	}
	p.memory -= p.index.Bytes()
	return err
}

// readQueries checks every query first, so that a bad line costs no wait.
func (p *problem) readQueries(in io.Reader, world *mapio.World) ([]mapio.Query, error) {
	queries, err := mapio.ReadQueries(in, world)
	if err != nil {
		return nil, err
	}
	size := p.doc.Map.Bounds().Max
	for _, q := range queries {
		if q.MapSize != (image.Point{}) && q.MapSize != size {
			return nil, fmt.Errorf("line %d: the query is for a map of %d×%d, not this one of %d×%d", q.Line, q.MapSize.X, q.MapSize.Y, size.X, size.Y)
		}
		if err := cmp.Or(checkOnMap(p.doc.Map, "the start", q.From), checkOnMap(p.doc.Map, "the goal", q.To)); err != nil {
			return nil, fmt.Errorf("line %d: %w", q.Line, err)
		}
	}
	return queries, nil
}

func (p *problem) noteQueries(cmd *cobra.Command, queries []mapio.Query) {
	if len(queries) == 0 {
		return
	}
	if queries[0].MapSize != (image.Point{}) && p.rules.Moves == sapper.Four {
		notef(cmd, "moving in four directions; the lengths in a .scen are for --moves 8")
	}
	for _, q := range queries {
		if !p.doc.ZeroOne || p.kindAt(q.From) != sapper.Wall || p.kindAt(q.To) != sapper.Wall {
			return
		}
	}
	notef(cmd, invertedNote)
}

// answerAll shares the memory among the threads. If a share is too small for
// a query, it goes on with fewer threads, so --jobs never changes the answers.
func (f *batchFlags) answerAll(ctx context.Context, p *problem, queries []mapio.Query, out *progressWriter) error {
	format := answerFormat{places: p.places, curve: p.tradeoffs, steps: f.routes || f.corners, corners: f.corners}
	job := orderedJob{end: len(queries), threads: max(1, min(f.threads(), len(queries))), run: 1, deliver: out.write}
	if !format.steps {
		// Runs save on locking; many short ones keep every thread busy to the end.
		job.run = min(max(len(queries)/job.threads/256, 1), 64)
	}
	job.newProducer = func() (producer, error) { return f.newAnswerer(p, job.threads, queries, format) }
	for {
		next, err := job.do(ctx)
		if !errors.Is(err, sapper.ErrMemoryLimit) {
			return err
		}
		if job.threads == 1 {
			return fmt.Errorf("the query on line %d: %w", queries[next].Line, p.advised(err))
		}
		job.first, job.threads = next, job.threads/2
		debug.FreeOSMemory()
	}
}

func (f *batchFlags) newAnswerer(p *problem, threads int, queries []mapio.Query, format answerFormat) (producer, error) {
	finder, err := p.newFinder(threads)
	buffer := new(sapper.Buffer)
	return func(ctx context.Context, text []byte, i int) ([]byte, error) {
		q := sapper.Query{From: queries[i].From, To: queries[i].To, TotalsOnly: !format.steps && !p.smooth, Buffer: buffer}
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
