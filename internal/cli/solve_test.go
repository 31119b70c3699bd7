package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
)

const castle = "../../examples/maps/castle.txt"

// runLine runs a command line whose arguments hold no spaces.
func runLine(ctx context.Context, stdin, line string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(ctx, strings.Fields(line), strings.NewReader(stdin), &out, &errs)
	return status, out.String(), errs.String()
}

// noiseFile writes a square map on which about one cell in three is a wall.
func noiseFile(t testing.TB, side int) string {
	t.Helper()
	random := rand.New(rand.NewPCG(1, uint64(side)))
	var text []byte
	for range side {
		for range side {
			text = append(text, "..#"[random.IntN(3)])
		}
		text = append(text, '\n')
	}
	path := filepath.Join(t.TempDir(), "noise.txt")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type jsonAnswer struct {
	Found  bool
	Length float64
	Spent  int64
	Route  []struct {
		X, Y   int
		Action string
	}
}

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.200q", err, text)
	}
	return value
}

func TestBadUsageNamesItsCause(t *testing.T) {
	for flags, want := range map[string]string{
		"--breaks 1 --mana 10":                "one budget",
		"--breaks 1 --break-price 1":          "--breaks already sets --break-price",
		"--breaks 1 --budget 1":               "--breaks already sets --budget",
		"--mana 10 --jump-price 10":           "--mana already sets --jump-price",
		"--mana 10 --budget 10":               "--mana already sets --budget",
		"--budget 0":                          "--budget needs something to spend it on",
		"--budget 3 --break-price 0":          "--budget needs something to spend it on",
		"--cheapest --tradeoffs":              "different questions",
		"--jump-span 2":                       "--jump-span needs a jump price",
		"--size 2 --mana 0":                   "--size does not go with a jump price",
		"--size 2 --moves 6":                  "--size does not go with --moves 6",
		"--size 2 --fence 0,0,1,0":            "--size does not go with fences",
		"--diagonal 1":                        "--diagonal needs --moves 8",
		"--diagonal 2.5 --moves 8":            "from 1 to 2",
		"--hex odd-q":                         "--hex needs --moves 6",
		"--break-length -1":                   "from 0 to 1e+12",
		"--break-length 1 --budget 1":         "--budget needs something to spend it on",
		"--in-sight":                          "--in-sight needs a range",
		"--clearance 0.6":                     "from 0 to 0.5",
		"--within -1":                         "0 or more",
		"--from 0,0 --from 1,0":               "--from is given 2 times",
		"--link 0,0,1":                        "want X1,Y1,X2,Y2",
		"--link 0,0,39,0":                     "--link 39,0 is outside",
		"--link 0,0,5,0,-1":                   "the length: want a number",
		"--link 0,0,5,0,1,0.5":                "the price: want a whole number",
		"--fence 0,0,1,1":                     "not neighbours",
		"--fence 0,0,0,-1":                    "--fence 0,-1 is outside",
		"--thin-wall 0,0,2,0":                 "not neighbours",
		"--thin-wall 0,0,1,1 --moves 6":       "not neighbours",
		"--portal AB":                         "one character",
		"--portal P=-1":                       "the length",
		"--portal P=0 --portal P":             "another length already",
		"--portal P --wall P":                 "makes 'P' floor",
		"--one-way >=up":                      "north, east, south or west",
		"--one-way >=east --one-way >=west":   "another side",
		"--one-way >=north --moves 6":         "a corner to the north",
		"--avoid 0,23":                        "--avoid 0,23 is outside",
		"--costs absent.txt":                  "--costs absent.txt: no such file",
		"--costs a --costs b":                 "one cost layer",
		"--size 0":                            "1 or more",
		"--jobs 0":                            "1 or more",
		"--breaks -1":                         "0 or more",
		"--breaks 1.5":                        "whole number",
		"--breaks 99999999999999999999":       "the most is 9223372036854775807",
		"--moves 5":                           "want 4 or 6 or 8",
		"--cut-corners sometimes":             "never or one or always",
		"--max-length -1":                     "0 or more",
		"--max-length nan":                    "0 or more",
		"--memory lots":                       "such as 512MiB",
		"--from 1":                            "not a point",
		"--from=":                             "not a point",
		"--to 1,2,3":                          "not a point",
		"--to 39,0":                           "--to 39,0 is outside the 39×23 map",
		"--to 3,30":                           "x, the column, comes first",
		"--world":                             "needs a ROS map",
		"-o route.jpg":                        ".png, .svg or .gif",
		"extra":                               "unexpected argument",
		"--from \x1b[2J":                      `\x1b[2J`,
		"--tradeoffs --moves 8 --memory 1kib": "limit of 1 KiB; raise that with --memory",
	} {
		status, stdout, stderr := runLine(t.Context(), "", "solve "+castle+" "+flags)
		if status != exitError || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%q: status %d, output %q, message %q; want %q", flags, status, stdout, stderr, want)
		}
	}
	if status, _, stderr := runLine(t.Context(), "S.S\n..G\n", "solve -"); status != exitError || !strings.Contains(stderr, "--from") {
		t.Errorf("two starts: status %d, message %q", status, stderr)
	}
}

func TestALongRouteStreamsAsValidJSON(t *testing.T) {
	const length = 20_000
	_, stdout, _ := runLine(t.Context(), strings.Repeat(".", length+1), "solve - --json")
	answer := decoded[jsonAnswer](t, stdout)
	if answer.Length != length || len(answer.Route) != length+1 {
		t.Fatalf("length %g in %d steps", answer.Length, len(answer.Route))
	}
	for x, step := range answer.Route[1:] {
		if step.X != x+1 || step.Y != 0 || step.Action != "walk" {
			t.Fatalf("step %d is %v", x+1, step)
		}
	}
}

func TestEachEntryOfAFieldIsWhatSolveAnswers(t *testing.T) {
	const side = 6
	path := noiseFile(t, side)
	for _, rules := range []string{
		"", "--breaks 1", "--cheapest", "--mana 10 --moves 8", "--size 2", "--break-price 2 --max-length 4",
		"--size 2 --break-length 1.5", "--moves 6 --hex even-q --mana 10", "--moves 8 --diagonal 1 --avoid 2,2 --thin-wall 2,3,3,3",
		"--link 0,0,2,3,0.5,1 --link 2,3,5,5 --breaks 1 --cost #=3 --mean-cost",
	} {
		for fixed, varied := range map[string]string{"--to": "--from", "--from": "--to"} {
			question := fmt.Sprintf("%s --json %s %s 2,3", path, rules, fixed)
			_, stdout, _ := runLine(t.Context(), "", "field "+question)
			field := decoded[struct{ Length, Spent [side][side]*float64 }](t, stdout)
			for i := range side * side {
				at := image.Pt(i%side, i/side)
				_, stdout, _ := runLine(t.Context(), "", "solve "+question+" "+varied+" "+console.PointText(at))
				want, length, spent := decoded[jsonAnswer](t, stdout), field.Length[at.Y][at.X], field.Spent[at.Y][at.X]
				if want.Found != (length != nil) || want.Found && (math.Abs(*length-want.Length) > 1e-9 || *spent != float64(want.Spent)) {
					t.Errorf("%s %s: the field differs at %v from %s", rules, fixed, at, stdout)
				}
			}
		}
	}
}

// everyOutput has a command line for each way of printing a result.
var everyOutput = []string{
	"solve " + castle, "solve --json " + castle, "solve --tradeoffs " + castle, "solve --max-length 1 " + castle,
	"field " + castle, "field --json " + castle, "reach " + castle, "batch " + castle + " -",
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestLostOutputIsAnError(t *testing.T) {
	for _, line := range append([]string{"--version", "help solve"}, everyOutput...) {
		var stderr strings.Builder
		status := run(t.Context(), strings.Fields(line), strings.NewReader("0 0 1 1"), fullDisk{}, &stderr)
		if status != exitError || !strings.Contains(stderr.String(), "no space left") {
			t.Errorf("%s: status %d, message %q", line, status, &stderr)
		}
	}
}

func TestAnInterruptedCommandGivesNoAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, line := range everyOutput {
		if status, stdout, stderr := runLine(ctx, "0 0 1 1", line); status != exitInterrupted || stdout+stderr != "" {
			t.Errorf("%s: status %d, output %q", line, status, stdout+stderr)
		}
	}
}

func TestHelpShowsSolvingAndLearningApart(t *testing.T) {
	_, help, _ := runLine(t.Context(), "", "--help")
	if !regexp.MustCompile(`(?s)Solving maps:\n  solve .* play .*\n\nLearning.*:\n  judge .* stress `).MatchString(help) {
		t.Error(help)
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	for _, cmd := range newRootCommand().Commands() {
		if !strings.Contains(cmd.Example, "sapper "+cmd.Name()) {
			t.Errorf("%s has no example", cmd.Name())
		}
	}
}

// BenchmarkRouteJSON sets the command's writer beside encoding/json.
func BenchmarkRouteJSON(b *testing.B) {
	type step struct {
		X      int    `json:"x"`
		Y      int    `json:"y"`
		Action string `json:"action"`
	}
	route, plain := sapper.Route{}, []step{}
	for i := range 1 << 20 {
		route.Steps = append(route.Steps, sapper.Step{At: image.Pt(i%1024, i/1024), Action: sapper.Walk})
		plain = append(plain, step{i % 1024, i / 1024, "walk"})
	}
	for name, write := range map[string]func() error{
		"sapper": func() error {
			return answerFormat{steps: true}.streamJSON(io.Discard, outcome{found: true, routes: []sapper.Route{route}})
		},
		"standard": func() error { return json.NewEncoder(io.Discard).Encode(plain) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := write(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkFieldJSON(b *testing.B) {
	line := strings.Fields("field " + noiseFile(b, 1000) + " --from 500,500 --json --jobs 1")
	for b.Loop() {
		if status := run(b.Context(), line, nil, io.Discard, io.Discard); status != exitOK {
			b.Fatal("status", status)
		}
	}
}
