package cli

import (
	"bytes"
	"image"
	"io"
	"math"
	"strconv"

	"github.com/sapper/sapper"
)

// An answerFormat turns answers into JSON or a line of text. It appends to a
// buffer, since routes run to millions of steps and batches to millions of lines.
type answerFormat struct {
	places
	curve   bool // the answer is a trade-off curve
	goal    bool // say which of several was reached
	steps   bool
	corners bool // only the corners among the steps
	// spill, unless it is nil, is handed the buffer when it is full, and returns it empty.
	spill func([]byte) []byte
}

// streamJSON writes an answer without holding all its text.
func (a answerFormat) streamJSON(w io.Writer, result outcome) error {
	var err error
	a.spill = func(b []byte) []byte {
		if err == nil {
			_, err = w.Write(b)
		}
		return b[:0]
	}
	a.spill(a.appendJSON(nil, result))
	return err
}

func (a answerFormat) appendJSON(b []byte, result outcome) []byte {
	b = strconv.AppendBool(append(b, `{"found":`...), result.found)
	switch {
	case result.found && a.curve:
		b = append(b, `,"tradeoffs":[`...)
		for i := range result.routes {
			b = append(a.appendRouteJSON(append(b, '{'), result, i), "},"...)
		}
		b[len(b)-1] = ']'
	case result.found:
		b = a.appendRouteJSON(append(b, ','), result, 0)
	case len(result.routes) > 0:
		b = append(a.appendRouteJSON(append(b, `,"closest":{`...), result, 0), '}')
	}
	return append(b, "}\n"...)
}

// appendRouteJSON appends the keys of an outcome's ith route.
func (a answerFormat) appendRouteJSON(b []byte, result outcome, i int) []byte {
	r := result.routes[i]
	b = strconv.AppendInt(append(a.appendLengthJSON(b, "", r), `,"spent":`...), r.Spent, 10)
	if a.goal && r.Goal != sapper.NoGoal {
		b = strconv.AppendInt(append(b, `,"goal":`...), int64(r.Goal), 10)
	}
	if a.steps {
		b = a.appendStepsJSON(append(b, `,"route":`...), a.stepsOf(r))
	}
	if result.smooth != nil {
		b = a.appendLengthJSON(append(b, ','), "smooth_", result.smooth[i])
		b = a.appendStepsJSON(append(b, `,"waypoints":`...), result.smooth[i].Steps)
	}
	return b
}

func (pl places) appendLengthJSON(b []byte, prefix string, r sapper.Route) []byte {
	key := func(b []byte, name string) []byte {
		return append(append(append(append(b, '"'), prefix...), name...), `":`...)
	}
	b = appendNumber(key(b, "length"), r.Length)
	if pl.world != nil {
		b = appendMetres(key(append(b, ','), "length_m"), r.Length*pl.metresPerLength)
	}
	if pl.world != nil && pl.isWeighted && len(r.Steps) > 0 {
		b = appendMetres(key(append(b, ','), "distance_m"), pl.metresCovered(r))
	}
	return b
}

func (a answerFormat) appendStepsJSON(b []byte, steps []sapper.Step) []byte {
	const bufferSize = 64 << 10
	b = append(b, '[')
	for i, step := range steps {
		if i > 0 {
			b = append(b, ',')
		}
		b = a.appendPlaceJSON(append(b, '{'), step.At)
		b = append(append(append(b, `,"action":"`...), step.Action.String()...), `"}`...)
		if a.spill != nil && len(b) >= bufferSize {
			b = a.spill(b)
		}
	}
	return append(b, ']')
}

// A total is one key of a field's JSON, or a matrix's, with a value for every route.
type total struct {
	key         string
	appendValue func([]byte, sapper.Route) []byte
}

func (pl places) totalsInJSON() []total {
	totals := []total{
		{"length", func(b []byte, r sapper.Route) []byte { return appendNumber(b, r.Length) }},
		{"spent", func(b []byte, r sapper.Route) []byte { return strconv.AppendInt(b, r.Spent, 10) }},
	}
	if pl.world != nil {
		totals = append(totals, total{"length_m", func(b []byte, r sapper.Route) []byte { return appendMetres(b, r.Length*pl.metresPerLength) }})
	}
	return totals
}

func (a answerFormat) stepsOf(r sapper.Route) []sapper.Step {
	if a.corners {
		return r.Corners()
	}
	return r.Steps
}

// appendLine appends an answer as one line of text.
func (a answerFormat) appendLine(b []byte, from, to image.Point, result outcome) []byte {
	b = append(a.appendPlace(append(a.appendPlace(b, from), " to "...), to), ": "...)
	if !result.found {
		b = append(b, "no route"...)
	}
	for i, r := range result.routes {
		if !result.found {
			b = append(b, "; closest: "...)
		} else if i > 0 {
			b = append(b, "; "...)
		}
		b = a.appendTotals(b, r)
		if a.steps {
			b = a.appendPoints(append(b, ", by"...), a.stepsOf(r))
		}
		if result.smooth != nil {
			b = a.appendSmooth(append(b, ", "...), result.smooth[i])
		}
	}
	return append(b, '\n')
}

func (a answerFormat) appendTotals(b []byte, r sapper.Route) []byte {
	return strconv.AppendInt(append(a.appendLengthOf(append(b, "length "...), r), ", spent "...), r.Spent, 10)
}

func (a answerFormat) appendSmooth(b []byte, smooth sapper.Route) []byte {
	return a.appendPoints(append(a.appendLengthOf(append(b, "smoothed to "...), smooth), ", by"...), smooth.Steps)
}

func (pl places) appendLengthOf(b []byte, r sapper.Route) []byte {
	if pl.world == nil || !pl.isWeighted {
		return pl.appendWithMetres(b, r.Length)
	}
	b = appendLength(b, r.Length)
	if len(r.Steps) > 0 {
		b = append(strconv.AppendFloat(append(b, " ("...), pl.metresCovered(r), 'f', 3, 64), " m on the ground)"...)
	}
	return b
}

func (pl places) appendWithMetres(b []byte, length float64) []byte {
	b = appendLength(b, length)
	if pl.world != nil {
		b = append(strconv.AppendFloat(append(b, " ("...), length*pl.metresPerLength, 'f', 3, 64), " m)"...)
	}
	return b
}

// appendPoints lists some steps, with a space before each.
func (a answerFormat) appendPoints(b []byte, steps []sapper.Step) []byte {
	for _, step := range steps {
		b = a.appendPlace(append(b, ' '), step.At)
		if step.Action != sapper.Start && step.Action != sapper.Walk {
			b = append(append(append(b, '('), step.Action.String()...), ')')
		}
	}
	return b
}

// appendNumber appends a JSON number that reads back as exactly v.
func appendNumber(b []byte, v float64) []byte {
	switch {
	case math.IsInf(v, 0):
		return append(b, "null"...)
	case v == math.Trunc(v) && math.Abs(v) < 1<<53:
		return strconv.AppendInt(b, int64(v), 10) // several times faster
	}
	return strconv.AppendFloat(b, v, 'f', -1, 64)
}

// appendMetres rounds to a nanometre, so that 0.025 is not 0.025000000000000355.
func appendMetres(b []byte, v float64) []byte {
	if math.Abs(v) < 1e6 {
		v = math.Round(v*1e9) / 1e9
	}
	return appendNumber(b, v)
}

// appendLength appends a length for people, to at most five decimal places or, if it is
// tiny, three digits.
func appendLength(b []byte, length float64) []byte {
	if length == math.Trunc(length) {
		return appendNumber(b, length)
	}
	if length < sapper.MinCost {
		return strconv.AppendFloat(b, length, 'g', 3, 64)
	}
	return bytes.TrimSuffix(bytes.TrimRight(strconv.AppendFloat(b, length, 'f', 5, 64), "0"), []byte("."))
}

func lengthText(length float64) string { return string(appendLength(nil, length)) }
