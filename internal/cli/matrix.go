package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/mapio"
)

type matrixFlags struct{ problemFlags }

func newMatrixCommand() *cobra.Command {
	var f matrixFlags
	cmd := &cobra.Command{
		Use:   "matrix MAP POINTS",
		Short: "Give the totals between all pairs of some points, as CSV",
		Long: `Give the length and the amount spent from each point to each other, with one
search for each point, on all cores.

POINTS has lines of "x y", or "x y z" with floors. Either file may be - for
standard input. The output is CSV with a line for each pair, in which the totals
are empty if there is no route. The exit status is 0 even then.`,
		Example: `  sapper matrix castle.txt posts.txt --breaks 1 > lengths.csv
  sapper matrix heights.csv towns.csv --weighted --moves 8 --json`,
		Args: needArguments("MAP", "POINTS"),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0], args[1]) },
	}
	f.rules.RegisterQuestion(cmd.Flags(), ruleflags.Cheapest, "find the routes that spend least, not the shortest")
	f.register(cmd)
	hideFlags(cmd, "within", "in-sight")
	return cmd
}

func (f *matrixFlags) run(cmd *cobra.Command, mapPath, pointsPath string) error {
	p, err := f.loadWithList(cmd, mapPath, pointsPath, "points")
	if err != nil {
		return err
	}
	if p.Within > 0 {
		return errors.New("--within does not go with matrix, in which one search serves all the goals; batch takes it")
	}
	var points []image.Point
	if err := f.readList(cmd, p, pointsPath, func(in io.Reader, world *mapio.World) (err error) {
		points, err = p.readPoints(in, world)
		return err
	}); err != nil {
		return err
	}
	p.noteInverted(cmd, points)
	if err := (&snapper{problem: p, cmd: cmd}).snapAll("point", points); err != nil {
		return err
	}
	p.noteObstructed(cmd, "point", points)
	finder, err := p.newFinder(1)
	if err != nil {
		return err
	}
	bar := newShareBar(cmd, "searching")
	matrix, err := finder.Matrix(cmd.Context(), points, points, p.Budget, sapper.MatrixOptions{
		Cheapest: p.Question == ruleflags.Cheapest, MaxLength: p.MaxLength, Avoid: p.avoid, Facing: p.Facing,
		Workers: f.threads(), Progress: bar.show,
	})
	if bar.close(); err != nil {
		return advised(err)
	}
	out := bufio.NewWriter(cmd.OutOrStdout()) // which keeps its first error for Flush
	if f.json {
		p.writeMatrixJSON(out, points, matrix)
	} else {
		p.writeMatrixCSV(out, points, matrix)
	}
	return out.Flush()
}

func (p *problem) readPoints(in io.Reader, world *mapio.World) ([]image.Point, error) {
	var points pagedList[image.Point]
	for point, err := range mapio.ScanPointsOn(in, p.doc.Map, world) {
		if err != nil {
			return nil, err
		}
		if err := cmp.Or(p.checkOnMap("the point", point.At), points.add(point.At)); err != nil {
			return nil, fmt.Errorf("line %d: %w", point.Line, err)
		}
	}
	if points.length == 0 {
		return nil, errors.New("there are no points")
	}
	return slices.Concat(points.pages...), nil
}

func (pl places) writeMatrixCSV(out *bufio.Writer, points []image.Point, m sapper.Matrix) {
	header, noTotals := "from_x,from_y,to_x,to_y,length,spent", ",,"
	if pl.hasFloors() {
		header = "from_x,from_y,from_z,to_x,to_y,to_z,length,spent"
	}
	if pl.world != nil {
		header, noTotals = header+",length_m", ",,,"
	}
	_, _ = out.WriteString(header + "\n")
	for i, from := range points {
		for j, to := range points {
			b := pl.appendPlace(append(pl.appendPlace(out.AvailableBuffer(), from), ','), to)
			length := m.Length[i][j]
			if math.IsInf(length, 1) {
				_, _ = out.Write(append(append(b, noTotals...), '\n'))
				continue
			}
			if b = strconv.AppendInt(append(appendNumber(append(b, ','), length), ','), m.Spent[i][j], 10); pl.world != nil {
				b = appendMetres(append(b, ','), length*pl.metresPerLength)
			}
			_, _ = out.Write(append(b, '\n'))
		}
	}
}

func (pl places) writeMatrixJSON(out *bufio.Writer, points []image.Point, m sapper.Matrix) {
	b := []byte(`{"points":[`)
	for _, at := range points {
		b = append(pl.appendPlaceJSON(append(b, '{'), at), "},"...)
	}
	b[len(b)-1] = ']'
	for _, total := range pl.totalsInJSON() {
		b = fmt.Appendf(b, `,"%s":[`, total.key)
		for i := range points {
			_, _ = out.Write(b)
			b = append(b[:0], '[')
			for j, length := range m.Length[i] {
				if math.IsInf(length, 1) {
					b = append(b, "null,"...)
				} else {
					b = append(total.appendValue(b, sapper.Route{Length: length, Spent: m.Spent[i][j]}), ',')
				}
			}
			b = append(b[:len(b)-1], "],"...)
		}
		b[len(b)-1] = ']'
	}
	_, _ = out.Write(append(b, "}\n"...))
}
