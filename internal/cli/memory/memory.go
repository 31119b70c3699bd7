// Package memory decides how much the command may take: what --memory says, or what a cap on the process leaves.
package memory

import (
	"errors"
	"math"
	"runtime/debug"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
)

// A Flag is --memory, in bytes. At 0 it was not given.
type Flag int64

// Register adds the flag.
func (f *Flag) Register(cmd *cobra.Command) {
	cmd.Flags().Var(f, "memory", "the most memory for searching, as a `SIZE` such as 512MiB (default: 2GiB, or what a cap leaves)")
}

// Set reads a size.
func (f *Flag) Set(s string) error {
	bytes, err := units.RAMInBytes(s)
	if err != nil || bytes < 1 {
		return errors.New("want a size, such as 512MiB or 4GiB")
	}
	*f = Flag(bytes)
	return nil
}

func (f Flag) String() string {
	if f == 0 {
		return ""
	}
	return units.BytesSize(float64(f))
}

// Type names the value in help.
func (f Flag) Type() string { return "size" }

// Words returns none, so that a shell offers no files.
func (f Flag) Words() []string { return nil }

// Limit returns the memory for searching. Call it once the map is loaded.
func (f Flag) Limit() int64 {
	if f != 0 {
		return int64(f)
	}
	if room, capped := roomUnderCap(); !capped || searchShare(room) == sapper.DefaultMemoryLimit {
		return sapper.DefaultMemoryLimit
	}
	debug.FreeOSMemory() // the map's text is garbage by now
	room, _ := roomUnderCap()
	return searchShare(room)
}

// searchShare leaves a part of the room for routes, pictures and garbage.
func searchShare(room int64) int64 {
	return min(max(room/4*3, 1<<20), sapper.DefaultMemoryLimit)
}

// RoomToRead returns the memory that an input may take: what a cap leaves, or else the machine's.
func RoomToRead() int64 {
	room, _ := roomUnderCap()
	if machine, err := memlimit.FromSystem(); err == nil {
		room = min(room, int64(machine))
	}
	return max(min(room, math.MaxInt)/10*9, 1<<20)
}

// CollectWithinCap tells the garbage collector of a cap on the process, which
// it would otherwise run into. GOMEMLIMIT wins if it is lower.
func CollectWithinCap() {
	if room, capped := roomUnderCap(); capped {
		held := runtimeBytes("total") - runtimeBytes("heap/released")
		debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), held+room/10*9))
	}
}

// runtimeBytes returns the size of one of the runtime's classes of memory.
func runtimeBytes(class string) int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/" + class + ":bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
