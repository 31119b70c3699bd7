// Package bindings holds Sapper for C, Python and JavaScript. This test keeps the answers that those
// packages' tests expect, in testdata/answers.json, equal to the library's and true to the oracle.
package bindings

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"maps"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	et "github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

var record = flag.Bool("record", false, "rewrite testdata/answers.json")

const answersFile, casesPerFamily = "testdata/answers.json", 4

// drawsPerFamily are looked through for more cases, each with a rule that no other has.
const drawsPerFamily = 100

// An object is JSON, with JavaScript's names. A point is [x, y], and null stands for infinity.
type object = map[string]any

func TestTheSharedAnswersAreRight(t *testing.T) {
	var lines [][]byte
	used := map[string]bool{}
	for i, family := range et.Families {
		dice := et.FixedDice(i)
		for n, draws := 0, 0; n < casesPerFamily || draws < drawsPerFamily; draws++ {
			p := dice.Problem(dice.Map(family, func(d et.Dice) image.Point { return image.Pt(4+d.IntN(7), 3+d.IntN(5)) }))
			if n >= casesPerFamily && !slices.ContainsFunc(rulesIn(p), func(name string) bool { return !used[name] }) {
				continue
			}
			answers, err := answersTo(t, p)
			if err != nil || n > 0 && !isTelling(answers, p.Rules) || !fitsFloats(p) {
				continue
			}
			et.Verify(t, et.CheckQuestions, et.NewRig(p), p)
			et.Verify(t, et.CheckFields, et.NewRig(p), p)
			n++
			for _, name := range rulesIn(p) {
				used[name] = true
			}
			c := describe(p)
			c["name"], c["answers"] = fmt.Sprint(family.Name, " ", n), answers
			lines = append(lines, et.Must(json.Marshal(c)))
		}
	}
	for rule := range reflect.TypeFor[sapper.Rules]().Fields() {
		if !used[rule.Name] {
			t.Errorf("no case has the rule %s", rule.Name)
		}
	}
	text := fmt.Appendf(nil, "[\n%s\n]\n", bytes.Join(lines, []byte(",\n")))
	if *record {
		et.Must(0, os.WriteFile(answersFile, text, 0o644))
	}
	var stored, current any
	et.Must(0, cmp.Or(json.Unmarshal(et.Must(os.ReadFile(answersFile)), &stored), json.Unmarshal(text, &current)))
	if !alike(stored, current) {
		t.Errorf("%s is stale; run go test ./bindings -record", answersFile)
	}
}

// rulesIn names the fields of Rules that a problem sets, its wrap, its facing, and whether it has floors or needs sight.
func rulesIn(p et.Problem) []string {
	names := []string{"wrap " + p.Grid.Shape.Wrap.String(), fmt.Sprint("facing ", p.Query.Facing != sapper.AnySide), fmt.Sprint("floors ", p.Grid.Shape.Depth > 1)}
	names = append(names, fmt.Sprint("in sight ", p.Query.InSight))
	for rule, value := range reflect.ValueOf(p.Rules).Fields() {
		if !value.IsZero() {
			names = append(names, rule.Name)
		}
	}
	return names
}

// alike allows for rounding, which may differ between processors.
func alike(a, b any) bool {
	switch a := a.(type) {
	case float64:
		b, isNumber := b.(float64)
		return isNumber && math.Abs(a-b) <= 1e-12*math.Abs(a)
	case []any:
		b, isList := b.([]any)
		return isList && slices.EqualFunc(a, b, alike)
	case object:
		b, isObject := b.(object)
		return isObject && maps.EqualFunc(a, b, alike)
	}
	return a == b
}

// isTelling reports whether there is a route of several moves, which spends if it can.
func isTelling(answers object, rules sapper.Rules) bool {
	route, found := answers["shortest"].(object)
	return found && len(route["steps"].([]any)) > 3 && (route["spent"] != int64(0) || rules.BreakPrice+rules.JumpPrice == 0)
}

// fitsFloats reports whether JavaScript's numbers hold all that a route could spend, and JSON the maximum length.
func fitsFloats(p et.Problem) bool {
	most := max(p.Rules.BreakPrice, p.Rules.JumpPrice, int64(p.Rules.JumpSpan), p.Budget%sapper.Unlimited)
	for _, t := range p.Rules.Terrain {
		most = max(most, t.Strength)
	}
	for _, l := range p.Grid.Links {
		most = max(most, l.Price, int64(l.ClosedTo>>1))
	}
	return max(most, int64(p.Rules.Unit>>1)) < 1<<20 && !math.IsInf(p.Query.MaxLength, 1)
}

func answersTo(t *testing.T, p et.Problem) (object, error) {
	ctx, f := t.Context(), et.Must(sapper.NewFinder(p.Grid.ToMap(), p.Rules))
	var failure error
	orNull := func(route sapper.Route, err error) any {
		if err == nil {
			return routeOf(route)
		}
		if !errors.Is(err, sapper.ErrNoRoute) {
			failure = err
		}
		return nil
	}
	closest, errClosest := f.Closest(ctx, p.Query, p.Budget)
	reachable, errReachable := f.Reachable(ctx, p.Query, p.Budget, p.Trial...)
	last, isClear, errSight := f.LineOfSight(ctx, p.Query.From, p.Query.To, p.Query.Avoid...)
	curve, _ := f.Tradeoffs(ctx, p.Query, p.Budget) // With no route there is no curve.
	answers := object{
		"shortest": orNull(f.Shortest(ctx, p.Query, p.Budget)), "cheapest": orNull(f.Cheapest(ctx, p.Query, p.Budget)),
		"closest": routeOf(closest), "tradeoffs": each(curve, routeOf), "reachable": reachable,
		"corners": stepsOf(closest.Corners()), "smooth": nil,
		"sight": object{"clear": isClear, "last": pair(last)},
	}
	if smooth, err := f.Smooth(ctx, closest, p.Query.Avoid...); err == nil { // some rules refuse it
		answers["smooth"] = routeOf(smooth)
	}
	opts := sapper.FieldOptions{MaxLength: p.Query.MaxLength, Avoid: p.Query.Avoid, Facing: p.Query.Facing}
	from, errFrom := f.FieldFromAny(ctx, p.Starts(), p.Budget, opts)
	opts.GoalRadius, opts.InSight = p.Query.GoalRadius, p.Query.InSight
	if lengths := headStarts(p); lengths != nil {
		opts.HeadStarts = lengths
	}
	to, errTo := f.FieldTo(ctx, textbook.Goals(p.Query), p.Budget, opts)
	if err := cmp.Or(failure, errClosest, errReachable, errSight, errFrom, errTo); err != nil {
		return nil, err
	}
	answers["fieldFrom"], answers["fieldTo"] = totalsOf(from, p), totalsOf(to, p)
	return answers, nil
}

func headStarts(p et.Problem) []float64 {
	if goals := len(textbook.Goals(p.Query)); len(p.HeadStarts) > 0 {
		return slices.Repeat(p.HeadStarts, goals)[:goals]
	}
	return nil
}

func totalsOf(field *sapper.Field, p et.Problem) object {
	lengths, spent := make([]any, len(p.Grid.Cells)), make([]int64, len(p.Grid.Cells))
	for i := range lengths {
		if totals, err := field.Totals(p.Grid.Point(i), p.Budget); err == nil {
			lengths[i], spent[i] = totals.Length, totals.Spent
		}
	}
	return object{"lengths": lengths, "spent": spent}
}

func routeOf(r sapper.Route) any {
	return object{"length": r.Length, "spent": r.Spent, "goal": r.Goal, "steps": stepsOf(r.Steps)}
}

func stepsOf(steps []sapper.Step) []any {
	return each(steps, func(s sapper.Step) any { return []any{s.At.X, s.At.Y, s.Action} })
}

func pair(p image.Point) any { return [2]int{p.X, p.Y} }

func each[T any](values []T, convert func(T) any) []any {
	converted := []any{}
	for _, value := range values {
		converted = append(converted, convert(value))
	}
	return converted
}
