package mapio_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

// compare times work and baseline in turn, and reports the ratio of their best times.
func compare(b *testing.B, unit string, work, baseline func()) {
	b.Helper()
	best := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, run := range []func(){work, baseline} {
			runtime.GC()
			start := time.Now()
			run()
			best[i] = min(best[i], time.Since(start))
		}
	}
	b.ReportMetric(float64(best[0].Nanoseconds()), "ns/op")
	b.ReportMetric(best[0].Seconds()/best[1].Seconds(), unit)
}

var checksum byte

// BenchmarkText reads a file of 100 MB. One pass is loading the same file and
// adding up its bytes in a plain loop.
func BenchmarkText(b *testing.B) {
	for _, c := range []struct {
		name string
		text func() string
	}{
		{"characters", func() string { return noise(10000, "") }},
		{"drawing", func() string { return strings.NewReplacer("0", " ", "1", "#").Replace(noise(10000, "")) }},
		{"CSV", func() string { return noise(7072, ",") }},
		{"spaced CSV", func() string { return noise(5774, ", ") }},
	} {
		b.Run(c.name, func(b *testing.B) {
			path := writeFiles(b, "noise.txt", c.text())
			read := func() { must(mapio.ReadFile(path, none)) }
			compare(b, "passes", read, func() {
				var sum byte
				for _, c := range must(os.ReadFile(path)) {
					sum += c
				}
				checksum = sum
			})
			b.ReportMetric(float64(allocated(read))/float64(must(os.Stat(path)).Size()), "memory/file")
		})
	}
}

// BenchmarkPerfect4k reads a maze of 16 million pixels, and finds its route,
// against the time that image/png takes to decode it.
func BenchmarkPerfect4k(b *testing.B) {
	path := publicData(b, "images/perfect4k.png")
	data := must(os.ReadFile(path))
	decode := func() { must(png.Decode(bytes.NewReader(data))) }
	b.Run("read", func(b *testing.B) {
		compare(b, "decodes", func() { must(mapio.ReadFile(path, none)) }, decode)
	})
	b.Run("read and solve", func(b *testing.B) {
		compare(b, "decodes", func() {
			if route := solve(b, must(mapio.ReadFile(path, none))); route.Length != 62544 {
				b.Fatalf("the route has length %g", route.Length)
			}
		}, decode)
	})
}

// solve returns the shortest route between the marks, or else the corners.
func solve(t testing.TB, doc *mapio.Document) sapper.Route {
	t.Helper()
	size := doc.Map.Bounds().Max
	query := sapper.Query{To: size.Sub(image.Pt(1, 1))}
	if len(doc.Starts) > 0 {
		query = sapper.Query{From: doc.Starts[0], To: doc.Goals[0]}
	}
	finder := must(sapper.NewFinder(doc.Map, sapper.Rules{Terrain: doc.Terrain}))
	return must(finder.Shortest(t.Context(), query, 0))
}

func BenchmarkRaster(b *testing.B) {
	const side = 1000
	random := rand.New(rand.NewPCG(5, 6))
	var text []byte
	for i := range side * side {
		text = fmt.Appendf(text, "%.6f%c", 1+9*random.Float64(), " \n"[(i%side+1)/side])
	}
	for b.Loop() {
		must(mapio.Read(bytes.NewReader(text), weighted))
	}
}
