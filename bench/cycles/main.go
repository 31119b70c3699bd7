// Cycles estimates what each kernel takes on processors that are not at hand. It traces the instructions that
// the same calls run on x86-64 and on arm64, under qemu-user, and gives them to llvm-mca's models.
//
//	go run -C bench ./cycles
//
// A model knows nothing of caches, of branches that are mispredicted, or of a load that waits for a store.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var llvm = flag.String("llvm", "-22", "what follows llvm-mca and llvm-objdump in their names")

// An architecture has the models that its traces are given to.
type architecture struct {
	goName, name string
	models       []string
}

var architectures = []architecture{
	{"amd64", "x86_64", []string{"znver3"}},
	{"arm64", "aarch64", []string{"neoverse-v2", "neoverse-n1", "apple-m1"}},
}

func main() {
	flag.Parse()
	if err := report(); err != nil {
		log.Fatal(err)
	}
}

func report() error {
	var models []string
	cycles := map[string][]float64{} // by kernel, for a call on each model
	for _, a := range architectures {
		samples, err := a.trace()
		if err != nil {
			return err
		}
		for _, model := range a.models {
			models = append(models, model)
			for kernel, s := range samples {
				total, err := a.cyclesOf(s.instructions, model)
				if err != nil {
					return fmt.Errorf("%s: %w", kernel, err)
				}
				cycles[kernel] = append(cycles[kernel], total/float64(s.calls))
			}
		}
	}
	printTable(models, cycles)
	return nil
}

func printTable(models []string, cycles map[string][]float64) {
	fmt.Printf("| Kernel | Cycles a call on %s |\n|---|%s\n", strings.Join(models, " | Times that on "), strings.Repeat("--:|", len(models)))
	logs := make([]float64, len(models)-1)
	for _, kernel := range slices.Sorted(maps.Keys(cycles)) {
		fmt.Printf("| %s | %.0f |", kernel, cycles[kernel][0])
		for i, count := range cycles[kernel][1:] {
			fmt.Printf(" %.2f |", count/cycles[kernel][0])
			logs[i] += math.Log(count / cycles[kernel][0])
		}
		fmt.Println()
	}
	fmt.Print("| geometric mean | |")
	for _, sum := range logs {
		fmt.Printf(" %.2f |", math.Exp(sum/float64(len(cycles))))
	}
	fmt.Println()
}

var totalCycles = regexp.MustCompile(`Total Cycles: +(\d+)`)

func (a architecture) cyclesOf(instructions []string, model string) (float64, error) {
	mca := exec.Command("llvm-mca"+*llvm, "-mtriple="+a.name, "-mcpu="+model, "-iterations=1", "-all-views=false", "-summary-view")
	mca.Stdin = strings.NewReader(strings.Join(instructions, "\n"))
	summary, err := outputOf(mca)
	if err != nil {
		return 0, err
	}
	found := totalCycles.FindStringSubmatch(summary)
	if found == nil {
		return 0, fmt.Errorf("llvm-mca gave no total:\n%s", summary)
	}
	return strconv.ParseFloat(found[1], 64)
}

func outputOf(cmd *exec.Cmd, settings ...string) (string, error) {
	var complaints bytes.Buffer
	cmd.Env, cmd.Stderr = append(os.Environ(), settings...), &complaints
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%.2000s", cmd.Args[0], err, &complaints)
	}
	return string(output), nil
}
