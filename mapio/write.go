package mapio

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio/internal/draft"
)

// spareChars stand for the cells that the default legend has no character for.
const spareChars = "abcdefhijklmnopqrtuvwyzCDHIJKLMNOPQRTUVWYZ"

// WriteText writes the document's map as text, with '.' for floor, '#' for wall,
// '@' for bedrock, 'S' and 'G' for marks on plain floor, and letters for
// costs and strengths. It returns the options that read the text back, with its floors and joined edges. A map with more
// costs and strengths than there are letters is an error, and nothing is written. So is one
// with links, fences, heights, oblong cells, or a cost that no terrain can have.
func WriteText(w io.Writer, doc *Document) (Options, error) {
	if doc == nil || doc.Map.Bounds().Empty() {
		return Options{}, errors.New("there is no map to write")
	}
	if len(doc.Map.SingleLinks())+len(doc.Map.Portals())+len(doc.Map.Fences()) > 0 {
		return Options{}, errors.New("text cannot show links or fences")
	}
	if doc.Map.HasHeights() || doc.CellWidth != doc.CellHeight {
		return Options{}, errors.New("text cannot show heights or oblong cells")
	}
	chars, opts, err := chooseChars(doc)
	if err != nil {
		return Options{}, err
	}
	shape := doc.Map.Shape()
	opts.Wrap = shape.Wrap
	if shape.Depth > 1 {
		opts.Depth = shape.Depth
	}
	marks := map[int][]image.Point{} // by row
	letters := map[image.Point]byte{}
	for i, points := range [][]image.Point{doc.Goals, doc.Starts} {
		for _, p := range points {
			if chars[doc.groundAt(p)] == '.' {
				marks[p.Y], letters[p] = append(marks[p.Y], p), "GS"[i]
			}
		}
	}
	size := doc.Map.Bounds().Max
	out, row := bufio.NewWriter(w), make([]byte, size.X+1)
	row[size.X] = '\n'
	for y := range size.Y {
		for x := range size.X {
			row[x] = chars[doc.groundAt(image.Pt(x, y))]
		}
		for _, p := range marks[y] {
			row[p.X] = letters[p]
		}
		if _, err := out.Write(row); err != nil {
			return Options{}, err
		}
	}
	return opts, out.Flush()
}

// A ground is all that text shows of a cell.
type ground struct {
	kind     sapper.Kind
	cost     float64
	strength int64
}

func (d *Document) groundAt(p image.Point) ground {
	cell := d.Map.At(p)
	var t sapper.Terrain
	if int64(cell.Terrain) < int64(len(d.Terrain)) {
		t = d.Terrain[cell.Terrain]
	}
	g := ground{cell.Kind, cmp.Or(t.Cost, 1) * cmp.Or(d.Costs, d.Map.Costs()).At(p), 1}
	switch {
	case cell.Kind == sapper.Bedrock || t.Blocked || math.IsNaN(g.cost) || math.IsInf(g.cost, 1):
		return ground{sapper.Bedrock, 1, 1}
	case cell.Kind == sapper.Wall:
		g.strength = max(t.Strength, 1)
	}
	return g
}

// chooseChars gives a character to each ground that occurs in the map.
func chooseChars(doc *Document) (map[ground]byte, Options, error) {
	var opts Options
	chars, spare := map[ground]byte{{sapper.Floor, 1, 1}: '.', {sapper.Wall, 1, 1}: '#'}, spareChars
	size := doc.Map.Bounds().Max
	for i := range size.X * size.Y {
		switch g := doc.groundAt(image.Pt(i%size.X, i/size.X)); {
		case chars[g] != 0:
		case g.kind == sapper.Bedrock:
			chars[g], opts.Bedrock = '@', "@"
		case spare == "":
			return nil, opts, fmt.Errorf("the map has more than the %d kinds of terrain that text can show", len(spareChars))
		default:
			if err := draft.CheckTerrainCost(g.cost); err != nil {
				return nil, opts, fmt.Errorf("text cannot show the map: %w", err)
			}
			chars[g], spare = spare[0], spare[1:]
			if g.cost != 1 {
				opts.Cost = with(opts.Cost, rune(chars[g]), g.cost)
			}
			if g.kind == sapper.Wall {
				opts.Strength = with(opts.Strength, rune(chars[g]), g.strength)
			}
		}
	}
	return chars, opts, nil
}

func with[V any](m map[rune]V, c rune, value V) map[rune]V {
	if m == nil {
		m = map[rune]V{}
	}
	m[c] = value
	return m
}
