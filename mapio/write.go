package mapio

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/sapper/sapper"
)

// spareChars stand for the cells that the default legend has no character for.
const spareChars = "abcdefhijklmnopqrtuvwyzCDHIJKLMNOPQRTUVWYZ"

// WriteText writes the document's map as text, with '.' for floor, '#' for wall,
// '@' for bedrock, 'S' and 'G' for marks on plain floor, and letters for
// terrain. It returns the options that read the text back. A map with more kinds
// of terrain than there are letters is an error, and nothing is written. So is one
// with a cost layer, links or fences.
func WriteText(w io.Writer, doc *Document) (Options, error) {
	if doc == nil || doc.Map.Bounds().Empty() {
		return Options{}, errors.New("there is no map to write")
	}
	if doc.Costs != nil || len(doc.Map.SingleLinks())+len(doc.Map.Portals())+len(doc.Map.Fences()) > 0 {
		return Options{}, errors.New("text cannot show a cost layer, links or fences")
	}
	chars, opts, err := chooseChars(doc)
	if err != nil {
		return Options{}, err
	}
	marks := map[int][]image.Point{} // by row
	letters := map[image.Point]byte{}
	for i, points := range [][]image.Point{doc.Goals, doc.Starts} {
		for _, p := range points {
			if chars[doc.Map.At(p)] == '.' {
				marks[p.Y], letters[p] = append(marks[p.Y], p), "GS"[i]
			}
		}
	}
	size := doc.Map.Bounds().Max
	out, row := bufio.NewWriter(w), make([]byte, size.X+1)
	row[size.X] = '\n'
	for y := range size.Y {
		for x := range size.X {
			row[x] = chars[doc.Map.At(image.Pt(x, y))]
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

// chooseChars gives a character to each cell that occurs in the map.
func chooseChars(doc *Document) (map[sapper.Cell]byte, Options, error) {
	var opts Options
	chars, spare := map[sapper.Cell]byte{}, spareChars
	size := doc.Map.Bounds().Max
	for i := range size.X * size.Y {
		cell := doc.Map.At(image.Pt(i%size.X, i/size.X))
		if chars[cell] != 0 {
			continue
		}
		var t sapper.Terrain
		if int64(cell.Terrain) < int64(len(doc.Terrain)) {
			t = doc.Terrain[cell.Terrain]
		}
		costly := t.Cost != 0 && t.Cost != 1
		switch {
		case cell.Kind == sapper.Bedrock || t.Blocked:
			chars[cell], opts.Bedrock = '@', "@"
		case cell.Kind == sapper.Floor && !costly:
			chars[cell] = '.'
		case !costly && t.Strength <= 1:
			chars[cell] = '#'
		case spare == "":
			return nil, opts, fmt.Errorf("the map has more than the %d kinds of terrain that text can show", len(spareChars))
		default:
			chars[cell], spare = spare[0], spare[1:]
			if costly {
				opts.Cost = with(opts.Cost, rune(chars[cell]), t.Cost)
			}
			if cell.Kind == sapper.Wall {
				opts.Strength = with(opts.Strength, rune(chars[cell]), max(t.Strength, 1))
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
