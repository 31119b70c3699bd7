package mapio_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

func TestPublicMaps(t *testing.T) {
	ground := opts{Layers: []string{"Tile Layer 1"}}
	for _, c := range []struct {
		path string
		opts opts
		want string // size, floor, wall and bedrock, starts and goals; or part of the error
	}{
		{"ros/nav2_bringup/depot.yaml", none, "(604,307) [179481 5947 0]"},
		{"ros/nav2_bringup/warehouse.yaml", none, "(1006,1674) [1422292 30951 230801]"},
		{"ros/turtlebot3_world/map.yaml", none, "[7939 795 138722]"},
		{"ros/willow/willow-2010-02-18-0.10.yaml", none, "(566,608) [109207 544 234377]"},
		{"ros/p2_ascii/map.yaml", none, "(6,6) [24 11 1]"},
		{"ros/fetch_raw/3_1_16_limit.yaml", none, "(958,982)"},
		{"ros/stdr_rgba/mines.yaml", none, "(1200,615)"},
		{"images/tiny.png", none, "[(3,0)] [(7,9)]"},
		{"images/maze.gif", none, "[(1,16)] [(21,20)]"},
		{"images/maze.bmp", none, "[(9,0)] [(9,18)]"},
		{"images/maze_63423.jpg", none, "(243,261) … [(29,214)] [(210,23)]"},
		{"images/hospital_section.png", none, "(1086,443) … [] []"},
		{"tiled/manaworld/maps/007-2.tmx", none, "(58,56) [211 3037 0]"},
		{"tiled/rs-tiled/tiled_flipped.tmx", opts{Tiles: []int{3}}, "(2,2) [0 4 0]"},
		{"tiled/rs-tiled/tiled_group_layers.tmx", opts{Layers: []string{"group-2"}}, "(8,8) [55 9 0]"},
		{"tiled/rs-tiled/tiled_base64_zlib_infinite.tmx", opts{Layers: []string{"Overlay"}}, "(64,64)"},
		{"tiled/rs-tiled/tiled_xml.tmx", ground, "(100,100)"},
		{"tiled/tiled-examples/sewers.tmx", none, `its layers are "Bottom", "Top"`},
		{"tiled/tiled-examples/hexagonal-mini.tmx", opts{Tiles: []int{14}}, "(20,20)"},
		{"text/01-comma-crlf.csv", none, "(20,20)"},
		{"text/01-trailing-comma-header.txt", none, "line 3, column 1 … --floor '2'"},
		{"text/01-trailing-comma-header.txt", opts{Floor: "23"}, "(15,15)"},
		{"text/asinck-big.lay", none, "'_' … redrawing"},
		{"text/ita-underscore-input3.txt", none, "line 1 … '_'"},
		{"text/micromouse-japan2019.txt", none, "--wall 'o'"},
		{"text/micromouse-japan2019.txt", opts{Wall: "o"}, "(65,33) … [(2,31)]"},
		{"text/mms-plus-dash.map", none, "(65,33)"},
		{"text/star-S-E.txt", none, "(20,10) … [(1,7)] [(9,3)]"},
		{"text/x-S-F.txt", none, "(10,6) … [(2,0)] [(6,5)]"},
		{"text/wall-list.json", none, "list of rows"},
		{"judge/atcoder-abc007-c/01.in", none, "--first-line 4"},
		{"judge/leetcode-1293/01.in", none, "(3,5) [11 4 0]"},
	} {
		t.Run(c.path, func(t *testing.T) {
			doc, err := mapio.ReadFile(publicData(t, c.path), c.opts)
			got := fmt.Sprint(mapio.Reword(err, mapflags.Wording))
			if err == nil {
				got = fmt.Sprint(doc.Map.Bounds().Max, countKinds(doc), doc.Starts, doc.Goals)
			}
			checkParts(t, got, c.want)
		})
	}
}

func TestPublicTwinsAgree(t *testing.T) {
	same := func(o opts, paths ...string) {
		want := draw(must(mapio.ReadFile(publicData(t, paths[0]), o)))
		for _, path := range paths[1:] {
			if got := draw(must(mapio.ReadFile(publicData(t, path), o))); got != want || !strings.Contains(got, "#") {
				t.Errorf("%s differs from %s, or has no wall", path, paths[0])
			}
		}
	}
	const rs, town, test = "tiled/rs-tiled/tiled_", "tiled/phaser-tuxemon/tuxemon-town.", "ros/nav2_testmap/testmap."
	same(opts{Layers: []string{"Tile Layer 1"}}, rs+"csv.tmx", rs+"base64.tmx", rs+"base64_gzip.tmx", rs+"base64_zlib.tmx", rs+"base64_zstandard.tmx")
	same(none, town+"tmx", town+"json")
	same(none, test+"yaml", test+"png", test+"pgm", test+"bmp")
}

func TestPublicAnswers(t *testing.T) {
	for path, o := range map[string]opts{"aoc-2021-15/01": weighted, "cses-1193/07": none, "cses-1193/09": none} {
		path = publicData(t, "judge/"+path)
		answer := strings.Fields(strings.TrimPrefix(string(must(os.ReadFile(path+".out"))), "YES"))[0]
		if got := solve(t, must(mapio.ReadFile(path+".in", o))).Length; fmt.Sprint(got) != answer {
			t.Errorf("%s: got %g, want %s", path, got, answer)
		}
	}
}

func TestPublicScenariosFitTheirMaps(t *testing.T) {
	paths := must(filepath.Glob(publicData(t, "movingai/*/*.map.scen")))
	if len(paths) == 0 {
		t.Fatal("there are no scenarios")
	}
	for _, path := range paths {
		m := must(mapio.ReadFile(strings.TrimSuffix(path, ".scen"), none)).Map
		for _, q := range must(mapio.ReadQueries(strings.NewReader(string(must(os.ReadFile(path)))), nil)) {
			if q.MapSize != m.Bounds().Max || m.At(q.From).Kind != 0 || m.At(q.To).Kind != 0 {
				t.Fatalf("%s: %+v does not lie on its map's floor", path, q)
			}
		}
	}
}
