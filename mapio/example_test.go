package mapio_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

func ExampleRead() {
	const text = "S~~G\n" +
		".#..\n" +
		"....\n"
	doc, err := mapio.Read(strings.NewReader(text), mapio.Options{Cost: map[rune]float64{'~': 5}})
	if err != nil {
		log.Fatal(err)
	}
	finder, err := sapper.NewFinder(doc.Map, sapper.Rules{Terrain: doc.Terrain})
	if err != nil {
		log.Fatal(err)
	}
	route, err := finder.Shortest(context.Background(), sapper.Query{From: doc.Starts[0], To: doc.Goals[0]}, 0)
	fmt.Println(route.Length, err)
	// Output: 7 <nil>
}

func ExampleRead_raster() {
	const text = "1.5,-9999,1\n" +
		"0.0,0.25,2\n"
	doc, err := mapio.Read(strings.NewReader(text), mapio.Options{Weighted: true, NoData: new(-9999.0)})
	if err != nil {
		log.Fatal(err)
	}
	finder, err := sapper.NewFinder(doc.Map, sapper.Rules{})
	if err != nil {
		log.Fatal(err)
	}
	route, err := finder.Shortest(context.Background(), sapper.Query{To: image.Pt(2, 0)}, 0)
	fmt.Println(route.Length, err)
	// Output: 3.25 <nil>
}

func ExampleReadFile() {
	doc, err := mapio.ReadFile("testdata/room.yaml", mapio.Options{Radius: 0.5})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := mapio.WriteText(os.Stdout, doc); err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.World.Cell(-0.9, 0.1))
	// Output:
	// ...#.@
	// ..###.
	// ...#..
	// (0,2) <nil>
}

func ExampleReadPoints() {
	points, err := mapio.ReadPoints(strings.NewReader("row,col\n3,4\n"), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(points[0].At)
	// Output: (4,3)
}

func ExampleReadQueries() {
	queries, err := mapio.ReadQueries(strings.NewReader("# x1 y1 x2 y2\n0 0 3 4\n"), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(queries[0].From, queries[0].To, queries[0].Line)
	// Output: (0,0) (3,4) 2
}

func ExampleWriteText() {
	m, err := sapper.NewMap(3, 2)
	if err != nil {
		log.Fatal(err)
	}
	if err := m.Set(image.Pt(1, 0), sapper.Cell{Kind: sapper.Bedrock}); err != nil {
		log.Fatal(err)
	}
	options, err := mapio.WriteText(os.Stdout, &mapio.Document{Map: m, Goals: []image.Point{{2, 1}}})
	fmt.Println(options.Bedrock, err)
	// Output:
	// .@.
	// ..G
	// @ <nil>
}
