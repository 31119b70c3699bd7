package api

import (
	"encoding/json"
	"testing"

	"github.com/sapper/sapper/internal/ruleflags"
)

// BenchmarkSolve times one answer during a drag on the 512×512 preset, from JSON to JSON.
func BenchmarkSolve(b *testing.B) {
	large, err := preset(b.Context(), "large")
	if err != nil {
		b.Fatal(err)
	}
	for _, question := range ruleflags.Questions {
		b.Run(question, func(b *testing.B) {
			large.Scene.Rules.Question = question
			request, err := json.Marshal(solveRequest{Scene: large.Scene})
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if reply, code := (API{}).Handle(b.Context(), "v1/solve", request); code != "" {
					b.Fatalf("%s", reply)
				}
			}
		})
	}
}
