package wasmbuild_test

import (
	"bytes"
	"debug/elf"
	"debug/gosym"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/sapper/sapper/internal/wasmbuild"
)

func TestSplitMemory(t *testing.T) {
	const header, types = "\x00asm\x01\x00\x00\x00", "\x01\x01\x00"
	const data = "\x0b\x0f\x02" + "\x00\x41\x01\x0b\x02ab" + "\x00\x41\x05\x0b\x02cd"
	module, memory, err := wasmbuild.SplitMemory([]byte(header + types + data))
	if err != nil || string(module) != header+types || string(memory) != "\x00ab\x00\x00cd" {
		t.Errorf("got %q, %q and %v", module, memory, err)
	}
	if _, _, err := wasmbuild.SplitMemory([]byte(header + "\x0b\x04\x01\x01\x01a")); err == nil {
		t.Error("a segment with no offset is taken")
	}
}

// The JavaScript package's tests show that the engine runs with what is left.
func TestEraseSymbolsKeepsWhichFunctionsAreTheRuntimes(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("it takes this program's own table for one of WebAssembly")
	}
	program, err := elf.Open(os.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = program.Close() }()
	table, err := program.Section(".gopclntab").Data()
	if err != nil || !bytes.Contains(table, []byte("memory_test.go")) {
		t.Fatal("the table lacks this file", err)
	}
	if err := wasmbuild.EraseSymbols(table); err != nil || bytes.Contains(table, []byte("memory_test.go")) {
		t.Fatal("the files are left", err)
	}
	symbols, err := gosym.NewTable(nil, gosym.NewLineTable(table, program.Section(".text").Addr))
	if err != nil || !strings.HasPrefix(nameOf(symbols, runtime.GC), "runtime.?") || nameOf(symbols, testing.Short)[0] != '?' {
		t.Error("the wrong names are left", err)
	}
	if wasmbuild.EraseSymbols([]byte("no table")) == nil {
		t.Error("memory with no table is taken")
	}
}

func nameOf(symbols *gosym.Table, function any) string {
	return symbols.PCToFunc(uint64(reflect.ValueOf(function).Pointer())).Name
}
