package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// roomUnderCap returns how much more memory the process may take, if its
// cgroup or a resource limit caps it.
func roomUnderCap() (room int64, capped bool) {
	var mapped, resident, data, other int64
	if pages, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(pages), &mapped, &resident, &other, &other, &other, &data) // what is not read counts as 0
	}
	page := int64(os.Getpagesize())
	// Released memory stays mapped, and the runtime uses it again before it maps more.
	reusable := runtimeBytes("heap/released")

	room = math.MaxInt64
	if limit, err := memlimit.FromCgroup(); err == nil && isCap(limit) {
		room = int64(limit) - resident*page
	}
	for resource, pages := range map[int]int64{syscall.RLIMIT_AS: mapped, syscall.RLIMIT_DATA: data} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && isCap(limit.Cur) {
			// These caps also count new threads' stacks, and the holes that growing slices leave.
			const stacks = 32 << 20
			room = min(room, (int64(limit.Cur)-pages*page+reusable-stacks)/3*2)
		}
	}
	return max(room, 0), room != math.MaxInt64
}

func isCap(limit uint64) bool { return limit > 0 && limit < 1<<62 }
