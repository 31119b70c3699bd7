package ruleflags

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper"
)

func parse(t *testing.T, line string) *Flags {
	t.Helper()
	f, set := new(Flags), pflag.NewFlagSet("", pflag.ContinueOnError)
	f.Register(set)
	f.RegisterQuestion(set, Cheapest, "")
	f.RegisterQuestion(set, Tradeoffs, "")
	if err := set.Parse(strings.Fields(line)); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return f
}

// notFlags are the rules that come from a map's legend and files, or that only the libraries have.
var notFlags = map[string]bool{"Terrain": true, "Costs": true, "Unit": true, "Steps": true, "RunScale": true}

// randomRules fills in every field by its type, so a new rule fails the test until it has a flag.
func randomRules(t *testing.T, r *rand.Rand) (rules sapper.Rules) {
	for field, value := range reflect.ValueOf(&rules).Elem().Fields() {
		switch {
		case notFlags[field.Name] || r.IntN(2) == 0:
		case value.CanInt():
			value.SetInt(2 + r.Int64N(9))
		case value.CanUint():
			value.SetUint(r.Uint64N(uint64(sapper.HexEvenQ) + 1))
		case field.Name == "Clearance":
			value.SetFloat(r.Float64() * sapper.MaxClearance)
		case value.CanFloat():
			value.SetFloat(1 + r.Float64())
		case value.Kind() == reflect.Bool:
			value.SetBool(true)
		default:
			t.Fatalf("the rule %s has no random value", field.Name)
		}
	}
	return rules
}

func TestWhatIsWrittenIsParsedBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		want := Terms{Question: Question(r.IntN(len(Questions))), Rules: randomRules(t, r), Budget: sapper.Unlimited, Within: float64(r.IntN(3)) / 3}
		want.Facing, want.InSight = sapper.Side(r.IntN(len(facings))), r.IntN(2) == 0
		if want.IsPriced() && r.IntN(2) == 0 {
			want.Budget = r.Int64N(3)
		}
		line := strings.Join(Write(want), " ")
		if got, err := parse(t, line).AsGiven(); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: got %+v, %v, want %+v", line, got, err, want)
		}
	}
}

func TestShorthandsAndAssumedPrices(t *testing.T) {
	for line, want := range map[string]string{
		"--breaks 3":                     "--break-price 1 --budget 3",
		"--mana 25":                      "--break-price 0 --jump-price 10 --budget 25",
		"--cheapest":                     "--cheapest --break-price 1",
		"--tradeoffs --jump-price 2":     "--tradeoffs --break-price 0 --jump-price 2",
		"--cheapest --cheapest=false":    "--break-price 0",
		"--moves 8 --cut-corners one":    "--break-price 0 --moves 8 --cut-corners one",
		"--moves 6 --hex odd-r --size 1": "--break-price 0 --moves 6",
	} {
		terms, _, err := parse(t, line).Resolve(false)
		if got := strings.Join(Write(terms), " "); got != want || err != nil {
			t.Errorf("%s: got %s, %v, want %s", line, got, err, want)
		}
	}
}
