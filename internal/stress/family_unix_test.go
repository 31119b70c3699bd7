//go:build unix

package stress

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"testing"
	"time"
)

func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience / 2); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func pidIn(file string) int {
	text, _ := os.ReadFile(file)
	pid, _ := strconv.Atoi(string(text))
	return pid
}

func TestNoGrandchildIsLeft(t *testing.T) {
	for _, place := range []string{"together", "apart"} {
		for _, ending := range []string{"exit", "timeout", "cancel"} {
			t.Run(place+"/"+ending, func(t *testing.T) {
				if place == "apart" && runtime.GOOS != "linux" {
					t.Skip("only Linux can adopt a process that leaves its group")
				}
				file := filepath.Join(t.TempDir(), "pid")
				leaveGrandchild(t, file, place, ending)
				if pid := pidIn(file); pid <= 0 {
					t.Fatal("there was no grandchild")
				} else if !eventually(func() bool { return syscall.Kill(pid, 0) != nil }) {
					_ = syscall.Kill(pid, syscall.SIGKILL)
					t.Error("the grandchild lives")
				}
			})
		}
	}
}

func leaveGrandchild(t *testing.T, file, place, ending string) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	switch ending {
	case "exit":
		if got, err := program("spawn", file, place)(ctx, "", patience/2); err != nil || got.Verdict != Passed {
			t.Errorf("got %+v, %v", got, err)
		}
	case "timeout":
		// A busy machine may need longer to get as far as the grandchild.
		for timeout := 100 * time.Millisecond; pidIn(file) == 0 && timeout < patience; timeout *= 2 {
			if got, err := program("spawn", file, place, "hang")(ctx, "", timeout); err != nil || got.Verdict != Hung {
				t.Fatalf("got %+v, %v", got, err)
			}
		}
	case "cancel":
		go func() {
			eventually(func() bool { return pidIn(file) != 0 })
			cancel()
		}()
		if _, err := program("spawn", file, place, "hang")(ctx, "", patience); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestOtherChildrenAreSpared(t *testing.T) {
	other := exec.Command(os.Args[0], "solution", "hang")
	detach(other)
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = other.Process.Kill(), other.Wait() }()
	if _, err := program("echo")(t.Context(), "", patience); err != nil {
		t.Fatal(err)
	}
	if err := other.Process.Signal(syscall.Signal(0)); err != nil {
		t.Errorf("a child that was no part of the solution: %v", err)
	}
}

func TestMemoryIsThatOfTheGroup(t *testing.T) {
	const noSuchGroup = 1 << 30
	if own, none := residentBytes(syscall.Getpgrp()), residentBytes(noSuchGroup); own < 1<<20 || none != 0 {
		t.Errorf("this group holds %d bytes, and no group %d", own, none)
	}
}
