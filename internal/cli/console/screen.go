package console

import (
	"io"
	"os"

	"golang.org/x/term"

	"github.com/sapper/sapper/render"
)

// ScreenOf returns the room for a drawing on a stream, and whether it takes colour.
func ScreenOf(out io.Writer) render.Screen {
	const (
		leastRows   = 32 // a little scrolling is better than scaling a small map
		summaryRows = 7  // the legend, the totals and the prompt
	)
	screen := render.Screen{Columns: 100, Rows: 40}
	terminal := TerminalOf(out)
	if terminal == nil {
		return screen
	}
	if columns, rows, err := term.GetSize(int(terminal.Fd())); err == nil && columns > 0 {
		screen = render.Screen{Columns: columns, Rows: max(rows-summaryRows, leastRows)}
	}
	screen.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColour(terminal)
	return screen
}
