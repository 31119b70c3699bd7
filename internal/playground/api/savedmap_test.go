package api

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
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

func TestAHeadingIsLeftOutOnlyIfThePageAndTheCommandNeedNone(t *testing.T) {
	for _, c := range []struct{ rows, flags, want string }{
		{"S#G/...", "", "S#G\n...\n"},
		{"S##G", "", "// solve with --break-price 1 --budget 2\nS##G\n"},
		{"S##G", "--breaks 0", "// solve with --break-price 1 --budget 0\nS##G\n"},
		{"S.G", "--link 0,0,2,0,1,3", "// read with --link 0,0,2,0,1,3\n// solve with --break-price 1 --budget 0\nS.G\n"},
	} {
		if got := saved(t, drawn(t, c.rows, c.flags)); got != c.want {
			t.Errorf("got\n%s\nwant\n%s", got, c.want)
		}
	}
}
