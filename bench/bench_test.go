package main

import (
	"encoding/xml"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// ownData writes a small map of rooms, and a scenario that claims the given
// length for a straight walk of 4.
func ownData(t *testing.T, length float64) string {
	t.Helper()
	text := "type octile\nheight 30\nwidth 40\nmap\n"
	for y := range 30 {
		for x := range 40 {
			if (x%8 == 7 || y%8 == 7) && (3*x+y)%11 != 0 {
				text += "@"
			} else {
				text += "."
			}
		}
		text += "\n"
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "movingai", "own", "rooms.map")
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	scenario := fmt.Sprintf("version 1\n0\trooms.map\t40\t30\t0\t0\t4\t0\t%v\n", length)
	for path, text := range map[string]string{path: text, path + ".scen": scenario, strings.TrimSuffix(path, ".map") + "-even-1.scen": scenario} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func output(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if err := run(args, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestSpeedReportDrawsItsChart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "speed.svg")
	output(t, "-data", ownData(t, 4), "-maps", "rooms", "-queries", "8", "-rounds", "2", "-chart", path)
	svg, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var chart struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg, &chart); err != nil {
		t.Fatal(err)
	}
	for _, q := range questions {
		wantAll(t, strings.Join(chart.Texts, "\n"), q.title)
	}
	var one strings.Builder
	drawChart(&page{out: &one}, []bar{{"<b>", "AVX2", 12.5, 3}}, totalsOnly)
	wantAll(t, one.String(), "&lt;b&gt;", ">12.5×<")
}

func TestRivalsAgreeWithTheBaselines(t *testing.T) {
	report := output(t, "rivals", "-data", ownData(t, 4), "-maps", "rooms", "-rounds", "1")
	wantAll(t, report, "gruid, JPS", "gruid, A*", "gonum, A*", "Least-spent BFS")
}

func TestScaleReport(t *testing.T) {
	wantAll(t, output(t, "scale", "-largest", "256", "-rounds", "1", "-questions", "shortest,breaks"), "bytes a cell", "The same on 256²")
}

// Each request checks its answer against the baseline's, so this tests both.
func TestSweep(t *testing.T) {
	var small []string
	for number := 0; len(small) < 120; number++ {
		if sideOf(rand.New(rand.NewPCG(1, uint64(number)))) < 48 {
			small = append(small, fmt.Sprint(number))
		}
	}
	wantAll(t, output(t, "sweep", "-only", strings.Join(small, ","), "-rounds", "1"), "Of 120 requests", "Trade-offs", "The worst")
}

func TestSweepNoticesAWrongAnswer(t *testing.T) {
	for number, checked := 0, map[extent]bool{}; len(checked) < 3; number++ {
		r := drawRequest(1, number)
		if r.area() > 64*64 || r.question != textbook.Shortest || checked[r.extent] {
			continue
		}
		d := newDuel(r, instructionSet{})
		d.posed.MaxLength = 1.0 / textbook.Grains
		want, _ := d.baseline.Answer(d.posed)
		check(d.askSapper())
		if d.extent == oneQuery && len(d.routes) == len(want) {
			continue
		}
		checked[r.extent] = true
		wantAll(t, fmt.Sprint(d.compare(want)), "but the baseline gives")
	}
}

func TestEverydayReport(t *testing.T) {
	report := output(t, "everyday", "-queries", "3", "-rounds", "1")
	for _, j := range jobs {
		wantAll(t, report, j.title)
	}
}

func TestOddNumbersReport(t *testing.T) {
	report := output(t, "odd", "-queries", "1", "-rounds", "1")
	for _, odd := range oddNumbers {
		wantAll(t, report, odd.title)
	}
}

// Each of these checks its answers as it goes.
func TestReportsOnIndexesAndEdits(t *testing.T) {
	dir := ownData(t, 4)
	for name, want := range map[string][]string{
		"index":  {"hub labels", "landmarks"},
		"smooth": {"Length saved", "rooms"},
		"repair": {"no walls at first", "rooms"},
		"colony": {"99th percentile"},
		"goals":  {"Field, 3 breaks", "rooms"},
		"crowd":  {"rooms-even-1.scen", " 1.00 |", "A field each"},
		"slices": {"Its field", "In slices"},
		"matrix": {"On all cores"},
		"shapes": {"Oblong cells", "a volume of 20³"},
	} {
		wantAll(t, output(t, name, "-data", dir, "-maps", "rooms", "-levels", "best", "-queries", "4", "-rounds", "1", "-ticks", "2", "-largest", "20"), want...)
	}
}

func TestWrongAnswerStopsTheRace(t *testing.T) {
	o := options{data: ownData(t, 4), maps: "rooms", rounds: 1}
	boards, err := loadBoards(o)
	if err != nil {
		t.Fatal(err)
	}
	r, err := newRace(questions[0], boards[0], o)
	if err != nil {
		t.Fatal(err)
	}
	guess := &runner{name: "a guess", solve: oneByOne(func(_, _ image.Point) (sapper.Route, bool) { return sapper.Route{Length: 1}, true })}
	err = r.run([]*runner{r.textbook("the baseline", r.baseline, totalsOnly), guess}, o)
	wantAll(t, fmt.Sprint(err), "by a guess", "but the baseline gives")
}

func TestMeanIsGeometricOverRatios(t *testing.T) {
	if got := (series{8, 90}).over(series{4, 5}).mean(); math.Abs(got-6) > 1e-9 {
		t.Errorf("got %v, want 6", got)
	}
}

func TestBadUsage(t *testing.T) {
	dir := ownData(t, 4.01)
	for args, want := range map[string]string{
		"sped":             `no report called "sped"`,
		"-questions short": `"short" is not one of terrain,`,
		"-levels sse":      `"sse" is not one of`,
		"-maps nowhere":    "no file matches",
		"-rounds 0":        "at least 1",
		"scen":             "line 2: got length 4, but 4.01 is published",
	} {
		err := run(append(strings.Fields(args), "-data", dir), new(strings.Builder))
		wantAll(t, fmt.Sprint(err), want)
	}
}

func TestPublishedLengths(t *testing.T) {
	if os.Getenv("SAPPER_DATA") == "" {
		t.Skip("SAPPER_DATA does not name the public data")
	}
	wantAll(t, output(t, "scen", "-every", "400"), "brc202d.map.scen")
}
