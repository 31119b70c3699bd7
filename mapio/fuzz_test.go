package mapio_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

const fuzzCells = 1 << 12

// fuzzReader seeds the fuzzer with the tests' inputs. Each bit of its second
// argument switches one of the options on.
func fuzzReader(f *testing.F, readings []reading, refusals []refusal, options ...func(*opts)) {
	for i, r := range readings {
		f.Add(r.input, uint8(0))
		f.Add(r.input, uint8(i))
	}
	for _, r := range refusals {
		if len(r.input) < 1000 {
			f.Add(r.input, uint8(0))
		}
	}
	f.Fuzz(func(t *testing.T, input string, switches uint8) {
		o := opts{MaxCells: fuzzCells}
		for i, set := range options {
			if switches>>i&1 != 0 {
				set(&o)
			}
		}
		doc, err := mapio.Read(strings.NewReader(input), o)
		checkOutcome(t, o.Margin, doc, err)
	})
}

// checkOutcome demands a printable error, or a document that a Finder takes.
func checkOutcome(t *testing.T, margin mapio.Margin, doc *mapio.Document, err error) {
	t.Helper()
	if err != nil {
		checkPrintable(t, err.Error())
		return
	}
	checkPrintable(t, strings.Join(doc.Notes, " "))
	bounds := doc.Map.Bounds()
	if bounds.Empty() || bounds.Dx()*bounds.Dy() > fuzzCells {
		t.Errorf("the map's bounds are %v", bounds)
	}
	for _, mark := range slices.Concat(doc.Starts, doc.Goals) {
		kind := doc.Map.At(mark).Kind
		if isClosedOver := margin == mapio.MarginBedrock && kind == sapper.Bedrock; kind != sapper.Floor && !isClosedOver {
			t.Errorf("the mark at %v is not on floor", mark)
		}
	}
	if _, err := sapper.NewFinder(doc.Map, sapper.Rules{Terrain: doc.Terrain, Costs: doc.Costs, Moves: doc.Moves}); err != nil {
		t.Error(err)
	}
}

func checkPrintable(t *testing.T, message string) {
	t.Helper()
	if strings.ContainsFunc(message, unicode.IsControl) {
		t.Errorf("the message %q has a control character", message)
	}
}

func FuzzText(f *testing.F) {
	fuzzReader(f, textReadings, textRefusals,
		func(o *opts) { o.Weighted = true },
		func(o *opts) { o.Floor = " " },
		func(o *opts) { o.Wall = "0," },
		func(o *opts) { o.Cost, o.Strength = map[rune]float64{'é': 2, ' ': 3}, map[rune]int64{'"': 2} },
		func(o *opts) { o.FirstLine = 2 },
		func(o *opts) { o.Marks, o.Tiles = "P>", []int{1, 12} },
		func(o *opts) { o.NoData = new(-1.0) })
}

func FuzzCosts(f *testing.F) {
	for _, input := range costFiles {
		f.Add(input, uint8(2), uint8(1))
	}
	f.Fuzz(func(t *testing.T, input string, right, bottom uint8) {
		size := image.Pt(int(right)+1, int(bottom)+1)
		doc, err := mapio.ReadCosts(strings.NewReader(input), size, none)
		if err != nil {
			checkPrintable(t, err.Error())
		} else if layer := doc.Costs; layer.Bounds().Max != size {
			t.Errorf("the layer is %v, want %v", layer.Bounds(), size)
		}
	})
}

func FuzzPicture(f *testing.F) {
	fuzzReader(f, pictureReadings(), pictureRefusals(),
		func(o *opts) { o.Invert = true },
		func(o *opts) { o.Margin = mapio.MarginBedrock },
		func(o *opts) { o.Weighted = true })
}

// FuzzMaze varies a picture's pixels, which a fuzzer seldom reaches through a PNG's checksums.
func FuzzMaze(f *testing.F) {
	f.Add([]byte("#.####..#r.b#..###.#"), uint8(4), false)
	f.Fuzz(func(t *testing.T, pixels []byte, right uint8, closed bool) {
		width, o := int(right)+1, opts{MaxCells: fuzzCells}
		picture := fmt.Appendf(nil, "P6 %d %d 255\n", width, len(pixels)/width)
		for _, c := range pixels {
			picture = append(picture, [][]byte{{255, 255, 255}, {0, 0, 0}, {255, 0, 0}}[max(int(c%2), 2*strings.Count("rb", string(rune(c))))]...)
		}
		if closed {
			o.Margin = mapio.MarginBedrock
		}
		doc, err := mapio.Read(bytes.NewReader(picture), o)
		checkOutcome(t, o.Margin, doc, err)
	})
}

func FuzzRaster(f *testing.F) {
	var readings []reading
	for _, r := range rasters() {
		readings = append(readings, r.reading)
	}
	fuzzReader(f, readings, rasterRefusals(),
		func(o *opts) { o.Weighted = true },
		func(o *opts) { o.NoData = new(255.0) })
}

func FuzzLDtk(f *testing.F) {
	fuzzReader(f, ldtkReadings, ldtkRefusals,
		func(o *opts) { o.Level = "Cave" },
		func(o *opts) { o.Layers = []string{"Water"} })
}

func FuzzTiled(f *testing.F) {
	fuzzReader(f, append(tiledReadings(), shapeReadings()...), tiledRefusals(),
		func(o *opts) { o.Properties = []string{"solid", "a=b"} },
		func(o *opts) { o.Tiles = []int{1} },
		func(o *opts) { o.Layers = []string{"walls"} })
}

// FuzzROS keeps the image's name fixed, so that no other file is opened.
func FuzzROS(f *testing.F) {
	const named = "image: pictures/map.pgm\n"
	_, settings, _ := strings.Cut(rosYAML, named)
	f.Add(settings, 0.0)
	f.Add(settings+"mode: scale", 0.1)
	f.Add("origin: &a [0, *a, 0]\nresolution: 1\nnegate: yes\nfree_thresh: 1\noccupied_thresh: 0\nmode: raw", 1e9)
	path := writeFiles(f, "map.yaml", "", "pictures/map.pgm", "P2 3 2 255 0 90 205 255 255 100")
	f.Fuzz(func(t *testing.T, settings string, radius float64) {
		must(0, os.WriteFile(path, []byte("image: 'pictures/map.pgm'\n"+settings), 0o600))
		doc, err := mapio.ReadFile(path, opts{MaxCells: fuzzCells, Radius: radius, Inflate: mapio.Inflation{Radius: radius + 1, Decay: 3}})
		checkOutcome(t, mapio.MarginAuto, doc, err)
	})
}

func FuzzQueries(f *testing.F) {
	for input := range queryLists {
		f.Add(input, false)
	}
	f.Add("0.5 0.5 1.5 2.5", true)
	f.Fuzz(func(t *testing.T, input string, metres bool) {
		var world *mapio.World
		if metres {
			world = &mapio.World{Resolution: 1, Size: image.Pt(3, 3)}
		}
		queries, err := mapio.ReadQueries(strings.NewReader(input), world)
		if err != nil {
			checkPrintable(t, err.Error())
		}
		for i, q := range queries {
			if i > 0 && q.Line <= queries[i-1].Line || metres && !q.To.In(image.Rect(0, 0, 3, 3)) {
				t.Errorf("got %+v", queries)
			}
		}
	})
}

func FuzzPoints(f *testing.F) {
	for input := range pointLists {
		f.Add(input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		points, err := mapio.ReadPoints(strings.NewReader(input), &mapio.World{Resolution: 1, Size: image.Pt(3, 3)})
		if err != nil {
			checkPrintable(t, err.Error())
		}
		for i, p := range points {
			if i > 0 && p.Line <= points[i-1].Line || !p.At.In(image.Rect(0, 0, 3, 3)) {
				t.Errorf("got %+v", points)
			}
		}
	})
}
