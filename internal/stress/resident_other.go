//go:build unix && !linux

package stress

import (
	"os/exec"
	"strconv"
	"strings"
)

// residentBytes returns the memory that a process group holds, or 0 if it is unknown.
func residentBytes(group int) (total int64) {
	table, _ := exec.Command("ps", "-A", "-o", "pgid=", "-o", "rss=").Output()
	for line := range strings.Lines(string(table)) {
		if fields := strings.Fields(line); len(fields) == 2 && fields[0] == strconv.Itoa(group) {
			kibibytes, _ := strconv.ParseInt(fields[1], 10, 64)
			total += kibibytes << 10
		}
	}
	return total
}
