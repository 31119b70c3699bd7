package main

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// A request is one draw of the sweep: a map, rules and a question. A field from starts has the query's
// start and its OrTo, and a field to goals has its goals.
type request struct {
	*sapper.Map
	ask
	dice    *rand.Rand
	rules   sapper.Rules
	query   sapper.Query
	budget  int64
	options sapper.FieldOptions
	indexed bool
	words   []string // that describe it
}

// An ask is a question, or a kind of field.
type ask struct {
	title    string
	question textbook.Question
	extent   extent
}

type extent uint8

const (
	oneQuery extent = iota
	fieldFromStarts
	fieldToGoals
)

var asks = []ask{
	{"Shortest", textbook.Shortest, oneQuery},
	{"Cheapest", textbook.Cheapest, oneQuery},
	{"Trade-offs", textbook.Tradeoffs, oneQuery},
	{"Reachable", textbook.Reachable, oneQuery},
	{"Closest", textbook.Closest, oneQuery},
	{"Field from starts", textbook.Shortest, fieldFromStarts},
	{"Field to goals", textbook.Shortest, fieldToGoals},
	{"Cheapest field", textbook.Cheapest, fieldToGoals},
}

const (
	leastSide, greatestSide = 32, 512
	nearby                  = 24 // how far apart near ends may be, across and down
	mostTwists              = 4
)

// drawRequest returns the one that a seed and a number stand for.
func drawRequest(seed uint64, number int) *request {
	dice := rand.New(rand.NewPCG(seed, uint64(number)))
	side := sideOf(dice)
	kind := oneOf(dice, mapKinds...)
	r := &request{Map: newMap(image.Pt(side, side), kind.draw(side, dice)), ask: oneOf(dice, asks...), dice: dice}
	r.say("%s, %s of %d²", r.title, kind.name, side)
	r.drawPrices()
	r.query.From, r.query.To = r.floorIn(r.Bounds()), r.floorIn(r.Bounds())
	if dice.IntN(2) == 0 {
		r.query.To = r.floorIn(r.round(r.query.From, nearby))
	}
	r.drawTwists()
	return r
}

// sideOf draws that of a map, evenly on a logarithmic scale.
func sideOf(dice *rand.Rand) int {
	return int(leastSide * math.Pow(greatestSide/leastSide, dice.Float64()))
}

func (r *request) say(format string, args ...any) {
	r.words = append(r.words, fmt.Sprintf(format, args...))
}

func (r *request) String() string { return strings.Join(r.words, ", ") }

func (r *request) drawPrices() {
	rules, price := &r.rules, func() int64 { return oneOf[int64](r.dice, 1, 1, 2, 3, 10) }
	switch r.dice.IntN(8) {
	case 0, 1, 2:
		rules.BreakPrice = price()
		r.say("breaks at %d", rules.BreakPrice)
	case 3:
		rules.JumpPrice = price()
		r.say("jumps at %d", rules.JumpPrice)
	case 4:
		rules.BreakPrice, rules.JumpPrice = price(), price()
		r.say("breaks at %d and jumps at %d", rules.BreakPrice, rules.JumpPrice)
	default:
		return
	}
	actions := oneOf[int64](r.dice, 1, 2, 3, 5, 10, 30, 100, 0)
	if actions == 0 {
		r.budget, r.options.FullBudgetOnly = sapper.Unlimited, true
		r.say("no budget")
		return
	}
	r.budget = actions * max(rules.BreakPrice, rules.JumpPrice)
	r.say("budget %d", r.budget)
}

// drawTwists applies some that go together, in the order of the list.
func (r *request) drawTwists() {
	var chosen []int
	wanted, trial := 1+r.dice.IntN(mostTwists), r.rules
	for _, i := range r.dice.Perm(len(twists)) {
		t := twists[i]
		clashes := slices.ContainsFunc(chosen, func(other int) bool { return t.excludes&twists[other].excludes != 0 })
		if len(chosen) < wanted && !clashes && (t.suits == nil || t.suits(trial, r.ask)) {
			chosen = append(chosen, i)
		}
	}
	slices.Sort(chosen)
	for _, i := range chosen {
		twists[i].apply(r)
	}
}

// round returns the cells of the map that are at most so far from one, across and down.
func (r *request) round(p image.Point, reach int) image.Rectangle {
	return image.Rect(-reach, -reach, reach+1, reach+1).Add(p).Intersect(r.Bounds())
}

func (r *request) cellIn(area image.Rectangle) image.Point {
	return area.Min.Add(image.Pt(r.dice.IntN(area.Dx()), r.dice.IntN(area.Dy())))
}

// floorIn returns a cell of an area that is floor, unless nearly none is.
func (r *request) floorIn(area image.Rectangle) image.Point {
	p := r.cellIn(area)
	for tries := 0; tries < 100 && r.At(p).Kind != sapper.Floor; tries++ {
		p = r.cellIn(area)
	}
	return p
}

func (r *request) floorCells(count int, area image.Rectangle) (cells []image.Point) {
	for range count {
		cells = append(cells, r.floorIn(area))
	}
	return cells
}

// ends returns the goals, or a field's starts.
func (r *request) ends() []image.Point {
	if r.extent == fieldFromStarts {
		return append([]image.Point{r.query.From}, r.query.OrTo...)
	}
	return textbook.Goals(r.query)
}
