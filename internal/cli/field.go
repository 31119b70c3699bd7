package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/render"
)

type fieldFlags struct {
	problemFlags
	output outputFlag
}

func newFieldCommand() *cobra.Command {
	var f fieldFlags
	cmd := &cobra.Command{
		Use:   "field MAP",
		Short: "Answer for every cell at once, as a heat map",
		Long: `Find the routes from every cell to the nearest goal, in one search. With --from
alone, find the routes from the nearest start to every cell instead.

The heat map shows length or, with --cheapest, the amount spent. Given both
--from and --to, it also shows the route from each start.`,
		Example: `  sapper field castle.txt --breaks 1
  sapper field castle.txt --from 1,11 --max-length 12
  sapper field castle.txt --to 19,11 --cheapest -o spent.png
  sapper field castle.txt --to 19,11 --json
  sapper field heights.asc --from 0,0 -o lengths.npy`,
		Args: needArguments("MAP"),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.registerPoints(cmd)
	cmd.Flags().Lookup("from").Usage = "the start of every route, as `X,Y`; repeat it for the nearest of several"
	f.rules.RegisterQuestion(cmd.Flags(), ruleflags.Cheapest, "find the routes that spend least, not the shortest")
	f.output.registerWithArrays(cmd)
	f.register(cmd)
	return cmd
}

func (f *fieldFlags) run(cmd *cobra.Command, path string) error {
	p, err := f.load(cmd, path)
	if err != nil {
		return err
	}
	f.output.budget = p.Budget
	if err := f.output.check(cmd, p.doc); err != nil {
		return err
	}
	picture, err := f.fill(cmd, p)
	if err != nil {
		return advised(err)
	}
	if err := f.output.save(cmd.Context(), picture); err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if f.json {
		return p.writeFieldJSON(cmd.Context(), out, picture.Field, f.threads())
	}
	return picture.Text(out, console.ScreenOf(out))
}

// fill makes the field, and returns it within its picture.
func (f *fieldFlags) fill(cmd *cobra.Command, p *problem) (render.Picture, error) {
	picture := p.picture(nil, nil)
	picture.HeatOfSpent = p.Question == ruleflags.Cheapest
	finder, err := p.newFinder(1)
	if err != nil {
		return picture, err
	}
	if picture.Starts, err = p.points("--from", f.from); err != nil {
		return picture, err
	}
	if len(f.to) > 0 || picture.Starts == nil {
		if picture.Goals, err = f.goals(p); err != nil {
			return picture, err
		}
	}
	if err := p.settleEnds(cmd, picture.Starts, picture.Goals); err != nil {
		return picture, err
	}
	p.noteOpenMargin(cmd)

	measure := "Length"
	if p.Question == ruleflags.Cheapest {
		measure = "Least spent"
	}
	options := sapper.FieldOptions{
		Cheapest: p.Question == ruleflags.Cheapest, MaxLength: p.MaxLength, FullBudgetOnly: true,
		GoalRadius: p.Within, InSight: p.InSight, Avoid: p.avoid, Facing: p.Facing, SkipNoData: true, Workers: f.threads(),
	}
	search, ends, role := finder.FieldTo, picture.Goals, " to the %sgoal"
	if picture.Goals == nil {
		if p.Within > 0 {
			return picture, errors.New("--within needs a goal, and a field with --from alone has none")
		}
		search, ends, role = finder.FieldFromAny, picture.Starts, " from the %sstart"
	}
	picture.Title = measure + fmt.Sprintf(role, nearest(ends))
	picture.Field, err = whileShowing(cmd, "searching", func() (*sapper.Field, error) { return search(cmd.Context(), ends, p.Budget, options) })
	if err != nil || picture.Goals == nil {
		return picture, err
	}
	for _, start := range picture.Starts {
		switch route, err := picture.Field.Route(start, p.Budget, nil); {
		case errors.Is(err, sapper.ErrNoRoute):
			console.Notef(cmd, "there is no route from %s", p.placeText(start))
		case err != nil:
			return picture, err
		default:
			picture.Routes = append(picture.Routes, route)
		}
	}
	return picture, nil
}

func nearest(ends []image.Point) string {
	if len(ends) > 1 {
		return "nearest "
	}
	return ""
}

// writeFieldJSON streams the matrices row by row. With floors, each is a list of those.
func (p *problem) writeFieldJSON(ctx context.Context, w io.Writer, field *sapper.Field, threads int) error {
	matrices := p.totalsInJSON()
	size, rows := p.doc.Map.Bounds().Max, p.shape.Rows()
	opening, closing, depth := "[", "]", ""
	if p.hasFloors() {
		opening, closing, depth = "[[", "]]", fmt.Sprintf(`,"depth":%d`, p.shape.Depth())
	}
	appendRow := func(_ context.Context, b []byte, i int) ([]byte, error) {
		matrix, y := matrices[i/size.Y], i%size.Y
		switch {
		case y == 0:
			b = fmt.Appendf(b, `,"%s":%s`, matrix.key, opening)
		case y%rows == 0:
			b = append(b, "],["...)
		default:
			b = append(b, ',')
		}
		b, err := p.appendFieldRow(b, field, y, matrix)
		if y == size.Y-1 {
			b = append(b, closing...)
		}
		return b, err
	}

	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriterSize(w, 64<<10)
	_, _ = fmt.Fprintf(out, `{"width":%d,"height":%d%s`, size.X, rows, depth)
	const cellsAtOnce = 16 << 10
	_, err := orderedJob{
		end:         len(matrices) * size.Y,
		threads:     threads,
		run:         max(1, cellsAtOnce/size.X),
		newProducer: func() (producer, error) { return appendRow, nil },
		deliver: func(text []byte, _ int) error {
			_, err := out.Write(text)
			return err
		},
	}.do(ctx)
	if err != nil {
		return err
	}
	_, _ = out.WriteString("}\n")
	return out.Flush()
}

func (p *problem) appendFieldRow(b []byte, field *sapper.Field, y int, matrix total) ([]byte, error) {
	b = append(b, '[')
	for x := range p.doc.Map.Bounds().Dx() {
		switch totals, err := field.Totals(image.Pt(x, y), p.Budget); {
		case err == nil:
			b = append(matrix.appendValue(b, totals), ',')
		case errors.Is(err, sapper.ErrNoRoute):
			b = append(b, "null,"...)
		default:
			return nil, err
		}
	}
	b[len(b)-1] = ']'
	return b, nil
}
