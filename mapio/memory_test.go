package mapio_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/sapper/sapper/mapio"
)

func TestATallMapTakesLittleForEachRow(t *testing.T) {
	const rows = 1 << 16
	for row, most := range map[string]uint64{".\n": 24, "  0\r\n": 28, "\".\"\n": 28, "0,\n": 24, "#\n \n": 36} {
		path := writeFiles(t, "tall.txt", strings.Repeat(row, rows))
		height := 0
		if got := allocated(func() { height = must(mapio.ReadFile(path, none)).Map.Bounds().Dy() }); got > most*uint64(height) || height < rows {
			t.Errorf("%d rows of %q took %d bytes", height, row, got)
		}
	}
}

func TestWhatCannotFitIsRefusedBeforeItIsTaken(t *testing.T) {
	const limit, side = 4 << 20, 1000
	for name, c := range map[string]struct {
		input string
		opts  opts
	}{
		"lines":      {strings.Repeat(".\n", side*side), none},
		"rows":       {"[" + strings.Repeat("[0],", side*side/4) + "[0]]", none},
		"empty rows": {"# #" + strings.Repeat("\n", side*side) + " #", none},
		"cost layer": {strings.Repeat(strings.Repeat("2", side)+"\n", side), weighted},
		"array":      {npyOf("|u1", "(1000, 1000)", bytes.Repeat([]byte{2}, side*side)), weighted},
		"picture":    {rawPNG(side, side, 16, 6, "", make([]byte, side*(8*side+1))), none},
		"map":        {`<map width="30000" height="30000"><layer name="walls"/></map>`, none},
		"objects":    {tmx(wallObjects(strings.Repeat("<object/>", side*side/10))), none},
	} {
		t.Run(name, func(t *testing.T) {
			path := writeFiles(t, "map", c.input)
			var err error
			c.opts.MemoryLimit = limit
			if got := allocated(func() { _, err = mapio.ReadFile(path, c.opts) }); got > 3*limit { // with the garbage
				t.Errorf("the refusal took %d bytes", got)
			}
			checkError(t, err, "too large for the 4 MiB")
		})
	}
}

func TestAnEndlessStreamIsRefused(t *testing.T) {
	_, err := mapio.Read(endless("....\n"), opts{MemoryLimit: 8 << 20})
	checkError(t, err, "too large for the 8 MiB")
	_, err = mapio.Read(endless("....\n"), opts{MaxCells: 100})
	checkError(t, err, "past the limit")
}
