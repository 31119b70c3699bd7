// Package ruleflags holds the flags that give a unit's rules and a question's terms. The command and
// the playground both parse them here, and the playground writes them for a saved map.
//
// A new rule is a row of [Flags.table], and perhaps one of the conflicts.
package ruleflags

import (
	"math"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/flagvalue"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
)

// Terms are a question and its rules: everything but the map and the ends.
type Terms struct {
	Question          Question
	Rules             sapper.Rules
	Budget            int64
	Within, MaxLength float64 // as in a [sapper.Query]
	InSight           bool
	Facing            sapper.Side
	// PricedLinks says that the map has something to spend on, whatever the rules.
	PricedLinks bool
}

// IsPriced reports whether there is anything to spend on.
func (t *Terms) IsPriced() bool {
	return t.Rules.BreakPrice > 0 || t.Rules.JumpPrice > 0 || t.PricedLinks
}

// DirectedBy returns a flag by which a move's length depends on its direction, or "".
func (t *Terms) DirectedBy() string {
	if t.Rules.TurnLength > 0 {
		return "--turn-length"
	}
	return t.ClimbsBy()
}

// ClimbsBy returns a flag that needs heights, or "".
func (t *Terms) ClimbsBy() string {
	switch r := &t.Rules; {
	case r.Tobler:
		return "--tobler"
	case r.ClimbLength+r.DropLength > 0:
		return "--climb"
	case r.MaxClimb+r.MaxDrop > 0:
		return "--max-climb"
	}
	return ""
}

// ManaPerJump is the jump price that --mana stands for.
const ManaPerJump = 10

// The words of --cut-corners and --hex, in the order of the sets of moves.
var (
	cornerRules = []string{"never", "one", "always"}
	hexLayouts  = []string{"odd-r", "even-r", "odd-q", "even-q"}
)

// facings are the words of --facing, in the order of the sides.
var facings = append([]string{sapper.AnySide.String()}, geom.CompassPoints...)

// Flags are the values of the flags. They mean something once [Flags.Register] has added them to a set, and that is parsed.
type Flags struct {
	set    *pflag.FlagSet
	direct Terms // what a flag sets by itself

	breaks, mana           int64
	moves, cutCorners, hex string
	facing                 string
	asksTwo                bool // questions
}

type row struct {
	name  string
	value flagvalue.Value
	usage string
}

func (f *Flags) table() []row {
	t, r, endless := &f.direct, &f.direct.Rules, math.Inf(1)
	return []row{
		{"breaks", flagvalue.Whole(&f.breaks, 0), "break at most `K` walls: short for --break-price 1 --budget K"},
		{"mana", flagvalue.Whole(&f.mana, 0), "jump walls with `M` mana: short for --jump-price 10 --budget M"},
		{"break-price", flagvalue.Whole(&r.BreakPrice, 0), "a break spends `P` times the wall's strength (default: no breaks)"},
		{"break-length", flagvalue.Number(&r.BreakLength, 0, sapper.MaxCost), "a break adds `T` times the wall's strength to the length, and needs no price"},
		{"jump-price", flagvalue.Whole(&r.JumpPrice, 0), "a jump spends `P` (default: no jumps)"},
		{"jump-span", flagvalue.Count(&r.JumpSpan, 1), "a jump clears up to `N` walls (default 1)"},
		{"budget", flagvalue.Whole(&t.Budget, 0), "spend at most `B` (default: no limit)"},
		{"moves", flagvalue.OneOf(&f.moves, "4", "6", "8"), "directions of a move; 6 is for hexagons"},
		{"hex", flagvalue.OneOf(&f.hex, hexLayouts...), "which rows (r) or columns (q) of hexagons are shifted"},
		{"cut-corners", flagvalue.OneOf(&f.cutCorners, cornerRules...), "whether a diagonal may pass walls"},
		{"diagonal", flagvalue.Number(&r.Diagonal, 1, 2), "a diagonal move is `D` times as long as a straight one, from 1 to 2 (default √2)"},
		{"size", flagvalue.Count(&r.Size, 1), "the unit covers `N`×N cells, and a point names its top left one"},
		{"mean-cost", flagvalue.Switch(&r.MeanCost), "a move costs the mean of the cell left and the cell entered"},
		{"turn-length", flagvalue.Number(&r.TurnLength, 0, sapper.MaxCost), "each notch of a turn adds `T` to the length: 90°, or 60° on hexagons, or 45° in eight directions"},
		{"facing", flagvalue.OneOf(&f.facing, facings...), "the unit faces this `SIDE` before its first move, such as north or south-west"},
		{"climb", pair{first: &r.ClimbLength, second: &r.DropLength, most: sapper.MaxCost},
			"a move adds UP times the height that it gains, or DOWN times what it loses, as `UP[,DOWN]`"},
		{"max-climb", pair{first: &r.MaxClimb, second: &r.MaxDrop, most: endless, off: endless},
			"no move gains more height than UP, or loses more than DOWN, as `UP[,DOWN]`"},
		{"tobler", flagvalue.Switch(&r.Tobler), "slopes lengthen a move, by Tobler's hiking function"},
		{"cell-size", pair{first: &r.CellWidth, second: &r.CellHeight, least: sapper.MinFactor, most: sapper.MaxFactor, off: 1, needsBoth: true},
			"a move east or west is W long, and one north or south H, as `W,H`; an ESRI grid may imply it"},
		{"vertical", flagvalue.Number(&r.Vertical, sapper.MinFactor, sapper.MaxFactor), "the unit may move straight to the next floor, by a move `F` long (default: only by links)"},
		{"clearance", flagvalue.Number(&r.Clearance, 0, sapper.MaxClearance), "straight lines keep `R` cells, up to 0.5, from all that is not floor"},
		{"within", flagvalue.Number(&t.Within, 0, endless), "every cell at most `R` cells from a goal is a goal"},
		{"in-sight", flagvalue.Switch(&t.InSight), "with --within, only the cells that have a clear line to the goal"},
		{"max-length", flagvalue.Number(&t.MaxLength, 0, endless), "routes longer than `L` do not count"},
	}
}

// Register adds all the flags but those of the questions.
func (f *Flags) Register(set *pflag.FlagSet) {
	f.set = set
	for _, r := range f.table() {
		flag := set.VarPF(r.value, r.name, "", r.usage)
		if r.value.Type() == "bool" {
			flag.NoOptDefVal = "true"
		}
	}
}

// Has reports whether any of these flags was given.
func (f *Flags) Has(names ...string) bool {
	return f.set != nil && slices.ContainsFunc(names, f.set.Changed)
}

// Given lists those that were, but for the questions.
func (f *Flags) Given() (names []string) {
	for _, r := range f.table() {
		if f.Has(r.name) {
			names = append(names, r.name)
		}
	}
	return names
}

// HasPrices reports whether the flags say what breaks and jumps spend.
func (f *Flags) HasPrices() bool { return f.Has("breaks", "mana", "break-price", "jump-price") }

// AsGiven returns what the flags say, whether or not the rules go together.
func (f *Flags) AsGiven() (Terms, error) {
	t := f.direct
	t.Rules.Moves, t.Facing = f.chosenMoves(), sapper.Side(max(slices.Index(facings, f.facing), 0))
	switch {
	case f.Has("breaks"):
		t.Rules.BreakPrice, t.Budget = 1, f.breaks
	case f.Has("mana"):
		t.Rules.JumpPrice, t.Budget = ManaPerJump, f.mana
	case !f.Has("budget"):
		t.Budget = sapper.Unlimited
	}
	if f.Has("max-length") {
		t.MaxLength = length.AsMaxLength(t.MaxLength)
	}
	return t, firstOf(f.ambiguities())
}

// Resolve returns what the flags mean to the command, with notes for its user, or why they do not go together.
func (f *Flags) Resolve(pricedLinks bool) (t Terms, notes []string, err error) {
	t, err = f.AsGiven()
	if err != nil {
		return t, nil, err
	}
	t.PricedLinks = pricedLinks
	if f.moves != "8" && f.cutCorners != cornerRules[0] {
		notes = append(notes, "--cut-corners has no effect without --moves 8")
	}
	if t.Facing != sapper.AnySide && t.Rules.TurnLength == 0 {
		notes = append(notes, "--facing has no effect without --turn-length")
	}
	if t.Question != Shortest && !f.HasPrices() && !pricedLinks {
		t.Rules.BreakPrice = 1
		if t.Rules.BreakLength > 0 {
			notes = append(notes, "this question needs a price, so each break spends 1; --break-price 0 makes breaks take time alone")
		}
	}
	return t, notes, firstOf(f.conflicts(&t))
}

func (f *Flags) chosenMoves() sapper.Moves {
	switch f.moves {
	case "6":
		return sapper.HexOddR + sapper.Moves(slices.Index(hexLayouts, f.hex))
	case "8":
		return sapper.Eight + sapper.Moves(slices.Index(cornerRules, f.cutCorners))
	}
	return sapper.Four
}

// chooseMoves is the inverse of chosenMoves.
func (f *Flags) chooseMoves(moves sapper.Moves) {
	switch {
	case moves >= sapper.HexOddR:
		f.moves, f.hex = "6", hexLayouts[moves-sapper.HexOddR]
	case moves >= sapper.Eight:
		f.moves, f.cutCorners = "8", cornerRules[moves-sapper.Eight]
	}
}

// Write returns the flags that give the terms, each with its value. It leaves out those that would change nothing.
func Write(t Terms) (flags []string) {
	if t.Question != Shortest {
		flags = append(flags, "--"+t.Question.String())
	}
	f := Flags{direct: t, facing: t.Facing.String()}
	f.chooseMoves(t.Rules.Moves)
	defaults := new(Flags).table()
	for i, r := range f.table() {
		value := r.value.String()
		isNeeded := value != defaults[i].value.String()
		switch r.name {
		case "break-price":
			isNeeded = true // even 0, or a price would be assumed
		case "budget":
			isNeeded = t.IsPriced() && t.Budget != sapper.Unlimited
		case "jump-span", "size":
			isNeeded = isNeeded && value != "1"
		}
		switch {
		case isNeeded && r.value.Type() == "bool":
			flags = append(flags, "--"+r.name)
		case isNeeded:
			flags = append(flags, "--"+r.name+" "+value)
		}
	}
	return flags
}
