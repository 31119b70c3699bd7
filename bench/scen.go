package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
	"github.com/sapper/sapper/mapio"
)

// reportScenarios checks Sapper against the optimal lengths that come with the
// Moving AI maps: eight directions, cutting no corner. It replays every route.
func reportScenarios(o options, p *page) error {
	paths, err := dataFiles(o.data, "*.scen")
	if err != nil {
		return err
	}
	rows, total := [][]string{{"File", "Lines that match"}}, 0
	for _, path := range paths {
		lines, err := checkScenario(path, o.every)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		rows, total = append(rows, []string{filepath.Base(path), strconv.Itoa(lines)}), total+lines
	}
	p.table("Published lengths", append(rows, []string{"All", strconv.Itoa(total)}))
	return nil
}

// mapOf returns the map beside a scenario: NAME.map.scen and NAME-even-1.scen
// are both on NAME.map. The path inside the file is often out of date.
func mapOf(scenario string) string {
	name, _, _ := strings.Cut(filepath.Base(scenario), "-even-")
	return filepath.Join(filepath.Dir(scenario), strings.TrimSuffix(name, ".map.scen")+".map")
}

func readScenario(path string) ([]mapio.Query, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	queries, err := mapio.ReadQueries(file, nil)
	return queries, errors.Join(err, file.Close())
}

func checkScenario(path string, every int) (lines int, err error) {
	doc, err := mapio.ReadFile(mapOf(path), mapio.Options{})
	if err != nil {
		return 0, err
	}
	queries, err := readScenario(path)
	if err != nil {
		return 0, err
	}
	world := textbook.World{Cells: doc.Map, Rules: sapper.Rules{Moves: sapper.Eight}}
	finder, err := sapper.NewFinder(doc.Map, world.Rules)
	if err != nil {
		return 0, err
	}
	var buffer sapper.Buffer
	// From the end, where the longest routes are.
	for i := len(queries) - 1; i >= 0; i -= every {
		q := queries[i]
		route, err := finder.Shortest(context.Background(), sapper.Query{From: q.From, To: q.To, Buffer: &buffer}, 0)
		if err == nil {
			err = world.Replay(route, q.From, q.To)
		}
		// The files give two decimals, or six significant digits.
		if err == nil && math.Abs(route.Length-q.Length) > 0.0051+1e-6*q.Length {
			err = fmt.Errorf("got length %v, but %v is published", route.Length, q.Length)
		}
		if err != nil {
			return lines, fmt.Errorf("line %d: %w", q.Line, err)
		}
		lines++
	}
	return lines, nil
}
