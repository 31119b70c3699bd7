package ruleflags

import (
	"errors"
)

type conflict struct {
	found bool
	why   string
}

func firstOf(conflicts []conflict) error {
	for _, c := range conflicts {
		if c.found {
			return errors.New(c.why)
		}
	}
	return nil
}

// ambiguities are flags that set the same thing.
func (f *Flags) ambiguities() []conflict {
	breaks, mana := f.Has("breaks"), f.Has("mana")
	return []conflict{
		{breaks && mana, "--breaks and --mana do not go together, as there is one budget: give --break-price, --jump-price and --budget"},
		{breaks && f.Has("break-price"), "--breaks already sets --break-price: give --break-price with --budget instead"},
		{breaks && f.Has("budget"), "--breaks already sets --budget"},
		{mana && f.Has("jump-price"), "--mana already sets --jump-price: give --jump-price with --budget instead"},
		{mana && f.Has("budget"), "--mana already sets --budget"},
	}
}

const hexNeedsSix = "--hex needs --moves 6"

// conflicts are terms that do not go together. The library would refuse most of them too, but could not name the flags.
func (f *Flags) conflicts(t *Terms) []conflict {
	r := &t.Rules
	return []conflict{
		{r.Tobler && r.ClimbLength+r.DropLength > 0, "--tobler does not go with --climb: each says what a slope costs"},
		{r.Size > 1 && t.DirectedBy() != "", "--size does not go with " + t.DirectedBy()},
		{f.Has("diagonal") && f.moves != "8", "--diagonal needs --moves 8"},
		{f.Has("hex") && f.Has("moves") && f.moves != "6", hexNeedsSix},
		{r.Size > 1 && f.moves == "6", "--size does not go with --moves 6: a unit larger than one cell is a square"},
		{t.InSight && t.Within == 0, "--in-sight needs a range: give --within, which may be inf"},
		{f.asksTwo, "--cheapest and --tradeoffs are different questions: the first of the trade-offs is the cheapest route"},
		{f.Has("budget") && !t.IsPriced(), "--budget needs something to spend it on: give --break-price, --jump-price or a --link with a price"},
		{r.JumpSpan > 1 && r.JumpPrice == 0, "--jump-span needs a jump price: give --jump-price or --mana"},
		{r.Size > 1 && r.JumpPrice > 0, "--size does not go with a jump price: a unit larger than one cell cannot jump"},
	}
}
