package stress

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func TestASolutionGetsAJudgesStack(t *testing.T) {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_STACK, &limit); err != nil || limit.Max < judgeStack || limit.Cur > judgeStack {
		t.Skipf("the stack's limits are %+v: %v", limit, err)
	}
	got, err := Command("sh", "-c", "ulimit -s; kill -SEGV $$")(t.Context(), "", patience)
	if err != nil || got.Stdout != "262144\n" || got.Verdict != Crashed || got.ShortOfStack {
		t.Errorf("got %+v, %v", got, err)
	}
}

// A hard limit cannot be raised again, so this test lowers it in a process of its own.
func TestACrashUnderALowHardLimitMayBeTheStack(t *testing.T) {
	if os.Getenv("LOW_STACK") == "" {
		cmd := exec.Command("sh", "-c", `ulimit -s 4096 && LOW_STACK=1 exec "$@"`, "sh", os.Args[0], "-test.run", t.Name())
		if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "PASS") {
			t.Errorf("%v: %s", err, output)
		}
		return
	}
	for script, want := range map[string]bool{"kill -SEGV $$": true, "exit 139": true, "exit 1": false} {
		if got, err := Command("sh", "-c", script)(t.Context(), "", patience); err != nil || got.ShortOfStack != want {
			t.Errorf("%s: got %+v, %v", script, got, err)
		}
	}
}
