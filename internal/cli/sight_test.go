package cli

import (
	"strings"
	"testing"
)

func TestSightAndClearanceReachEveryCommand(t *testing.T) {
	const corner, screen = "S....\n.....\n.#...\n....G\n", "S.#G\n"
	for _, c := range []struct {
		stdin, line, want string
		status            int
	}{
		{corner, "sight - --clearance 0.3", "in sight", 0},
		{corner, "sight - --clearance 0.31", "not in sight", 1},
		{corner, "solve - --moves 8 --smooth --clearance 0.3", "by 0,0 4,3", 0},
		{corner, "solve - --moves 8 --clearance 0.3", "no effect without --smooth", 0},
		{corner, "solve - --within inf --in-sight --clearance 0.31", "length 1,", 0},
		{screen, "solve - --within 2", "length 1,", 0},
		{screen, "solve - --within 2 --in-sight", "there is one without --in-sight", 1},
		{screen, "solve - --to 3,0 --to 1,0 --within 1 --json", `"spent":0,"goal":1,"route"`, 0},
		{screen, "solve - --to 3,0 --to 2,0 --closest --json", `"spent":0,"route"`, 1},
		{screen, "reach - --within 2 --in-sight", "no route", 1},
		{screen, "field - --within 2 --in-sight --json", "[null,null,1,0]", 0},
		{screen, "sight - --within 2 --in-sight", "do not go with sight", 2},
	} {
		if status, stdout, stderr := runLine(t.Context(), c.stdin, c.line); status != c.status || !strings.Contains(stdout+stderr, c.want) {
			t.Errorf("%s: got %d and %s%s, want %d and %q", c.line, status, stdout, stderr, c.status, c.want)
		}
	}
}
