//go:build !wasm

package handle

import (
	"fmt"
	"math"
	"strings"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio"
)

// AsFields spells options as sapper.h names them.
func AsFields(settings []advice.Setting) string {
	fields := make([]string, len(settings))
	for i, s := range settings {
		name := advice.Option(s.Option).Word("_")
		switch value := s.Value.(type) {
		case nil:
			fields[i] = "`" + name + "`"
		case bool:
			fields[i] = name + " = 1"
		case string:
			fields[i] = fmt.Sprintf("%s = %q", name, value)
		case []string:
			fields[i] = fmt.Sprintf("`%s` holding %s", name, strings.Trim(fmt.Sprintf("%q", value), "[]"))
		case []int, []float64:
			fields[i] = fmt.Sprintf("`%s` holding %s", name, strings.Trim(fmt.Sprint(value), "[]"))
		default:
			fields[i] = fmt.Sprintf("%s = %v", name, value)
			if advice.Option(s.Option) == advice.NoData { // a list of one
				fields[i] = fmt.Sprintf("`%s` holding %v", name, value)
			}
		}
	}
	return strings.Join(fields, " and ")
}

// messagesOf returns the error of a reading or else its notes, each in pieces, as sapper_read_map gives them.
func messagesOf(doc *mapio.Document, err error) [][]any {
	const hole = "\x00" // No message has a control character of its own.
	var named []map[string]any
	leaveHole := func(settings []advice.Setting) string {
		values := map[string]any{}
		for _, s := range settings {
			values[advice.Option(s.Option).Word("_")] = forJSON(s.Value)
		}
		named = append(named, values)
		return hole
	}
	var texts []string
	if err != nil {
		texts = []string{mapio.Reword(advice.PrintableError(err), leaveHole).Error()}
	} else {
		texts = doc.NotesIn(leaveHole)
	}
	messages := make([][]any, len(texts))
	for i, text := range texts {
		for j, piece := range strings.Split(text, hole) {
			if j > 0 {
				messages[i], named = append(messages[i], named[0]), named[1:]
			}
			messages[i] = append(messages[i], piece)
		}
	}
	return messages
}

// forJSON writes a number that is not finite as text, since JSON has none.
func forJSON(value any) any {
	switch value := value.(type) {
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return strings.ToLower(fmt.Sprint(value))
		}
	case []float64:
		return []any{forJSON(value[0]), forJSON(value[1])}
	}
	return value
}
