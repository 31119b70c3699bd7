package api

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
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

func TestAllMissingFilesAreNamedAtOnce(t *testing.T) {
	const text = `<map width="2" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" source="a.tsx"/><tileset firstgid="5" source="../sets/rocks.json"/><tileset firstgid="9" source="sets/b.tsx"/>
		<layer name="ground" width="2" height="1"><data encoding="csv">1,9</data></layer>
		<objectgroup name="walls"><object template="door.tx"/><object template="door.tx"/><object template="gate.tx"/></objectgroup></map>`
	_, failure := try[Opened](t, "v1/open", fields{"files": []namedFile{tileset, {"level.tmx", []byte(text)}}})
	if want := []string{"a.tsx", "b.tsx", "door.tx", "gate.tx"}; !slices.Equal(failure.AllMissing, want) || failure.Missing != want[0] {
		t.Errorf("got %+v, want %v", failure, want)
	}
}

func TestAnUploadIsOneFolder(t *testing.T) {
	u := upload{fstest.MapFS{"game.tiled-project": {}}, refuseAbsent}
	for _, fsys := range []fs.FS{u, struct{ fs.FS }{u}} { // The second can list only by Open.
		if entries, err := fs.ReadDir(fsys, "."); err != nil || len(entries) != 1 || entries[0].Name() != "game.tiled-project" {
			t.Errorf("got %v, %v", entries, err)
		}
		if _, err := fs.ReadDir(fsys, "../.."); err == nil || errors.Is(err, errMissing) {
			t.Errorf("above the folder: got %v", err)
		}
	}
}

func TestAFileThatAFlagNamesIsNotTheMap(t *testing.T) {
	files := []namedFile{{Name: "mask.yaml"}, room}
	for _, flags := range []string{"--keepout mask.yaml", "--keepout='zones/mask.yaml'"} {
		if got := likeliestMaps(withoutNamed(files, flags)); !slices.Equal(got, []string{room.Name}) {
			t.Errorf("%s: got %v", flags, got)
		}
	}
}

func TestANoteSaysWhichIsTheMapIfAFileGoesUnread(t *testing.T) {
	other := namedFile{"other.txt", file("S.G")}
	for want, source := range map[string]fields{
		"": {"files": []namedFile{roomImage, room}},
		`of these files, "room.yaml" is taken for the map`: {"files": []namedFile{other, roomImage, room}},
		"the text is taken for the map, not a file":        {"file": file("S..G"), "files": []namedFile{other}},
	} {
		if got := strings.Join(ask[Opened](t, "v1/open", source).Notes, "\n"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAHexagonalTiledMapOpensAsHexagons(t *testing.T) {
	const text = `<map orientation="hexagonal" staggeraxis="x" staggerindex="even" width="2" height="2"><objectgroup name="walls"/></map>`
	if got := opened(t, fields{"file": []byte(text)}).Rules.Moves; got != "hex-even-q" {
		t.Errorf("got %s", got)
	}
}
