package stress

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// residentBytes returns the memory that a process group holds, or 0 if it is unknown.
func residentBytes(group int) (total int64) {
	const groupField, pagesField = 2, 21 // after the command's name, which may hold spaces
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path) // A process may have ended.
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) > pagesField && fields[groupField] == strconv.Itoa(group) {
			pages, _ := strconv.ParseInt(fields[pagesField], 10, 64)
			total += pages * int64(os.Getpagesize())
		}
	}
	return total
}
