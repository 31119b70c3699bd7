package api

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"

	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/textbook/lesson"
	"github.com/sapper/sapper/mapio"
)

// People keep links. Never change this one, nor what it opens.
const linkOfVersion1 = "1.eNqFUEFOwzAQbOHGM_bsoqRQqcorkDhWHJx4k5jYXmM7DRDl76xDhaiExHFnZmd2Z4bYoEOoZpi0Sj1UDwJ61F2foNoL8NJgSs" +
	"yfZhi0U1BBa4gCCGgosqYUEFNA1-XdchE_skka87fq8ZeqRhWoGf63u04t7g_XwhcBbSCb_3hnWsDHug6JLtB-hQqGwmgwZvRtxJ" +
	"g0OXZPQSqkto2cYOmceVhL2HkZ0464IQF1QDk8Bd3gavc6Wn-ZyuJ7fPbSrQ3Wo-owN3jgQB-oNmhzJ_pTBgWMnTVO-QaLqSfFcS" +
	"duXXpO4TwZgP-JHh1bHJfl7ma72WxvvwC80Id7"

func TestALinkOfVersion1StillOpens(t *testing.T) {
	want := State{
		Scene{
			Width: 3, Height: 2, From: Point{0, 1}, To: Point{2, 0}, Problem: "wizard",
			Palette: []Tile{{"floor", 1, 1, ""}, {"wall", 1, 4, ""}, {"bedrock", 1, 1, ""}, {"floor", 0.5, 1, ""}},
			Cells:   []byte{2, 1, 0, 0, 1, 3},
			Rules:   classic("tradeoffs", "eight-past-one", 2, 10, 3, new(int64(25))),
		},
		View{Methods: []lesson.Method{"heap", "astar"}, Spent: new(int64(8))},
	}
	if got := ask[Opened](t, "v1/open", fields{"link": linkOfVersion1}).State; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEveryPresetIsSolvedAndSurvivesALink(t *testing.T) {
	for _, name := range append(judge.Names(), mapPresets...) {
		scene := opened(t, fields{"preset": name})
		if len(solved(t, scene, nil).Routes) == 0 {
			t.Errorf("%s has no route", name)
		}
		link := ask[saveReply](t, "v1/save", fields{"as": "link", "scene": scene}).Text
		if !reflect.DeepEqual(opened(t, fields{"link": link}), scene) {
			t.Errorf("%s came back changed from its link", name)
		}
	}
}

func TestALinkCutAnywhereIsRefused(t *testing.T) {
	for end := 1; end < len(linkOfVersion1); end++ {
		if _, failure := try[Opened](t, "v1/open", fields{"link": linkOfVersion1[:end]}); !strings.Contains(failure.Message, "the link") {
			t.Errorf("cut at %d: got %+v", end, failure)
		}
	}
}

func TestAMapWithManyCostsTakesTwoBytesACell(t *testing.T) {
	var costs []string
	for cost := range 300 {
		costs = append(costs, fmt.Sprint(cost+1))
	}
	scene := drawn(t, strings.Join(costs, ","), "--weighted")
	if got := totals(solved(t, scene, nil)); got != "45149/0" || len(scene.Cells) != 600 {
		t.Errorf("got %s, from %d bytes", got, len(scene.Cells))
	}
}

func TestAMapOpensSolved(t *testing.T) {
	for _, c := range []struct {
		rows, flags string
		from, to    Point
		want, note  string
	}{
		{"S##G", "", Point{0, 0}, Point{3, 0}, "3/2", ""},
		{"#####.#/#...###/#.#...#/#######", "", Point{1, 1}, Point{5, 2}, "5/0", ""},
		{"S.G.G", "", Point{0, 0}, Point{2, 0}, "2/0", "the first of each"},
		{"110/011", "", Point{0, 0}, Point{2, 1}, "3/2", "--wall 0"},
		{"S.G/. .", "--floor ' '", Point{0, 0}, Point{2, 0}, "2/0", ""},
		{"S G/...", `--cost=" =3" --floor=" "`, Point{0, 0}, Point{2, 0}, "4/0", ""},
		{`S'\G`, `--floor \ --wall '`, Point{0, 0}, Point{3, 0}, "3/1", ""},
		{"S#G/...", "--moves 8 --cut-corners always --diagonal 1.5", Point{0, 0}, Point{2, 0}, "3/0", ""},
		{"S#G/...", "--jump-price 2", Point{0, 0}, Point{2, 0}, "1/2", ""},
		{" S . ./. . G", "--moves 6", Point{0, 0}, Point{2, 1}, "2/0", ""},
		{"P3 3 3 1/1 1 1 0 0 1 1 1 1/1 1 1 0 0 0 1 1 1/1 1 1 1 0 0 1 1 1", "--from 0,0", Point{0, 0}, Point{1, 2}, "3/0", "spots of colour"},
		{"110/011", "--wall '0'", Point{0, 0}, Point{2, 1}, "3/0", ""},
	} {
		got := ask[Opened](t, "v1/open", fields{"file": file(c.rows), "flags": c.flags})
		answer, notes := totals(solved(t, got.Scene, nil)), strings.Join(got.Notes, "\n")
		if got.Scene.From != c.from || got.Scene.To != c.to || answer != c.want || !strings.Contains(notes, c.note) {
			t.Errorf("%s: %v to %v is %s, with notes %q", c.rows, got.Scene.From, got.Scene.To, answer, notes)
		}
	}
}

func linkOf(t *testing.T, content []byte) string {
	t.Helper()
	var packed bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	if _, err := packer.Write(content); err != nil || packer.Close() != nil {
		t.Fatal("the link could not be packed")
	}
	return "1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestBadSourcesAreRefusedByCause(t *testing.T) {
	for cause, source := range map[string]fields{
		`version "3"`:            {"link": "3.abc"},
		"larger than":            {"link": linkOf(t, make([]byte, MaxRequestBytes+1))},
		"is not a method":        {"link": linkOf(t, []byte(`{"view":{"methods":["dfs"]}}`))},
		"has no cells":           {"link": linkOf(t, []byte(`{}`))},
		"no preset":              {"preset": "../api.go"},
		"playground's limit":     {"new": recipe{Width: 9000, Height: 1}},
		"1000 cells a side":      {"new": recipe{Width: 1001, Height: 1, Fill: judge.Maze}},
		"line 1, column 2":       {"file": file("S?G")},
		"unknown flag: --colour": {"file": file("S.G"), "flags": "--colour"},
		`"red" is not a flag`:    {"file": file("S.G"), "flags": "red"},
		"goal 7,7 is outside":    {"file": file("S.G"), "flags": "--to 7,7"},
		"swapped":                {"file": file("2 3/011/110"), "problem": "1261"},
		"position 2000000":       {"file": file("1 2000000"), "problem": "1697"},
		"has no --mean-cost":     {"file": file("S.G"), "flags": "--mean-cost"},
		"has no --turn-length":   {"file": []byte("// solve with --turn-length 2\nS.G")},
		"has no --heights":       {"file": file("S.G"), "flags": "--heights hills.asc"},
		"has no --wrap":          {"file": file("S.G"), "flags": "--wrap x"},
		"has no --depth":         {"file": file("S./.G"), "flags": "--depth 2"},
		"has no --cell-size":     {"file": file("ncols 1/nrows 1/xllcorner 0/yllcorner 0/dx 1/dy 2/5")},
		"want 4 or 6 or 8":       {"file": file("S.G"), "flags": "--moves 5"},
		"want whole numbers":     {"file": file("S.G"), "flags": "--link 0,0,1.5,0"},
		"too many flags":         {"file": file("S.G"), "flags": strings.Repeat("a ", mostWords)},
		"malformed":              {"file": 5},
	} {
		if _, failure := try[Opened](t, "v1/open", source); !strings.Contains(failure.Message, cause) {
			t.Errorf("got %+v, want %q", failure, cause)
		}
	}
}

func TestNoLibrarysWordsShowThrough(t *testing.T) {
	for want, source := range map[string]fields{
		"for a list of the flags, run sapper solve --help":               {"file": file("S.G"), "flags": "-h"},
		`invalid argument "x" for "--radius" flag: want a number`:        {"file": file("S.G"), "flags": "--radius x"},
		`invalid argument "x" for "--weighted" flag: want true or false`: {"file": file("S.G"), "flags": "--weighted=x"},
		`invalid argument "2" for "--cheapest" flag: want true or false`: {"file": file("S.G"), "flags": "--cheapest=2"},
		"the link is damaged or cut short":                               {"link": "1.abcd"},
	} {
		if _, failure := try[Opened](t, "v1/open", source); failure.Message != want {
			t.Errorf("got %+v, want %q", failure, want)
		}
	}
}

func TestATallFileIsRefusedInLittleMemory(t *testing.T) {
	const rows = 1 << 19
	var err error
	allocated := bytesAllocated(func() { _, err = openUpload(t.Context(), openRequest{File: new(bytes.Repeat([]byte(".\n"), rows))}) })
	if perRow := allocated / rows; err == nil || perRow > 40 {
		t.Errorf("got %v, after %d bytes a row", err, perRow)
	}
}

func TestARobotsMapKeepsItsInflation(t *testing.T) {
	doc, err := mapio.ReadFile("../../../mapio/testdata/room.yaml", mapio.Options{Inflate: mapio.Inflation{Radius: 9}})
	if err != nil {
		t.Fatal(err)
	}
	doc.Starts, doc.Goals = []image.Point{{0, 0}}, []image.Point{{2, 0}}
	got, err := FromDocument(t.Context(), doc)
	if err != nil || totals(solved(t, got.Scene, nil)) != "6/0" { // With no decay, each move costs 3.
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOnlyNewRulesNeedALinkOfVersion2(t *testing.T) {
	for name, version := range map[string]string{"siege": "1.", "marsh": "1.", "floors": "2.", "ram": "2.", "hexagons": "2."} {
		if link := ask[saveReply](t, "v1/save", fields{"as": "link", "scene": opened(t, fields{"preset": name})}).Text; !strings.HasPrefix(link, version) {
			t.Errorf("%s has the link %.10s…", name, link)
		}
	}
}

func TestEveryNewMapHasAWayThrough(t *testing.T) {
	for _, fill := range []judge.Kind{judge.Noise, judge.Maze, judge.Spiral} {
		for seed := range 40 {
			scene := opened(t, fields{"new": recipe{Width: 1 + seed*7%33, Height: 1 + seed*5%21, Fill: fill, Seed: uint64(seed)}})
			routes := solved(t, scene, nil).Routes
			if len(routes) == 0 || routes[0].Spent > 0 {
				t.Fatalf("%s %d: got %v", fill, seed, routes)
			}
			if cells := float64(scene.Width * scene.Height); fill == judge.Spiral && min(scene.Width, scene.Height) > 6 && routes[0].Length < cells/3 {
				t.Errorf("the way into a %d×%d spiral has length %g", scene.Width, scene.Height, routes[0].Length)
			}
		}
	}
}

func TestALongListIsRefusedInLittleMemory(t *testing.T) {
	const items = 1 << 20
	for list, cause := range map[string]string{"palette": "tiles in its palette", "links": "links", "thinWalls": "thin walls"} {
		item := map[bool]string{true: "[]", false: "{}"}[list == "thinWalls"]
		request := fmt.Appendf(nil, `{"scene":{"width":1,"height":1,%q:[%s%s]}}`, list, strings.Repeat(item+",", items), item)
		var reply []byte
		allocated := bytesAllocated(func() { reply, _ = API{}.Handle(t.Context(), "v1/solve", request) })
		if !bytes.Contains(reply, []byte(cause+", which is the playground's limit")) || allocated > 32<<20 {
			t.Errorf("%s: got %s, after %d bytes", list, reply, allocated)
		}
	}
}

// Whatever opens must be fit for every other route.
func FuzzOpen(f *testing.F) {
	f.Add([]byte(`{"link":"` + linkOfVersion1 + `"}`))
	f.Add([]byte(`{"file":"UyMKLkc=","flags":"--strength #=2 --to 1,0"}`))
	f.Add([]byte(`{"file":"NSAxNw==","problem":"1697"}`))
	f.Add([]byte(`{"new":{"width":1,"height":3,"fill":"spiral","seed":2}}`))
	f.Fuzz(func(t *testing.T, request []byte) {
		reply, code := API{}.Handle(t.Context(), "v1/open", request)
		var got Opened
		if err := json.Unmarshal(reply, &got); err != nil {
			t.Fatal(err)
		}
		if code == "" && len(got.Scene.Cells) < 1000 {
			if _, refusal := built(t, got.Scene).newFinder(); refusal == nil {
				solved(t, got.Scene, nil)
				traced(t, got.Scene, lesson.AStar)
			}
			ask[saveReply](t, "v1/save", saveRequest{got.State, "link"})
		}
	})
}

func TestARasterInWhichZeroIsACost(t *testing.T) {
	const esri = "ncols 3/nrows 2/xllcorner 0/yllcorner 0/cellsize 1/NODATA_value -1/1 0 0/5 -1 2.5"
	for _, source := range []fields{{"file": file("1 0 0/5 -1 2.5"), "flags": "--weighted --nodata=-1"}, {"file": file(esri)}} {
		scene := opened(t, source)
		link := ask[saveReply](t, "v1/save", fields{"as": "link", "scene": scene}).Text
		for _, s := range []Scene{scene, opened(t, fields{"link": link}), opened(t, fields{"file": []byte(saved(t, scene))})} {
			if got := totals(solved(t, s, nil)); got != "2.5/0" {
				t.Errorf("got %s from %+v", got, s)
			}
		}
		if got := ask[traceReply](t, "v1/trace", fields{"scene": scene, "method": "astar"}); got.Route == nil || got.Route.Length != 2.5 {
			t.Errorf("got %+v", got)
		}
	}
}
