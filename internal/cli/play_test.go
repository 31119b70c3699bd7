package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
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

// askAPI returns the reply of a route of the playground.
func askAPI(t *testing.T, route string, request, reply any) {
	t.Helper()
	body, err := json.Marshal(request)
	body, code := api.API{}.Handle(t.Context(), route, body)
	if err := errors.Join(err, json.Unmarshal(body, reply)); err != nil || code != "" {
		t.Fatalf("%s: %s, %v", route, body, err)
	}
}

func TestAMapThatThePlaygroundSavedServesTheCommand(t *testing.T) {
	type totals struct{ Length, Spent float64 }
	for _, preset := range []string{"siege", "marsh", "floors", "ram", "hexagons"} {
		var opened api.Opened
		var saved struct{ Text string }
		var want, played struct{ Routes []totals }
		var solved struct {
			totals
			Tradeoffs []totals
		}
		askAPI(t, "v1/open", map[string]any{"preset": preset}, &opened)
		askAPI(t, "v1/solve", opened, &want)
		askAPI(t, "v1/save", map[string]any{"as": "map", "scene": opened.Scene}, &saved)
		askAPI(t, "v1/solve", map[string]any{"scene": homeOf(t, "\uFEFF"+saved.Text)}, &played)

		lines := strings.Split(saved.Text, "\n")
		flags := strings.TrimPrefix(lines[0], "// read with") + strings.TrimPrefix(lines[1], "// solve with")
		_, stdout, stderr := runLine(t.Context(), saved.Text, "solve - --json"+flags)
		err := json.Unmarshal([]byte(stdout), &solved)
		if solved.Tradeoffs == nil {
			solved.Tradeoffs = []totals{solved.totals}
		}
		if err != nil || !slices.Equal(solved.Tradeoffs, want.Routes) || !slices.Equal(played.Routes, want.Routes) {
			t.Errorf("%s: the page gives %v, play %v and solve %v: %s", preset, want, played, solved, stderr)
		}
		if _, _, stderr := runLine(t.Context(), saved.Text, "solve -"); !strings.Contains(stderr, "give the options that line 1 lists") {
			t.Errorf("%s with no flags: %s", preset, stderr)
		}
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
