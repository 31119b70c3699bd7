package mapio_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

// draw shows a map as rows parted by '/': floor '.', wall '#', bedrock '@', and marks. Any thin walls follow.
func draw(doc *mapio.Document) string {
	size := doc.Map.Bounds().Max
	rows := make([]string, size.Y)
	marks := map[image.Point]byte{}
	for _, p := range doc.Starts {
		marks[p] = 'S'
	}
	for _, p := range doc.Goals {
		marks[p] = 'G'
	}
	for y := range rows {
		row := make([]byte, size.X)
		for x := range row {
			if row[x] = marks[image.Pt(x, y)]; row[x] == 0 {
				row[x] = ".#@"[doc.Map.At(image.Pt(x, y)).Kind]
			}
		}
		rows[y] = string(row)
	}
	text := strings.Join(rows, "/")
	for _, f := range doc.Map.Fences() {
		if geom.ReadingOrder(f.From, f.To) < 0 || !doc.Map.HasFence(sapper.Fence{From: f.To, To: f.From}) {
			text += fmt.Sprintf(" %d,%d-%d,%d", f.From.X, f.From.Y, f.To.X, f.To.Y)
		}
	}
	return text
}

// terrainAt returns a cell's cost and strength.
func terrainAt(doc *mapio.Document, x, y int) (cost float64, strength int64) {
	cost = doc.Map.Costs().At(image.Pt(x, y))
	if doc.Terrain == nil {
		return cost, 1
	}
	t := doc.Terrain[doc.Map.At(image.Pt(x, y)).Terrain]
	return cost * t.Cost, t.Strength
}

// endless is a stream that repeats some text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e))), nil
}

// countKinds returns the numbers of floor, wall and bedrock cells.
func countKinds(doc *mapio.Document) (counts [3]int) {
	size := doc.Map.Bounds().Max
	for y := range size.Y {
		for x := range size.X {
			counts[doc.Map.At(image.Pt(x, y)).Kind]++
		}
	}
	return counts
}

func read(t testing.TB, input string, opts mapio.Options) *mapio.Document {
	t.Helper()
	doc, err := mapio.Read(strings.NewReader(input), opts)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// A reading is an input with the map that it must give, and a part of its note.
type reading struct {
	name, input string
	opts        mapio.Options
	want, note  string
}

func checkReadings(t *testing.T, readings []reading) {
	t.Helper()
	for _, r := range readings {
		t.Run(r.name, func(t *testing.T) { checkDocument(t, read(t, r.input, r.opts), r.want, r.note) })
	}
}

func checkDocument(t *testing.T, doc *mapio.Document, want, note string) {
	t.Helper()
	if got := draw(doc); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	checkNoFlags(t, strings.Join(doc.Notes, "\n"))
	if notes := strings.Join(doc.NotesIn(mapflags.Wording), "\n"); !strings.Contains(notes, note) || note == "" && notes != "" {
		t.Errorf("got the notes %q, want %q", notes, note)
	}
}

// A refusal is an input with the parts of its error, parted by " … ".
type refusal struct {
	name, input string
	opts        mapio.Options
	want        string
}

// checkRefusals also checks that no refusal takes much memory.
func checkRefusals(t *testing.T, refusals []refusal) {
	t.Helper()
	for _, r := range refusals {
		t.Run(r.name, func(t *testing.T) {
			var err error
			if bytes := allocated(func() { _, err = mapio.Read(strings.NewReader(r.input), r.opts) }); bytes > 48<<20 {
				t.Errorf("the refusal took %d bytes", bytes)
			}
			checkError(t, err, r.want)
		})
	}
}

func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want %q", want)
	}
	checkNoFlags(t, err.Error())
	checkParts(t, mapio.Reword(err, mapflags.Wording).Error(), want)
}

// checkNoFlags checks a message as a Go program gets it. The tests' tables give the command's wording.
func checkNoFlags(t *testing.T, message string) {
	t.Helper()
	if flag := oneFlag.FindString(message); flag != "" {
		t.Errorf("%q tells a Go program of %s", message, flag)
	}
}

func checkParts(t *testing.T, got, want string) {
	t.Helper()
	for part := range strings.SplitSeq(want, " … ") {
		if !strings.Contains(got, part) {
			t.Errorf("%q lacks %q", got, part)
		}
	}
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// writeFiles writes pairs of name and content to a new directory, and returns
// the path of the first.
func writeFiles(t testing.TB, pairs ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(pairs); i += 2 {
		path := filepath.Join(dir, pairs[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pairs[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, pairs[0])
}

func publicData(t testing.TB, path string) string {
	t.Helper()
	dir := os.Getenv("SAPPER_DATA")
	if dir == "" {
		t.Skip("SAPPER_DATA is not set")
	}
	return filepath.Join(dir, path)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
