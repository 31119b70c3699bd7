package ruleflags

import (
	"context"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper"
)

// A Question is the part of the trade-off curve that is asked for.
type Question uint8

// The questions.
const (
	Shortest Question = iota
	Cheapest
	Tradeoffs
)

// Questions holds their names, in that order. But for the first, those are flags too.
var Questions = []string{"shortest", "cheapest", "tradeoffs"}

func (q Question) String() string { return Questions[q] }

// Ask returns the routes that answer the question: one, or a whole curve.
func (q Question) Ask(ctx context.Context, f *sapper.Finder, query sapper.Query, budget int64) ([]sapper.Route, error) {
	one := f.Shortest
	switch q {
	case Tradeoffs:
		return f.Tradeoffs(ctx, query, budget)
	case Cheapest:
		one = f.Cheapest
	}
	route, err := one(ctx, query, budget)
	if err != nil {
		return nil, err
	}
	return []sapper.Route{route}, nil
}

// RegisterQuestion adds the flag that asks one.
func (f *Flags) RegisterQuestion(set *pflag.FlagSet, q Question, usage string) {
	set.BoolFunc(q.String(), usage, func(text string) error {
		isAsked, err := strconv.ParseBool(text)
		switch asked := &f.direct.Question; {
		case isAsked:
			f.asksTwo = f.asksTwo || *asked != Shortest && *asked != q
			*asked = q
		case *asked == q:
			*asked = Shortest
		}
		return err
	})
}
