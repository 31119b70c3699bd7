package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/sapper/sapper/internal/playground/api"
)

// startPlay runs the command until the test ends, and returns the address that it prints.
func startPlay(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	status := make(chan int)
	go func() {
		s := run(ctx, append([]string{"play", "--no-browser"}, args...), strings.NewReader(stdin), stdout, io.Discard)
		_ = stdout.Close()
		status <- s
	}()
	t.Cleanup(func() {
		interrupt()
		if s := <-status; s != exitOK {
			t.Errorf("exit status %d after Ctrl-C", s)
		}
	})
	address, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(address)
}

// homeOf returns the scene on which the page opens for a map.
func homeOf(t *testing.T, text string, flags ...string) api.Scene {
	t.Helper()
	address := startPlay(t, text, append(flags, "-", "--port", "0")...)
	response, err := http.Post(address+"api/v1/open", "application/json", strings.NewReader("{}"))
	if err != nil {
		t.Fatal(err)
	}
	var home api.Opened
	if err := errors.Join(json.NewDecoder(response.Body).Decode(&home), response.Body.Close()); err != nil {
		t.Fatal(err)
	}
	return home.Scene
}

func TestPlayOpensOnTheMapNamed(t *testing.T) {
	if s := homeOf(t, "G~#\n..S\n", "--cost", "~=4"); s.Width != 3 || s.From != (api.Point{X: 2, Y: 1}) || s.To != (api.Point{}) || s.Palette[s.Cells[1]].Cost != 4 {
		t.Errorf("the page opens on %+v", s)
	}
}

func TestPlayGivesTheAnswerOfSolveWhereZeroIsACost(t *testing.T) {
	const grid = "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value -1\n4 0 0\n1 -1 2\n1 1 3\n"
	want := sharedAnswer{routes: []routeTotals{{Length: 5}}} // Were 0 a wall, it would be 6.
	if played, solved := pageAnswer(t, homeOf(t, grid)), commandAnswer(t, grid); !played.equals(want) || !solved.equals(want) {
		t.Errorf("play gives %v, and solve %v", played, solved)
	}
}

func TestFlagsGivenToPlayStandInForASavedMapsOwn(t *testing.T) {
	if s := homeOf(t, "// read with --cost a=3\nSaG\n", "--cost", "a=5"); s.Palette[s.Cells[1]].Cost != 5 {
		t.Errorf("the page opens on %+v", s)
	}
}

func TestPlayLeavesATakenPortOnlyIfNoneWasAskedFor(t *testing.T) {
	first, second := startPlay(t, ""), startPlay(t, "")
	if first == second {
		t.Errorf("both are at %s", first)
	}
	taken, err := url.Parse(second)
	if err != nil {
		t.Fatal(err)
	}
	if status, _, stderr := runLine(t.Context(), "", "play --no-browser --port "+taken.Port()); status != exitError || !strings.Contains(stderr, taken.Port()) {
		t.Errorf("exit status %d: %s", status, stderr)
	}
}

func TestPlayRefusesBadInputBeforeItListens(t *testing.T) {
	for line, cause := range map[string]string{"play -": "line 1, column 2", "play --wall 0": "no MAP", "play --port 70000": "out of range"} {
		status, stdout, stderr := runLine(t.Context(), "S?G\n", line+" --no-browser")
		if status != exitError || stdout != "" || !strings.Contains(stderr, cause) {
			t.Errorf("%s: exit status %d: %s%s", line, status, stdout, stderr)
		}
	}
}
