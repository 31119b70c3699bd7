package api

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
)

// The characters that mean nothing in a text map until a flag names them. Past the
// letters, there is one for any tile of a palette in this plane of Unicode.
const (
	spareLetters = "abcdefhijklmnopqrtuvwyzCDHIJKLMNOPQRTUVWYZ"
	sparePlane   = 0x20000
)

// arrows stand in the order of [geom.CompassPoints].
var arrows = []rune("↑↗→↘↓↙←↖")

// A legend gives each tile its text, and collects the flags that read it back.
type legend struct {
	texts    map[Tile]string
	flags    []string
	spent    int  // spare characters
	weighted bool // floor is written as its cost
}

// drawing returns the rows of the map with its ends, and the flags that read them. They have a
// character a cell or, if letters cannot stand for all the costs, commas between costs.
func (w *world) drawing() (rows string, flags []string) {
	l, texts := w.legend(false)
	if l.spent > len(spareLetters) || w.m.HasCosts() {
		l, texts = w.legend(true)
	}
	slices.Sort(l.flags)
	marks := map[int]string{}
	for _, end := range []struct {
		Point
		mark, flag string
	}{{w.From, "S", "--from"}, {w.To, "G", "--to"}} {
		// A mark can stand only on plain floor, and only one on a cell.
		if cell := w.index(image.Point(end.Point)); w.inEffect(w.Palette[w.tileAt(cell)]) == plainFloor && marks[cell] == "" {
			marks[cell] = end.mark
		} else {
			l.flags = append(l.flags, fmt.Sprintf("%s %d,%d", end.flag, end.X, end.Y))
		}
	}
	var text strings.Builder
	for cell := range w.Width * w.Height {
		text.WriteString(cmp.Or(marks[cell], texts[w.tileAt(cell)]))
		isLast := cell%w.Width == w.Width-1
		if l.weighted && (!isLast || w.Width == 1) { // With no comma at all, each digit would be a cell.
			text.WriteByte(',')
		}
		if isLast {
			text.WriteByte('\n')
		}
	}
	return text.String(), l.flags
}

var plainFloor = Tile{Kind: kinds[sapper.Floor], Cost: 1, Strength: 1}

// legend also returns the text of each tile of the palette that is in use.
func (w *world) legend(weighted bool) (*legend, []string) {
	l := &legend{texts: map[Tile]string{}, weighted: weighted}
	if weighted {
		l.flags = []string{"--weighted"}
	}
	texts := make([]string, len(w.Palette))
	for cell := range w.Width * w.Height {
		if i := w.tileAt(cell); texts[i] == "" {
			tile := w.inEffect(w.Palette[i])
			if l.texts[tile] == "" {
				l.texts[tile] = l.define(tile)
			}
			texts[i] = l.texts[tile]
		}
	}
	return l, texts
}

// inEffect returns a tile without what makes no difference to a route.
func (w *world) inEffect(t Tile) Tile {
	if _, ok := w.layout().Facing(t.OneWay); !ok {
		t.OneWay = ""
	}
	if t.Kind != kinds[sapper.Wall] {
		t.Strength = 1
	}
	if t.Kind == kinds[sapper.Bedrock] {
		t.Cost = 1
	}
	return t
}

func (l *legend) define(t Tile) string {
	isWall := t.Kind == kinds[sapper.Wall]
	var c rune
	switch {
	case t.Kind == kinds[sapper.Bedrock]:
		l.flags = append(l.flags, "--bedrock @")
		return "@"
	case isWall && t.Cost == 1 && t.Strength == 1:
		return "#"
	case l.weighted && !isWall && !t.isOneWay():
		if t.Cost == 0 { // which would otherwise be a wall
			l.flags = append(l.flags, "--nodata=nan")
		}
		return decimal(t.Cost)
	case t == plainFloor:
		return "."
	case t.isOneWay() && t.Cost == 1:
		c = arrows[slices.Index(geom.CompassPoints, t.OneWay)]
	case l.spent < len(spareLetters):
		c, l.spent = rune(spareLetters[l.spent]), l.spent+1
	default:
		c, l.spent = rune(sparePlane+l.spent-len(spareLetters)), l.spent+1
	}
	if t.Cost != 1 {
		l.flags = append(l.flags, fmt.Sprintf("--cost %c=%g", c, t.Cost))
	}
	if isWall {
		l.flags = append(l.flags, fmt.Sprintf("--strength %c=%d", c, t.Strength))
	}
	if t.isOneWay() {
		l.flags = append(l.flags, fmt.Sprintf("--one-way %c=%s", c, t.OneWay))
	}
	return string(c)
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
