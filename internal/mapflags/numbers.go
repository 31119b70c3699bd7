package mapflags

import (
	"errors"
	"fmt"
	"math"
	"strconv"
)

// ParseWhole reads a decimal number. The flag package's own integers would read 010 as 8.
func ParseWhole(text string, least int64) (int64, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange) && n > 0:
		return 0, fmt.Errorf("the most is %d", n)
	case err != nil || n < least:
		return 0, fmt.Errorf("want a whole number, %d or more", least)
	}
	return n, nil
}

// ParseNumber reads a real number in a range.
func ParseNumber(text string, least, most float64) (float64, error) {
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case err == nil && n >= least && n <= most:
		return n, nil
	case math.IsInf(most, 1):
		return 0, fmt.Errorf("want a number, %g or more", least)
	}
	return 0, fmt.Errorf("want a number from %g to %g", least, most)
}
