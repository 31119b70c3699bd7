package mapio_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

const rosYAML = `# made for the tests
image: pictures/map.pgm
resolution: 0.05
origin: [-1.0, 2, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
`

// readROS reads rosYAML, after the replacements, with the picture.
func readROS(t *testing.T, picture string, o opts, replacements ...string) (*mapio.Document, error) {
	t.Helper()
	return mapio.ReadFile(writeFiles(t, "map.yaml", strings.NewReplacer(replacements...).Replace(rosYAML), "pictures/map.pgm", picture), o)
}

func TestROSCells(t *testing.T) {
	const greys = "P2 7 1 255  0 89 90 100 205 206 255"
	mode := func(name string) []string { return []string{"negate: 0", "negate: 0\nmode: " + name} }
	for _, c := range []struct {
		name, picture string
		opts          opts
		replacements  []string
		want, note    string
	}{
		{"trinary", greys, none, nil, "##@@@..", ""},
		{"unknown as floor", greys, opts{Unknown: mapio.UnknownFloor}, nil, "##.....", ""},
		{"unknown as wall", greys, opts{Unknown: mapio.UnknownWall}, nil, "#####..", ""},
		{"negate", greys, none, []string{"negate: 0", "negate: 1"}, ".@@@###", ""},
		{"negate as a boolean", greys, none, []string{"negate: 0", "negate: true"}, ".@@@###", ""},
		{"thresholds are inclusive", "P2 3 1 255 0 9 255", none, []string{"0.65", "1", "0.196", "0"}, "#@.", ""},
		{"scale", greys, none, mode("Scale"), "###....", "1 to 98"},
		{"raw", greys, none, mode("RAW"), "...#@@@", "1 to 98"},
		{"99 is inscribed, and does not grow", "P2 7 1 255 0 99 0 0 0 100 0", opts{Radius: 0.05}, mode("raw"), ".#..###", ""},
		{"unexplored grey made free", greys, none, []string{"0.196", "0.25"}, "##@@...", "0.25 makes grey 205 free"},
		{"16 bits", rawPNG(3, 1, 16, 0, "", []byte("\x00\xff\xff\xce\x40\x00\x00")), none, nil, ".@#", ""},
		{"16 bits in colour", rawPNG(1, 1, 16, 2, "", []byte("\x00\xce\x40\xce\x40\xce\x40")), none, nil, "@", ""},
		{"16 bits in a PGM", "P2 2 1 65535 65535 52800", none, nil, ".@", ""},
		{"numbers in quotes", greys, none, []string{"0.65", `"0.65"`, "-1.0", "'-1'", "negate: 0", `negate: "true"`}, ".@@@###", ""},
		{"OpenCV's directive", greys, none, []string{"# made", "%YAML:1.0\n---\n#"}, "##@@@..", ""},
		{"a blank line with a tab", greys, none, []string{"negate: 0", "\t\nnegate: 0"}, "##@@@..", ""},
		{"a comment in Latin-1", greys, none, []string{"made", "cr\xe9\xe9"}, "##@@@..", ""},
		{"a key twice", greys, none, []string{"negate: 0", "negate: 0\nnegate: 1"}, "##@@@..", "line 6; the one on line 5 counts"},
		{"a yaw that is no number", greys, none, []string{"2, 0]", "2, -nan]"}, "##@@@..", "yaw of NaN"},
		{"clear pixels", pngOf("#_."), none, nil, "#@.", ""},
		{"raw ignores alpha", pngOf("#_."), none, mode("raw"), "..@", ""},
		{"yaw", greys, none, []string{"2, 0]", "2, 1.5]"}, "##@@@..", "yaw of 1.5"},
		{"radius", "P2 9 1 255 255 255 255 255 0 255 205 255 255", opts{Radius: 0.15}, nil, ".#####@#.", ""},
		{"unknown cells do not grow", "P2 2 1 255 255 205", opts{Radius: 1e300, Unknown: mapio.UnknownWall}, nil, ".#", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			checkDocument(t, must(readROS(t, c.picture, c.opts, c.replacements...)), c.want, c.note)
		})
	}
}

func TestROSRefusals(t *testing.T) {
	for _, c := range [][3]string{
		{"negate: 0\n", "", "lacks a value for negate"},
		{"negate: 0", "negate:", "lacks a value for negate"},
		{"negate: 0", "negate: maybe", "map.yaml: line 5: negate"},
		{"negate: 0", "negate: 0\nmode: binary", `"binary"`},
		{"0.05", "0", "resolution"},
		{"0.05", ".nan", "resolution"},
		{"0.05", "0,05", "line 3: resolution must be a number"},
		{"0.65", ".inf", "finite"},
		{"2, 0]", "2]", "three"},
		{"2, 0]", "2", "line 4 … [ is never closed"},
		{"-1.0", "nan", "line 4: origin must be"},
		{"negate: 0", "negate:0", "line 5 … a space must follow"},
		{"negate: 0", "\tnegate: 0", "line 5 … tab"},
		{"negate: 0", "```\nnegate: 0", "line 5 … Markdown"},
		{"resolution", "  resolution", "line 3 … indented"},
		{"pictures/map.pgm", `"C:\maps\q.pgm"`, "line 2 … escape"},
		{"pictures/map.pgm", "'map.pgm", "line 2 … never closed"},
		{"pictures/map.pgm", `"map.pgm`, "line 2 … never closed"},
		{"negate: 0", "negate: 0 mode: raw", "line 5 … two colons"},
		{"[-1.0", strings.Repeat("[", 20000), "line 4"},
		{"0.196", "0.196" + strings.Repeat("\n", 1<<16), "limit"},
		{"map.pgm", "lost.pgm", `image "pictures/lost.pgm"`},
		{"pictures/map.pgm", "pictures", "not a regular file"},
		{"pictures/map.pgm", "map.yaml", "not a PNG"},
	} {
		_, err := readROS(t, "P2 1 1 255 0", none, c[0], c[1])
		checkError(t, err, c[2])
	}
}

func TestStreamsOpenNoFiles(t *testing.T) {
	picture := writeFiles(t, "map.pgm", "P2 1 1 255 0")
	tileset := writeFiles(t, "set.tsx", "<tileset/>")
	for _, input := range []string{
		strings.Replace(rosYAML, "pictures/map.pgm", picture, 1),
		tmx(`<tileset firstgid="1" source="` + tileset + `"/>` + csvLayer("walls", "0,1,0,0,0,1")),
	} {
		_, err := mapio.Read(strings.NewReader(input), none)
		checkError(t, err, "separate file")
		if doc := must(mapio.ReadFile(writeFiles(t, "map", input), none)); len(doc.Files) != 2 {
			t.Errorf("got the files %q", doc.Files)
		}
	}
}

func TestReadFSFindsNamedFilesWithinItAlone(t *testing.T) {
	files := os.DirFS("testdata")
	doc, want := must(mapio.ReadFS(files, "room.yaml", none)), must(mapio.ReadFile("testdata/room.yaml", none))
	if draw(doc) != draw(want) || !slices.Equal(doc.Files, []string{"room.yaml", "room.pgm"}) {
		t.Errorf("got %s from %v", draw(doc), doc.Files)
	}
	yaml := must(fs.ReadFile(files, "room.yaml"))
	for _, image := range []string{"testdata/room.pgm", must(filepath.Abs("testdata/room.pgm"))} {
		_, err := mapio.ReadFS(fstest.MapFS{"a.yaml": {Data: bytes.Replace(yaml, []byte("room.pgm"), []byte(image), 1)}}, "a.yaml", none)
		checkError(t, err, "does not exist")
	}
	_, err := mapio.ReadFS(nil, "room.yaml", none)
	checkError(t, err, "nil")
}

func TestWorld(t *testing.T) {
	doc := must(readROS(t, "P2 3 2 255 0 255 255 255 255 255", none))
	if got := doc.Files[1]; got != filepath.Join(filepath.Dir(doc.Files[0]), "pictures", "map.pgm") {
		t.Errorf("the image is listed as %s", got)
	}
	if p := must(doc.World.Cell(-1, 2)); p != image.Pt(0, 1) {
		t.Errorf("the origin lies in %v, not at the bottom left", p)
	}
	if x, y := doc.World.Centre(image.Pt(2, 0)); math.Hypot(x+0.875, y-2.075) > 1e-12 || must(doc.World.Cell(x, y)) != image.Pt(2, 0) {
		t.Errorf("the top right centre is %g,%g", x, y)
	}
	for _, outside := range [][2]float64{{-1.01, 2}, {-1, 1.99}, {-0.84, 2}, {-1, 2.11}, {math.NaN(), 2}, {1e300, 2}} {
		_, err := doc.World.Cell(outside[0], outside[1])
		checkError(t, err, "from -1,2 to -0.85,2.1")
	}
}

func TestRadiusAndInflationGoByTheNearestObstacle(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 200 {
		width, height, halfCells := 1+random.IntN(16), 1+random.IntN(16), random.IntN(24)
		radius, sparseness := float64(halfCells)*0.025, 2+random.IntN(60)
		inflation := mapio.Inflation{Radius: radius + 0.01 + random.Float64()/2, Decay: 10 * random.Float64()}
		picture := fmt.Sprintf("P1 %d %d ", width, height)
		var walls []image.Point
		for i := range width * height {
			if random.IntN(sparseness) > 0 {
				picture += "0"
			} else {
				picture, walls = picture+"1", append(walls, image.Pt(i%width, i/width))
			}
		}
		doc := must(readROS(t, picture, opts{Radius: radius, Inflate: inflation}))
		for i := range width * height {
			p := image.Pt(i%width, i/width)
			cells := math.Inf(1)
			for _, w := range walls {
				cells = min(cells, math.Sqrt(float64((w.X-p.X)*(w.X-p.X)+(w.Y-p.Y)*(w.Y-p.Y))))
			}
			near := 2*cells <= float64(halfCells)
			if near != (doc.Map.At(p).Kind == sapper.Wall) {
				t.Fatalf("%s, %d half cells: %v is wrong in %s", picture, halfCells, p, draw(doc))
			}
			want := 1.0
			if !near && cells <= math.Ceil(inflation.Radius/0.05) {
				want += 2 * math.Floor(252*math.Exp(-inflation.Decay*(cells*0.05-radius))) / 252
			}
			if got := doc.Map.Costs().At(p); math.Abs(got-want) > 1e-12 {
				t.Fatalf("%s, %+v: %v costs %g, want %g", picture, inflation, p, got, want)
			}
		}
	}
}

// The values are those of Nav2's costmap: ⌊252 e^(−3 (d − 0.1))⌋ at 0.15, 0.2 and 0.25 m.
func TestInflationHasNav2sCurve(t *testing.T) {
	doc := must(readROS(t, "P1 7 1 1000000", opts{Radius: 0.1, Inflate: mapio.Inflation{Radius: 0.25, Decay: 3}}))
	checkDocument(t, doc, "###....", "")
	for i, want := range []float64{216, 186, 160, 0} {
		if got := (doc.Map.Costs().At(image.Pt(3+i, 0)) - 1) / 2 * 252; math.Abs(got-want) > 1e-9 {
			t.Errorf("%d cells off: got %g, want %g", 3+i, got, want)
		}
	}
	_, err := readROS(t, "P1 1 1 0", opts{Radius: 0.3, Inflate: mapio.Inflation{Radius: 0.2, Decay: 3}})
	checkError(t, err, "more than the robot's radius")
}

func TestKeepout(t *testing.T) {
	const room = "P2 4 2 255  255 255 255 0  255 255 205 255"
	for _, c := range []struct {
		name, mask   string
		opts         opts
		replacements []string
		want         string // the map, or parts of the error
	}{
		{"cell for cell", "P2 4 2 255  255 0 255 0  205 255 255 255", none, nil, ".@.@/..@."},
		{"unknown space is opened, but no zone", "P2 4 2 255  0 255 255 255  255 255 255 255", opts{Unknown: mapio.UnknownFloor}, nil, "@..#/...."},
		{"the radius grows no zone", "P2 1 1 255 0", opts{Radius: 0.05}, nil, "..##/@.@#"},
		{"coarser, and elsewhere", "P2 2 1 255 255 0", none, []string{"0.05", "0.1", "-1.0", "-1.1"}, "@@.#/@@@."},
		{"finer", "P2 3 3 255  255 255 255  255 0 255  255 255 255", none, []string{"0.05", "0.0167"}, "...#/@.@."},
		{"on each floor", "P2 1 1 255 0", opts{Depth: 2}, nil, "@..#/@.@."},
		{"outside", "P2 1 1 255 0", none, []string{"-1.0", "9"}, "--keepout … outside the map"},
		{"a lost image", "", none, []string{"zones.pgm", "lost.pgm"}, `--keepout "masks/zones.yaml" … "lost.pgm"`},
		{"the image itself", "P2 1 1 255 0", opts{Keepout: "masks/zones.pgm"}, nil, "not a mask's YAML"},
	} {
		t.Run(c.name, func(t *testing.T) {
			maskYAML := strings.NewReplacer(c.replacements...).Replace(strings.Replace(rosYAML, "pictures/map", "zones", 1))
			c.opts.Keepout = cmp.Or(c.opts.Keepout, "masks/zones.yaml")
			doc, err := mapio.ReadFS(fstest.MapFS{
				"maps/room.yaml": {Data: []byte(rosYAML)}, "maps/pictures/map.pgm": {Data: []byte(room)},
				"masks/zones.yaml": {Data: []byte(maskYAML)}, "masks/zones.pgm": {Data: []byte(c.mask)},
			}, "maps/room.yaml", c.opts)
			if err != nil {
				checkError(t, err, c.want)
			} else if draw(doc) != c.want || len(doc.Files) != 4 {
				t.Errorf("got %s from %q, want %s", draw(doc), doc.Files, c.want)
			}
		})
	}
}
