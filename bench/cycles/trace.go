package main

import (
	"bufio"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// callsInSample are taken evenly from all those of a kernel.
const callsInSample = 24

// A sample is the instructions that some calls of a kernel have run.
type sample struct {
	instructions []string
	calls        int
}

type instruction struct {
	kernel, text string
	isFirst      bool
}

// trace returns a sample for each kernel.
func (a architecture) trace() (map[string]sample, error) {
	dir, err := os.MkdirTemp("", "cycles")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	program, log := filepath.Join(dir, "calls"), filepath.Join(dir, "log")
	if _, err := outputOf(exec.Command("go", "build", "-o", program, "./cycles/calls"), "GOARCH="+a.goName, "GOOS=linux"); err != nil {
		return nil, err
	}
	code, err := disassemble(program)
	if err != nil {
		return nil, err
	}
	addresses := slices.Sorted(maps.Keys(code))
	kernels := fmt.Sprintf("%#x..%#x", addresses[0], addresses[len(addresses)-1])
	qemu := exec.Command("qemu-"+a.name, "-cpu", "max", "-d", "exec,nochain", "-dfilter", kernels, "-D", log, program)
	// Versions of QEMU have two names for one instruction at a time. A signal would show an instruction twice.
	if _, err := outputOf(qemu, "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1", "GODEBUG=asyncpreemptoff=1"); err != nil {
		return nil, err
	}
	calls, err := readCalls(log, code)
	if err != nil {
		return nil, err
	}
	samples := map[string]sample{}
	for _, in := range code {
		if in.isFirst && len(calls[in.kernel]) == 0 {
			return nil, fmt.Errorf("no question in cycles/calls reaches the kernel %s", in.kernel)
		}
	}
	for kernel, all := range calls {
		s := sample{calls: min(callsInSample, len(all))}
		for i := range s.calls {
			for _, address := range all[i*len(all)/s.calls] {
				s.instructions = append(s.instructions, code[address].text)
			}
		}
		samples[kernel] = s
	}
	return samples, nil
}

var (
	functionLine    = regexp.MustCompile(`^[0-9a-f]+ <(?:.*/internal/kernel\.(\w+)\.abi0|.*)>:$`)
	instructionLine = regexp.MustCompile(`^ *([0-9a-f]+):\s+(.*?)(\s+(//|# ).*)?$`)
	target          = regexp.MustCompile(`0x[0-9a-f]+ <.*>`)
)

// disassemble returns the kernels' instructions by address, as llvm-mca reads them.
func disassemble(program string) (map[uint32]instruction, error) {
	listing, err := outputOf(exec.Command("llvm-objdump"+*llvm, "-d", "--no-show-raw-insn", program))
	code, next := map[uint32]instruction{}, instruction{}
	for line := range strings.SplitSeq(listing, "\n") {
		if found := functionLine.FindStringSubmatch(line); found != nil {
			next = instruction{kernel: found[1], isFirst: true}
		} else if found := instructionLine.FindStringSubmatch(line); found != nil && next.kernel != "" {
			address, _ := strconv.ParseUint(found[1], 16, 32)
			next.text = target.ReplaceAllString(found[2], "elsewhere")
			code[uint32(address)], next.isFirst = next, false
		}
	}
	return code, err
}

// readCalls returns, by kernel, the addresses that each call has run. It leaves out an attempt that had to grow the stack.
func readCalls(log string, code map[uint32]instruction) (map[string][][]uint32, error) {
	file, err := os.Open(log)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var call []uint32
	calls, lines := map[string][][]uint32{}, bufio.NewScanner(file)
	for lines.Scan() {
		_, rest, _ := strings.Cut(lines.Text(), "/") // a line is "Trace 0: HOST [BASE/ADDRESS/FLAGS/FLAGS] NAME"
		digits, _, _ := strings.Cut(rest, "/")
		address, _ := strconv.ParseUint(digits, 16, 32)
		switch in := code[uint32(address)]; {
		case in.isFirst:
			call = []uint32{uint32(address)}
		case strings.HasPrefix(in.text, "ret"):
			calls[in.kernel] = append(calls[in.kernel], call)
		case in.kernel != "":
			call = append(call, uint32(address))
		}
	}
	return calls, lines.Err()
}
