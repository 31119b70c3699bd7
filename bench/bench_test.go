package main

import (
	"fmt"
	"image"
	"io"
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

// The reports run on a small map here, and some text stands for the scripts.
func TestPagesGetEveryTable(t *testing.T) {
	root := t.TempDir()
	check(os.Mkdir(filepath.Join(root, "docs"), 0o700))
	for _, name := range measuredPages {
		stale := marker.ReplaceAll(must(os.ReadFile(filepath.Join("..", name))), []byte("<!-- measured: $1 -->\n| stale |\n"))
		check(os.WriteFile(filepath.Join(root, name), stale, 0o600))
	}
	script := func(name string, titles ...string) source {
		return source{name, func(out io.Writer) error {
			p := &page{out: out}
			for _, title := range titles {
				rows := [][]string{{"Job", "Rival", "Mean", "Worst"}}
				for _, h := range headlines {
					rows = append(rows, []string{h.opening[0], h.opening[len(h.opening)-1], "7.7×", "0.77×"})
				}
				p.table(title, rows)
			}
			return p.err
		}}
	}
	scripts := []source{script("python", "Rasters", "A cost surface", "Many maps"), script("javascript", "Libraries", "Jobs")}
	wantAll(t, fmt.Sprint(writePages(root, scripts, io.Discard)), `"speed/Summary" has no row`, `wants the table "index/Summary"`)
	wantAll(t, string(must(os.ReadFile(filepath.Join(root, "README.md")))), "stale")

	var log strings.Builder
	small := goSources("-data", ownData(t, 4), "-maps", "rooms", "-queries", "3", "-rounds", "1", "-ticks", "2", "-largest", "256", "-seed", "1")
	if err := writePages(root, append(scripts, small...), &log); err != nil {
		t.Fatal(err)
	}
	wantAll(t, log.String(), "hub labels", "landmarks", "no walls at first")
	readme, figures := string(must(os.ReadFile(filepath.Join(root, measuredPages[0])))), string(must(os.ReadFile(filepath.Join(root, measuredPages[1]))))
	wantAll(t, readme, "| From Python, a cost surface | scikit-image | 7.7× | 0.77× |\n", "|---|---|--:|--:|\n")
	wantAll(t, figures, "gruid, JPS", "gonum, A*", "Bytes a cell", "The same on 256²", "rooms-even-1.scen", " 1.00 |", "Held-out maps", jobs[0].title)
	for _, q := range questions {
		wantAll(t, figures, "| "+q.title+" | "+q.against+" |")
	}
	if strings.Contains(readme+figures, "| stale |") {
		t.Error("a table was left as it was")
	}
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

func TestOddNumbersReport(t *testing.T) {
	report := output(t, "odd", "-queries", "1", "-rounds", "1")
	for _, odd := range oddNumbers {
		wantAll(t, report, odd.title)
	}
}

// Each of these checks its answers as it goes.
func TestReportsThatThePagesLeaveOut(t *testing.T) {
	dir := ownData(t, 4)
	for name, want := range map[string][]string{
		"smooth": {"Length saved", "rooms"},
		"slices": {"Terrain, field", "In slices"},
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
