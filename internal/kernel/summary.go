package kernel

import "math"

// A Summary is what a search must know of a cost layer's numbers before it reads any.
// The Summarise kernel makes one about as fast as the numbers can be copied.
type Summary struct {
	Least, Most float64 // of those below infinity. Most is at least 0
	Fractions   bool    // one of those is not whole
	Bedrock     bool    // another is infinity or NaN
}

// NoNumbers returns the summary of none.
func NoNumbers() Summary { return Summary{Least: math.Inf(1)} }

// SummaryOf returns the summary of one number.
func SummaryOf(number float64) Summary { return summarisePureGo([]float64{number}) }

// With returns the summary of the numbers of both.
func (s Summary) With(t Summary) Summary {
	return Summary{min(s.Least, t.Least), max(s.Most, t.Most), s.Fractions || t.Fractions, s.Bedrock || t.Bedrock}
}

// SummaryLanes is what the vector form keeps: a summary of every eighth number, eight times.
type SummaryLanes struct {
	Numbers           []float64 // a multiple of eight, and not none
	Least, Most       [8]float64
	Fractions, Finite [8]uint64 // as masks
}

func summarisePureGo(numbers []float64) Summary {
	least, most, fractions, bedrock := math.Inf(1), 0.0, false, false
	for _, number := range numbers {
		switch {
		case number >= least && number <= most: // as nearly all are
		case number <= math.MaxFloat64:
			least, most = min(least, number), max(most, number)
		default:
			bedrock = true
			continue
		}
		fractions = fractions || number != math.Trunc(number)
	}
	return Summary{least, most, fractions, bedrock}
}
