package api

import (
	"strings"
	"testing"
)

var (
	roomImage = namedFile{"room.pgm", []byte("P2 3 2 255 254 0 254 254 254 254\n")}
	room      = namedFile{"room.yaml", []byte("image: /home/robot/room.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.1\n")}
	tileset   = namedFile{"rocks.json", []byte(`{"type":"tileset","tiles":[{"id":0,"properties":[{"name":"solid","type":"bool","value":true}]}]}`)}
	level     = namedFile{"level.json", []byte(`{"width":3,"height":2,"tilesets":[{"firstgid":1,"source":"..\\sets\\rocks.json"}],` +
		`"layers":[{"type":"tilelayer","name":"ground","width":3,"height":2,"data":[0,1,0,0,0,0]}]}`)}
)

func TestAMapOpensWithTheFilesThatItNames(t *testing.T) {
	for _, source := range []fields{
		{"files": []namedFile{roomImage, room}, "flags": "--unknown wall"},
		{"file": room.Content, "files": []namedFile{roomImage}},
		{"files": []namedFile{roomImage, tileset, level}},
	} {
		scene := opened(t, source)
		scene.To = Point{2, 0}
		if got := totals(solved(t, scene, nil)); got != "4/0" {
			t.Errorf("%s: got %s", source, got)
		}
	}
}

func TestAMissingFileIsNamed(t *testing.T) {
	for missing, source := range map[string]fields{"room.pgm": {"file": room.Content}, "rocks.json": {"files": []namedFile{roomImage, level}}} {
		if _, failure := try[Opened](t, "v1/open", source); failure.Missing != missing || strings.Contains(failure.Message, "path") {
			t.Errorf("got %+v, want %s missing", failure, missing)
		}
	}
}

func TestAHexagonalTiledMapOpensAsHexagons(t *testing.T) {
	const text = `<map orientation="hexagonal" staggeraxis="x" staggerindex="even" width="2" height="2"><objectgroup name="walls"/></map>`
	if got := opened(t, fields{"file": []byte(text)}).Rules.Moves; got != "hex-even-q" {
		t.Errorf("got %s", got)
	}
}
