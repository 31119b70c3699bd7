package api

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/ruleflags"
)

func saved(t *testing.T, s Scene) string {
	t.Helper()
	return ask[saveReply](t, "v1/save", fields{"as": "map", "scene": s}).Text
}

func TestASavedMapOpensAsItWas(t *testing.T) {
	endsOnTerrain := drawn(t, "#.~/@H.", "--bedrock @ --cost ~=2.5 --strength H=7 --from 0,0 --to 2,0")
	endsTogether := drawn(t, "...", "--from 1,0 --to 1,0")
	for _, scene := range []Scene{opened(t, fields{"preset": "siege"}), opened(t, fields{"preset": "2178"}), endsOnTerrain, endsTogether} {
		text := saved(t, scene)
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, content := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), utf16} {
			got := opened(t, fields{"file": []byte(content)})
			if !slices.Equal(tilesOf(got), tilesOf(scene)) || got.Width != scene.Width || got.From != scene.From || got.To != scene.To ||
				totals(solved(t, got, nil)) != totals(solved(t, scene, nil)) {
				t.Errorf("this came back changed:\n%s", content)
			}
		}
	}
}

// People keep saved maps. Never change this one, nor what it opens.
func TestAMapSavedWithoutRulesOpensAndSavesAsItDid(t *testing.T) {
	const text = "// read with --bedrock @ --cost a=4 --strength b=2 --to 1,0\nSa@\n#.b\n"
	scene := opened(t, fields{"file": []byte(text)})
	if got := totals(solved(t, scene, nil)); got != "4/0" || saved(t, scene) != text {
		t.Errorf("got %s, and saved\n%s", got, saved(t, scene))
	}
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomScene(r *rand.Rand) Scene {
	s := Scene{Width: pick(r, 1, 3, 9, 14), Height: pick(r, 1, 4, 70), Palette: []Tile{plainFloor}}
	anywhere := func() Point { return Point{r.IntN(s.Width), r.IntN(s.Height)} }
	s.From, s.To = anywhere(), anywhere()
	s.Rules = classic(pick(r, ruleflags.Questions...), pick(r, moves...), r.Int64N(3), r.Int64N(2), 1+r.IntN(2), pick(r, nil, new(r.Int64N(9))))
	s.Rules.BreakLength, s.Rules.Diagonal, s.Rules.Size = pick(r, 0, 0, 2.5), pick(r, 0, 1.25), pick(r, 0, 0, 0, 0, 2)
	for range pick(r, 2, 8, 250) {
		tile := Tile{Kind: pick(r, "floor", "floor", "floor", "wall", "wall", "bedrock"), Cost: pick(r, 1, 12, 0.1+9*r.Float64()), Strength: pick(r, 1, 1+r.Int64N(99))}
		if tile.Kind == "floor" && r.IntN(8) == 0 {
			tile.OneWay = pick(r, geom.CompassPoints...)
		} else if tile.Kind == "floor" && r.IntN(40) == 0 {
			tile.Cost = pick(r, 0, 1e-9)
		}
		s.Palette = append(s.Palette, tile)
	}
	for range s.Width * s.Height {
		s.Cells = append(s.Cells, byte(pick(r, 0, r.IntN(len(s.Palette)))))
	}
	for range r.IntN(4) {
		s.Links = append(s.Links, Link{anywhere(), anywhere(), pick(r, 0, 1, 0.75), r.Int64N(2)})
		if wall := [2]Point{anywhere(), anywhere()}; s.checkThinWall(wall[0], wall[1]) == nil {
			s.ThinWalls = append(s.ThinWalls, wall)
		}
	}
	return s
}

func TestASavedSceneGivesTheSameAnswer(t *testing.T) {
	seen := map[string]int{"--weighted": 0, "--nodata": 0, "--one-way": 0, "--thin-wall": 0, "--size": 0, string(rune(sparePlane)): 0}
	for seed := range uint64(400) {
		scene := randomScene(rand.New(rand.NewPCG(seed, 0)))
		text := saved(t, scene)
		reopened := opened(t, fields{"file": []byte(text)})
		want, refusal := try[solveReply](t, "v1/solve", fields{"scene": scene})
		if refusal.Code != "" { // Rules that do not go together are kept all the same.
			if _, again := try[solveReply](t, "v1/solve", fields{"scene": reopened}); again != refusal {
				t.Fatalf("seed %d: got %+v, want %+v", seed, again, refusal)
			}
			continue
		}
		if got := solved(t, reopened, nil); totals(got) != totals(want) || saved(t, reopened) != text {
			t.Fatalf("seed %d: got %s, want %s, from\n%s", seed, totals(got), totals(want), text)
		}
		for word := range seen {
			seen[word] += strings.Count(text, word)
		}
	}
	for word, count := range seen {
		if count == 0 {
			t.Errorf("no scene had %s", word)
		}
	}
}
