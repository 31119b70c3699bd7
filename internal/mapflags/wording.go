package mapflags

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sapper/sapper/internal/advice"
)

// Wording spells options as the flags that set them.
func Wording(settings []advice.Setting) string {
	var flags []string
	for _, s := range settings {
		flag := flagOf(advice.Option(s.Option))
		for _, value := range valuesOf(s) {
			flags = append(flags, flag+value)
		}
	}
	return strings.Join(flags, " ")
}

func flagOf(option advice.Option) string {
	switch option {
	case advice.Marks:
		return "--portal or --one-way"
	case advice.Budget:
		return "--breaks or --mana"
	case advice.SearchLimit, advice.IndexLimit:
		return "--memory"
	}
	return "--" + option.Word("-")
}

// valuesOf returns what follows the flag, each time that it is repeated.
func valuesOf(s advice.Setting) (values []string) {
	switch value := s.Value.(type) {
	case nil, bool:
		return []string{""}
	case []string:
		for _, name := range value {
			values = append(values, " "+strconv.Quote(name))
		}
		return values
	case []int, []float64:
		return []string{" " + strings.Join(strings.Fields(strings.Trim(fmt.Sprint(value), "[]")), ",")}
	}
	switch advice.Option(s.Option) {
	case advice.Floor, advice.Wall, advice.Bedrock:
		for _, c := range fmt.Sprint(s.Value) {
			values = append(values, " "+strconv.QuoteRune(c))
		}
		return values
	case advice.Level:
		return []string{fmt.Sprintf(" %q", s.Value)}
	case advice.NoData: // which is often negative, and would look like a flag
		return []string{"=" + strings.ToLower(fmt.Sprint(s.Value))}
	}
	return []string{fmt.Sprint(" ", s.Value)}
}
