package api

import (
	"encoding/json"
	"image"
	"runtime"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

type fields = map[string]any

const (
	shortest  = "shortest"
	cheapest  = "cheapest"
	tradeoffs = "tradeoffs"
)

var mapPresets = []string{"siege", "marsh", "floors", "ram", "hexagons", "large"}

// classic returns rules with no break length, diagonal or size.
func classic(question, moves string, breakPrice, jumpPrice int64, jumpSpan int, budget *int64) Rules {
	return Rules{Question: question, Moves: moves, BreakPrice: breakPrice, JumpPrice: jumpPrice, JumpSpan: jumpSpan, Budget: budget}
}

func bytesAllocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func try[Reply any](t *testing.T, route string, request any) (reply Reply, failure Failure) {
	t.Helper()
	body, err := json.Marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	body, code := API{}.Handle(t.Context(), route, body)
	var target any = &reply
	if code != "" {
		target = &failure
	}
	if err := json.Unmarshal(body, target); err != nil {
		t.Fatal(err)
	}
	return reply, failure
}

func ask[Reply any](t *testing.T, route string, request any) Reply {
	t.Helper()
	reply, failure := try[Reply](t, route, request)
	if failure.Code != "" {
		t.Fatalf("%s: %+v", route, failure)
	}
	return reply
}

// file returns a text whose rows are parted by slashes, as a request's file.
func file(rows string) []byte { return []byte(strings.ReplaceAll(rows, "/", "\n")) }

func opened(t *testing.T, source fields) Scene {
	t.Helper()
	return ask[Opened](t, "v1/open", source).Scene
}

func drawn(t *testing.T, rows, flags string) Scene {
	t.Helper()
	return opened(t, fields{"file": file(rows), "flags": flags})
}

func built(t *testing.T, s Scene) *world {
	t.Helper()
	w, err := s.build()
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// solved returns the answer, having replayed each route that has steps.
func solved(t *testing.T, s Scene, spent *int64) solveReply {
	t.Helper()
	reply := ask[solveReply](t, "v1/solve", solveRequest{s, spent})
	for i, route := range reply.Routes {
		if route.Cells != nil || i == reply.Chosen {
			replay(t, s, route)
		}
	}
	return reply
}

func replay(t *testing.T, s Scene, wire wireRoute) {
	t.Helper()
	w := built(t, s)
	if w.isLine() {
		replayOnLine(t, w, wire)
		return
	}
	route := sapper.Route{Length: wire.Length, Spent: wire.Spent}
	for i, cell := range wire.Cells {
		action := sapper.Action(strings.IndexByte("swbjl", wire.Actions[i]))
		route.Steps = append(route.Steps, sapper.Step{At: image.Pt(cell%s.Width, cell/s.Width), Action: action})
	}
	if err := textbook.WorldOf(w.m, w.rules).Replay(route, image.Point(s.From), image.Point(s.To)); err != nil {
		t.Fatal(err)
	}
}

func replayOnLine(t *testing.T, w *world, route wireRoute) {
	t.Helper()
	in, at := w.judgeInput(), route.Cells[0]
	for _, next := range route.Cells[1:] {
		if next != at-1 && next != at+1 && next != 2*at || next >= w.Width*w.Height {
			t.Fatalf("%d to %d is no move within the map", at, next)
		}
		at = next
	}
	if int64(route.Cells[0]) != in.From || int64(at) != in.To || route.Length != float64(len(route.Cells)-1) {
		t.Fatalf("%+v does not run from %d to %d", route, in.From, in.To)
	}
}

// tilesOf returns what each cell holds, whatever the order of the palette.
func tilesOf(s Scene) []Tile {
	tiles := make([]Tile, s.Width*s.Height)
	for cell := range tiles {
		tiles[cell] = s.Palette[s.tileAt(cell)]
	}
	return tiles
}
