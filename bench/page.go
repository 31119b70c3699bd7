package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A page is a report's output. It keeps the first error of writing.
type page struct {
	out io.Writer
	err error
}

func (p *page) printf(format string, args ...any) {
	if p.err == nil {
		_, p.err = fmt.Fprintf(p.out, format, args...)
	}
}

// table prints Markdown that also lines up in a terminal. The first row is the
// heading, and the columns after the first are set to the right.
func (p *page) table(title string, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	p.printf("### %s\n\n", title)
	for n, row := range rows {
		p.printf("| %-*s |", widths[0], row[0])
		for i, cell := range row[1:] {
			p.printf(" %*s |", widths[i+1], cell)
		}
		if n == 0 {
			p.printf("\n|%s|", strings.Repeat("-", widths[0]+2))
			for _, width := range widths[1:] {
				p.printf("%s:|", strings.Repeat("-", width+1))
			}
		}
		p.printf("\n")
	}
	p.printf("\n")
}

// machine describes where the figures come from.
func machine() string {
	return fmt.Sprintf("%s, %s/%s, %s, one thread, %s", processor(), runtime.GOOS, runtime.GOARCH, runtime.Version(), clockName)
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return "CPU unknown"
}

// figure writes about three significant digits, with no exponent.
func figure(x float64) string {
	decimals := 0
	for limit := 99.95; x < limit && decimals < 3; limit /= 10 {
		decimals++
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

func times(ratio float64) string   { return figure(ratio) + "×" }
func percent(ratio float64) string { return fmt.Sprintf("%+.0f%%", 100*(ratio-1)) }

// A series holds a figure for each map.
type series []float64

func (s series) over(divisors series) series {
	ratios := make(series, len(s))
	for i := range s {
		ratios[i] = s[i] / divisors[i]
	}
	return ratios
}

// mean returns the geometric mean.
func (s series) mean() float64 {
	logs := 0.0
	for _, x := range s {
		logs += math.Log(x)
	}
	return math.Exp(logs / float64(len(s)))
}
