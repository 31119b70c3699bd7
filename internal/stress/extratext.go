package stress

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ExtraText says where a wrong output has text besides the right answer.
type ExtraText uint8

// The places. NoExtraText also stands for an output that lacks the right answer.
const (
	NoExtraText ExtraText = iota
	TextBefore
	TextAfter
	TextAround
)

var (
	number      = regexp.MustCompile(`-?\d+(\.\d+)?(e[+-]?\d+)?`)
	onlyNumbers = regexp.MustCompile(`^[-\d\s.,]+$`)
)

// ExtraText finds the right answer among prompts and debugging lines. It takes
// no number out of a row of numbers, which is more likely a table's.
func (t Trial) ExtraText() ExtraText {
	if t.Verdict != Wrong {
		return NoExtraText
	}
	answer := strconv.FormatInt(t.Expected, 10)
	lines := strings.Split(strings.TrimSpace(t.Stdout), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	first, last := lines[0], lines[len(lines)-1]
	switch {
	case last == answer, endsWithNumber(last, answer) && !onlyNumbers.MatchString(last):
		return TextBefore
	case strings.HasPrefix(first, answer) && slices.Equal(number.FindAllString(first, -1), []string{answer}):
		return TextAfter
	}
	// Among other lines, the last bare number is what the solution means for its answer.
	for _, line := range slices.Backward(lines) {
		if line == answer {
			return TextAround
		}
		if number.FindString(line) == line && line != "" {
			break
		}
	}
	return NoExtraText
}

func endsWithNumber(line, want string) bool {
	numbers := number.FindAllString(line, -1)
	return strings.HasSuffix(line, want) && len(numbers) > 0 && numbers[len(numbers)-1] == want
}
