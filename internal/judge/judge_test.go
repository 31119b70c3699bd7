package judge_test

import (
	"errors"
	"image"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/textbook"
	"github.com/sapper/sapper/internal/textbook/lesson"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(problem, text string) (*judge.Input, error) {
	return must(judge.Lookup(problem)).Read(strings.NewReader(strings.ReplaceAll(text, "/", "\n")))
}

// answer returns the engine's answer, having checked that each of the problem's
// methods agrees, and that the route earns it.
func answer(t *testing.T, in *judge.Input) int64 {
	t.Helper()
	p, want := in.Problem, must(in.Answer(t.Context(), 0))
	problem := must(in.Lesson(t.Context()))
	for _, method := range p.ExactMethods() {
		if got := p.AnswerOf(must(method.Run(t.Context(), problem, lesson.Options{}))); got != want {
			t.Fatalf("%s gives %d, and the engine %d, for\n%s", method, got, want, in)
		}
	}
	route, err := in.Route(t.Context())
	if want == judge.NoRoute && errors.Is(err, sapper.ErrNoRoute) {
		return want
	}
	if err == nil && p.HasGrid() {
		err = textbook.World{Cells: in.Map, Rules: p.Rules}.Replay(route, image.Point{}, in.Goal())
	} else if err == nil {
		err = replayLine(in, route)
	}
	if err != nil || p.Score(route) != want || route.Spent > in.Budget {
		t.Fatalf("route %v (%v) does not earn %d for\n%s", route, err, want, in)
	}
	return want
}

func replayLine(in *judge.Input, route sapper.Route) error {
	at := in.From
	for _, step := range route.Steps[1:] {
		next := int64(step.At.X)
		if next != at-1 && next != at+1 && next != 2*at {
			return errors.New("an illegal move")
		}
		at = next
	}
	if at != in.To || len(route.Steps)-1 != int(route.Length) {
		return errors.New("the wrong end or length")
	}
	return nil
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct {
		problem, input string
		want           int64
	}{
		{"2178", "2 3/110/011", 4},
		{"2178", "2 2/10/01", -1},
		{"1261", "3 2/011/110", 2},
		{"1261", "1 1/0", 0},
		{"2206", "1 1/0", 1},
		{"2206", "1 4/0110", -1},
		{"2206", "2 6/010010/000111", -1},
		{"2206", "2 6/010010/000110", 9},
		{"14442", "1 4 2/0110", 4},
		{"14442", "1 4 0/0100", -1},
		{"14442", "1 4 9223372036854775807/0110", 4},
		{"wizard", "1 3 10/010", 1},
		{"wizard", "1 3 9/010", -1},
		{"wizard", "1 4 100/0110", -1},
		{"1697", "0 0", 0},
		{"1697", "9/2", 7},
		{"1697", "1 15", 5},
		{"1697", "0 100000", 22},
	} {
		if got := answer(t, must(read(c.problem, c.input))); got != c.want {
			t.Errorf("%s on %s: got %d, want %d", c.problem, c.input, got, c.want)
		}
	}
}

func TestSamplesAreValidAndHaveRoutes(t *testing.T) {
	for _, p := range judge.Problems() {
		in := must(read(p.Name, p.Sample))
		if !in.Valid(t.Context()) || answer(t, in) <= 0 || in.String() != p.Sample {
			t.Errorf("the sample of %s is unfit:\n%s", p.Name, in)
		}
	}
}

func TestLineAgainstAFullTable(t *testing.T) {
	const top = 100000
	line := must(judge.Lookup("1697"))
	for _, from := range []int{0, 1, 7, 333, 50000, 50001, top} {
		moves := slices.Repeat([]int64{-1}, top+1)
		moves[from] = 0
		for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
			n := queue[0]
			in := judge.Input{Problem: line, From: int64(from), To: int64(n)}
			if got := must(in.Answer(t.Context(), 0)); got != moves[n] {
				t.Fatalf("%d to %d: got %d, want %d", from, n, got, moves[n])
			}
			for _, next := range []int{n - 1, n + 1, 2 * n} {
				if 0 <= next && next <= top && moves[next] < 0 {
					moves[next] = moves[n] + 1
					queue = append(queue, next)
				}
			}
		}
	}
}

func TestPastTheJudgesSizes(t *testing.T) {
	const width = 200000 // wider than the reader's first buffer
	row := strings.Repeat("0", width)
	for _, c := range []struct {
		problem, input string
		want           int64
	}{
		{"2206", "2 200000/" + row + "/" + row, width + 1},
		{"1697", "1 576460752303423487", 60}, // 2^59 - 1
		{"1697", "1000000000000000000 0", 1e18},
	} {
		if got := must(must(read(c.problem, c.input)).Answer(t.Context(), 0)); got != c.want {
			t.Errorf("%s: got %d, want %d", c.problem, got, c.want)
		}
	}
}

func TestUntidyInputsReadTheSame(t *testing.T) {
	const clean = "2 3 1\n010\n110\n"
	utf16 := func(order unicode.Endianness) string {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("2 3 1\r\n010\r\n110\r\n"))
	}
	for _, text := range []string{
		"2 3 1\n010\n110",
		"\ufeff2 3 1\r\n010\r\n110\r\n",
		"2 3 1\r010\r110\r",
		"\n  2\t3  1 \n\n 010 \n\n110\t\n\n\x1a",
		"2\u00a03 1\n0 1 0\n1\t1\t0\u200b\n",
		utf16(unicode.LittleEndian),
		utf16(unicode.BigEndian),
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if in, err := must(judge.Lookup("14442")).Read(r); err != nil || in.String() != clean {
				t.Errorf("%q: got %v, %v", text, in, err)
			}
		}
	}
}

func TestErrorsGiveLineAndCause(t *testing.T) {
	for _, c := range [][3]string{
		{"2206", "", "line 1: the input is empty"},
		{"2206", "2 2 1/00/00", `line 1: 2206 begins with "rows columns", not "2 2 1"`},
		{"14442", "/2 2/00/00", `line 2: 14442 begins with "rows columns K"`},
		{"wizard", "2 2 -10/00/00", `line 1: mana "-10" is not a whole number of 0 or more`},
		{"2206", "2 x/00/00", `line 1: columns "x" is not a whole number`},
		{"2206", "99999999999999999999 2", `line 1: rows "99999999999999999999" is too large`},
		{"2206", "0 2", "line 1: a map needs at least one row"},
		{"2206", "4294967296 4294967296/0", "line 1: 4294967296 rows of 4294967296 columns are past the limit"},
		{"2206", "3 2/000/000", `line 1: width and height are swapped in the header: 2206 expects "rows columns", and the map has 2 rows of 3 columns`},
		{"1261", "2 3/000/000", `line 1: width and height are swapped in the header: 1261 expects "columns rows", and the map has 2 rows of 3 columns`},
		{"2206", "3 2/000/00/00", "line 2: the row has 3 cells, but the header gives 2 columns"},
		{"2206", "2 3\r/000\r/\r/00\r/", "line 4: the row has 2 cells"},
		{"2206", "3 2/00/00/", "line 3: the input ends after 2 of the header's 3 rows"},
		{"2206", "1 2/00/00", `line 3: "00" follows the last of the header's 1 rows`},
		{"2178", "1 3/1 2 1", `line 2, column 3: "2" is not a cell; in 2178, 1 is floor and 0 is a wall`},
		{"2178", "1 3/1\x1b1", `line 2, column 2: "\x1b" is not a cell`},
		{"1697", "5", `line 1: 1697 begins with "N K", not "5"`},
		{"1697", "5 6/7", `line 2: "7" follows N and K`},
		{"1697", "5 1000000000000000001", "line 1: position 1000000000000000001 is past the limit"},
	} {
		if _, err := read(c[0], c[1]); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%s on %q: got %v, want %s", c[0], c[1], err, c[2])
		}
	}
}

func TestAFailedReadIsNotAnEnd(t *testing.T) {
	for _, text := range []string{"", "1 1\n", "1 1\n0\n"} {
		r := io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrClosedPipe))
		if _, err := must(judge.Lookup("2206")).Read(r); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("after %q: got %v", text, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for i, p := range judge.Problems() {
		f.Add(uint8(i), p.Sample)
		f.Add(uint8(i), "\ufeff2 2\r\n0 1\r\n1 0")
	}
	f.Fuzz(func(t *testing.T, index uint8, text string) {
		p := judge.Problems()[int(index)%len(judge.Problems())]
		in, err := p.Read(strings.NewReader(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("no line in %q", err)
			}
			return
		}
		if again := must(read(p.Name, in.String())); again.String() != in.String() {
			t.Fatalf("%q reads back as %q", in, again)
		}
		must(in.Answer(t.Context(), 0))
	})
}

func BenchmarkRead(b *testing.B) {
	p := must(judge.Lookup("2206"))
	text := must(p.Generate(b.Context(), judge.Recipe{Kind: judge.Noise, Size: image.Pt(1000, 1000)})).String()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		must(p.Read(strings.NewReader(text)))
	}
}
