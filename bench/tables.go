package main

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A table is rows of cells. The first is the heading.
type table [][]string

// tables are listed by SOURCE/TITLE.
type tables map[string]table

// read takes in those of some Markdown.
func (all tables) read(source, text string) {
	var key string
	for line := range strings.Lines(text) {
		title, isTitle := strings.CutPrefix(line, "### ")
		switch {
		case isTitle:
			key = source + "/" + strings.TrimSpace(title)
		case strings.HasPrefix(line, "| "):
			cells := strings.Split(strings.Trim(line, "|\r\n"), "|")
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			all[key] = append(all[key], cells)
		}
	}
}

var aFigure = regexp.MustCompile(`^[\d.]+(×|%| ms| MB)?$`)

// markdown sets the columns that hold figures to the right. It pads nothing, so that a new figure changes one line.
func (t table) markdown() (text string) {
	for i, row := range t {
		text += "| " + strings.Join(row, " | ") + " |\n"
		if i > 0 {
			continue
		}
		for column := range row {
			if slices.ContainsFunc(t[1:], func(row []string) bool { return aFigure.MatchString(row[column]) }) {
				text += "|--:"
			} else {
				text += "|---"
			}
		}
		text += "|\n"
	}
	return text
}

// beside returns t with some columns of a table that has the same rows, under new headings.
func (t table) beside(other table, columns map[int]string) (wider table) {
	for i, row := range t[:min(len(t), len(other))] {
		row = slices.Clone(row)
		for _, column := range slices.Sorted(maps.Keys(columns)) {
			if i == 0 {
				row = append(row, columns[column])
			} else {
				row = append(row, other[i][column])
			}
		}
		wider = append(wider, row)
	}
	return wider
}

// A headline is a row of the README's table. Its figures are in the row of another that opens with some cells.
type headline struct {
	what, against string
	from          string
	opening       []string
}

var headlines = []headline{
	{"A route on plain cells, in eight directions", "A*", "speed/Summary", []string{"Plain, eight directions"}},
	{"The same in four directions", "BFS", "speed/Summary", []string{"Plain, four directions"}},
	{"The same", "gruid's jump point search", "rivals/Summary", []string{"Plain, four directions", "gruid, JPS"}},
	{"A route over terrain costs", "A*", "speed/Summary", []string{"Terrain, eight directions"}},
	{"A field over them, for any number of units", "Dijkstra", "speed/Summary", []string{"Terrain, field"}},
	{"A route that may break 10 walls", "BFS over (cell, spent)", "speed/Summary", []string{"10 breaks"}},
	{"A field for units with 3 charges", "least-spent BFS", "speed/Summary", []string{"Field, 3 breaks"}},
	{"2000 random requests, near and far, under every rule", "the textbook method for each", "sweep/Summary", []string{"All"}},
	{"The same with no vector instructions", "the same", "pure sweep/Summary", []string{"All"}},
	{"A game's short, frequent jobs", "code written for each", "everyday/Overall", []string{"All"}},
	{"From Python, a cost surface", "scikit-image", "python/Rasters", []string{"A field"}},
	{"From JavaScript, a route in eight directions", "PathFinding.js's jump point search", "javascript/Libraries", []string{"Eight directions", "PathFinding.js, JPS"}},
	{"From JavaScript, a plain field read into your array", "hand-written BFS", "javascript/Jobs", []string{"A plain field, into an array that is kept"}},
}

// combine adds the tables that draw on several sources.
func (all tables) combine(now time.Time) (err error) {
	all["pages/Baselines"] = all["speed/Summary"].beside(all["held-out/Summary"], map[int]string{2: "Held-out maps", 3: "Worst"})
	all["pages/Sweep"] = all["sweep/Summary"].beside(all["pure sweep/Summary"], map[int]string{2: "Pure Go: slower", 3: "Mean", 6: "Worst"})
	lines := all["scen/Published lengths"]
	all["pages/Run"] = table{
		{"Date", "Processor", "Cores", "Go", "Python", "JavaScript", "Published lengths that match"},
		{
			now.Format(time.DateOnly), processor(), strconv.Itoa(runtime.NumCPU()), runtime.Version() + ", " + runtime.GOOS,
			all["python/Versions"].last(), all["javascript/Versions"].last(), lines.last(),
		},
	}
	summary := table{{"Job", "Against", "Mean", "Worst"}}
	for _, h := range headlines {
		t := all[h.from]
		i := slices.IndexFunc(t, func(row []string) bool { return slices.Equal(row[:len(h.opening)], h.opening) })
		if i < 0 {
			err = errors.Join(err, fmt.Errorf("the table %q has no row %q", h.from, h.opening))
			continue
		}
		// A table of several instruction sets has the best one's mean after the baseline's name.
		mean, worst := max(slices.Index(t[0], "Mean"), slices.Index(t[0], "Baseline")+1), slices.Index(t[0], "Worst")
		summary = append(summary, []string{h.what, h.against, t[i][mean], t[i][worst]})
	}
	all["pages/Headlines"] = summary
	return err
}

// last returns the bottom right cell, if there is one.
func (t table) last() string {
	if len(t) == 0 {
		return ""
	}
	row := t[len(t)-1]
	return row[len(row)-1]
}
