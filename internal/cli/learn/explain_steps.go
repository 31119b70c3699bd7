package learn

import (
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/textbook/lesson"
)

// What --steps shows of a large search.
const (
	shownEvents  = 10000
	shownQueue   = 8
	shownSide    = 100
	shownPerLine = 10 // positions, where there is no grid
)

// A stepsText tells the story of one method's search.
type stepsText struct {
	strings.Builder
	in *judge.Input
	lesson.Result
}

func printSteps(cmd *cobra.Command, in *judge.Input, problem *lesson.Problem, method lesson.Method, memoryLimit int64) error {
	result, err := method.Run(cmd.Context(), problem, lesson.Options{
		TraceLimit: shownEvents, Distances: true, MemoryLimit: memoryLimit,
	})
	if err != nil {
		return err
	}
	t := stepsText{in: in, Result: result}
	t.printf("%s: %s\n", method, method.Title())
	t.legend(method)
	t.steps()
	t.distances(problem.Size())
	_, err = io.WriteString(cmd.OutOrStdout(), t.String()+"\n")
	return err
}

func (t *stepsText) printf(format string, args ...any) { fmt.Fprintf(&t.Builder, format, args...) }

func (t *stepsText) legend(method lesson.Method) {
	t.printf("An entry is %s.", t.entryText("x,y", "position", "moves", "spent"))
	if method == lesson.AStar {
		t.printf(" The first is the one with the least moves plus estimate.")
	}
	t.printf(" A queue is listed from its front.\n\n")
}

func (t *stepsText) entryText(cell, position, moves, spent any) string {
	switch p := t.in.Problem; {
	case !p.HasGrid():
		return fmt.Sprintf("(%v %v)", position, moves)
	case p.Prints == judge.Walls:
		return fmt.Sprintf("(%v %v)", cell, spent)
	case p.Price() == 0:
		return fmt.Sprintf("(%v %v)", cell, moves)
	}
	return fmt.Sprintf("(%v %v %v)", cell, moves, spent)
}

func (t *stepsText) entries(indices ...int) string {
	if len(indices) == 0 {
		return "empty"
	}
	var words []string
	for _, i := range indices[:min(len(indices), shownQueue)] {
		e := t.Trace.Entries[i]
		words = append(words, t.entryText(console.PointText(e.At), e.At.X, e.Length, e.Spent))
	}
	if len(indices) > shownQueue {
		words = append(words, fmt.Sprintf("and %d more", len(indices)-shownQueue))
	}
	return strings.Join(words, " ")
}

// steps prints each pop, the pushes that follow it, and the queue that they leave.
func (t *stepsText) steps() {
	events := t.Trace.Events
	queue, visits := t.Trace.Apply(nil, events[0]), 0
	for events = events[1:]; len(events) > 0; {
		pop, pushed := events[0], map[lesson.Op][]int{}
		queue = t.Trace.Apply(queue, pop)
		for events = events[1:]; len(events) > 0 && events[0].Op.IsPush(); events = events[1:] {
			queue = t.Trace.Apply(queue, events[0])
			pushed[events[0].Op] = append(pushed[events[0].Op], events[0].Entry)
		}
		if len(events) == 0 && t.Trace.Truncated { // Some of its pushes may be missing.
			t.printf("      and %s\n", console.Counted(int64(t.Visits-visits), "more visit"))
			return
		}
		visits++
		t.printf("%4d  pop %s", visits, t.entries(pop.Entry))
		t.printf("%s", map[lesson.Op]string{lesson.Drop: ", which cannot do better", lesson.Arrive: ", the goal"}[pop.Op])
		if front := pushed[lesson.PushFront]; front != nil {
			t.printf(", push to the front %s", t.entries(front...))
		}
		if back := pushed[lesson.PushBack]; back != nil {
			t.printf(", push %s", t.entries(back...))
		}
		t.printf("\n      queue %s\n", t.entries(queue...))
	}
}

func (t *stepsText) distances(size image.Point) {
	measure := "moves"
	if t.in.Problem.Prints == judge.Walls {
		measure = "walls broken"
	}
	if !t.in.Problem.HasGrid() {
		size = image.Pt(shownPerLine, (size.X+shownPerLine-1)/shownPerLine)
		t.printf("\nFewest moves to each position, %d a line from 0, when the search stopped (. not reached):\n", shownPerLine)
	} else {
		t.printf("\nFewest %s to each cell when the search stopped (. not reached, # a wall not reached):\n", measure)
	}

	shown := image.Pt(min(size.X, shownSide), min(size.Y, shownSide))
	rows, width := make([][]string, shown.Y), 1
	for y := range rows {
		for x := 0; x < shown.X && y*size.X+x < len(t.Distances); x++ {
			text := "."
			if distance := t.Distances[y*size.X+x]; !math.IsInf(distance, 1) {
				text = strconv.Itoa(int(distance))
			} else if t.in.Map.At(image.Pt(x, y)).Kind == sapper.Wall {
				text = "#"
			}
			rows[y], width = append(rows[y], text), max(width, len(text))
		}
	}
	for _, row := range rows {
		for _, text := range row {
			t.printf(" %*s", width, text)
		}
		t.printf("\n")
	}
	if shown != size {
		t.printf("The table is cut to its first %d rows and %d columns.\n", shown.Y, shown.X)
	}
}
