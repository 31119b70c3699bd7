package stress

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// MaxOutput is the most bytes that a solution may print before it counts as endless.
const MaxOutput = 1 << 20

const (
	keptOutput = 4 << 10
	// drainTime bounds the wait for a pipe that something out of reach holds open.
	drainTime = time.Second
)

// Command returns the solution that runs a program with arguments, without a
// shell. When a run is over, so is every process that it started.
func Command(name string, args ...string) Solution {
	return func(ctx context.Context, input string, timeout time.Duration) (Outcome, error) {
		ctx, stop := untilHangUp(ctx)
		defer stop()
		stdin, remove, err := inputFile(input)
		if err != nil {
			return Outcome{}, err
		}
		defer remove()
		cmd := exec.Command(name, args...)
		cmd.Stdin = stdin
		return watch(ctx, cmd, timeout)
	}
}

// inputFile gives the input as a file, as judges do: fast readers ask standard
// input for its size.
func inputFile(input string) (f *os.File, remove func(), err error) {
	if f, err = os.CreateTemp("", "sapper-input-"); err != nil {
		return nil, nil, err
	}
	remove = func() { _, _ = f.Close(), os.Remove(f.Name()) }
	if _, err = f.WriteString(input); err == nil {
		_, err = f.Seek(0, io.SeekStart)
	}
	if err != nil {
		remove()
		return nil, nil, err
	}
	return f, remove, nil
}

func watch(ctx context.Context, cmd *exec.Cmd, timeout time.Duration) (Outcome, error) {
	stdout, err := newCapture(MaxOutput)
	if err != nil {
		return Outcome{}, err
	}
	defer stdout.close()
	stderr, err := newCapture(0)
	if err != nil {
		return Outcome{}, err
	}
	defer stderr.close()

	// The pipes are files, so Wait does not wait for grandchildren that hold them.
	cmd.Stdout, cmd.Stderr = stdout.writer, stderr.writer
	hasLargeStack := raiseStack()
	family, err := startFamily(cmd)
	if err != nil {
		return Outcome{}, fmt.Errorf("cannot run the solution: %w", err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState says how it went.
		close(exited)
	}()

	outlasts := func(d time.Duration) bool {
		select {
		case <-exited:
		case <-stdout.overflowed:
		case <-ctx.Done():
		case <-time.After(d):
			return true
		}
		return false
	}
	var outcome Outcome
	if outlasts(timeout / 2) {
		midway := family.memory()
		if outlasts(timeout / 2) {
			outcome.Verdict, outcome.Memory = Hung, Memory{midway, family.memory()}
		}
	}
	family.end(exited)
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}

	outcome.Stdout, outcome.Stderr = stdout.text(), stderr.text()
	switch {
	case stdout.full():
		outcome.Verdict = Flooded
	case cmd.ProcessState == nil:
		return Outcome{}, errors.New("cannot tell how the solution ended")
	case outcome.Verdict != Hung && !cmd.ProcessState.Success():
		outcome.Verdict, outcome.Exit = Crashed, cmd.ProcessState.String()
		outcome.ShortOfStack = !hasLargeStack && looksLikeStackOverflow(cmd.ProcessState)
	}
	return outcome, nil
}

// A capture drains a pipe. With a limit it keeps all up to the limit, and with
// none only the end.
type capture struct {
	reader, writer   *os.File
	limit            int
	kept             []byte
	overflowed, done chan struct{}
}

func newCapture(limit int) (c *capture, err error) {
	c = &capture{limit: limit, overflowed: make(chan struct{}), done: make(chan struct{})}
	if c.reader, c.writer, err = os.Pipe(); err != nil {
		return nil, err
	}
	go func() {
		_, _ = io.Copy(c, c.reader) // It ends at the limit, or when the pipe is closed.
		close(c.done)
	}()
	return c, nil
}

func (c *capture) Write(p []byte) (int, error) {
	c.kept = append(c.kept, p...)
	if c.limit == 0 {
		c.kept = c.kept[max(len(c.kept)-keptOutput, 0):]
	} else if c.full() {
		close(c.overflowed)
		return 0, io.ErrShortWrite
	}
	return len(p), nil
}

func (c *capture) full() bool { return len(c.kept) > c.limit }

func (c *capture) text() string {
	_ = c.writer.Close()
	select {
	case <-c.done:
	case <-time.After(drainTime):
		c.close()
		<-c.done
	}
	return string(c.kept)
}

func (c *capture) close() { _, _ = c.writer.Close(), c.reader.Close() }
