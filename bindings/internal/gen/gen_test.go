package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheGeneratedFilesFollowTheHeader(t *testing.T) {
	files, err := generate()
	if err != nil || len(files) == 0 {
		t.Fatal("nothing is generated: ", err)
	}
	for path, want := range files {
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
			t.Errorf("%s is stale (%v); run go generate ./bindings/...", path, err)
		}
	}
}
