//go:build !linux

package memory

import "math"

func roomUnderCap() (room int64, capped bool) { return math.MaxInt64, false }
