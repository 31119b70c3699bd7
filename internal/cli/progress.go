package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/sapper/sapper/internal/cli/console"
)

const progressInterval = 100 * time.Millisecond

// A progressWriter buffers a batch's answers, and lets them out several times a
// second. On a terminal it keeps a progress bar below them.
type progressWriter struct {
	out     io.Writer
	pending []byte                   // whole lines, so that the bar never lands inside one
	bar     *progressbar.ProgressBar // nil without a terminal
	due     time.Time
}

func newProgressWriter(cmd *cobra.Command, total int) *progressWriter {
	return &progressWriter{out: cmd.OutOrStdout(), bar: newBar(cmd, total, progressbar.OptionShowCount()), due: time.Now().Add(progressInterval)}
}

// newBar returns nil unless errors go to a terminal.
func newBar(cmd *cobra.Command, total int, options ...progressbar.Option) *progressbar.ProgressBar {
	terminal := console.TerminalOf(cmd.ErrOrStderr())
	if terminal == nil || total == 0 {
		return nil
	}
	options = append(options, progressbar.OptionSetWriter(terminal), progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
	return progressbar.NewOptions(total, options...)
}

func (w *progressWriter) write(text []byte, done int) error {
	const bufferSize = 64 << 10
	w.pending = append(w.pending, text...)
	if time.Now().Before(w.due) {
		if len(w.pending) < bufferSize {
			return nil
		}
		return w.flush(console.TerminalOf(w.out) != nil)
	}
	w.due = time.Now().Add(progressInterval)
	err := w.flush(true)
	if w.bar != nil {
		_ = w.bar.Set(done) // the answers matter, and the bar does not
	}
	return err
}

func (w *progressWriter) close() error { return w.flush(true) }

func (w *progressWriter) flush(wipeBar bool) error {
	if w.bar != nil && wipeBar {
		_ = w.bar.Clear()
	}
	_, err := w.out.Write(w.pending)
	w.pending = w.pending[:0]
	return err
}

// A shareBar shows, on a terminal, the share of a job that is done.
type shareBar struct {
	bar *progressbar.ProgressBar // nil without a terminal
}

const wholeShare = 100

func newShareBar(cmd *cobra.Command, doing string) *shareBar {
	bar := newBar(cmd, wholeShare, progressbar.OptionSetDescription(doing))
	if bar != nil {
		_ = bar.RenderBlank() // on a large map, the first report may be seconds away
	}
	return &shareBar{bar}
}

func (b *shareBar) show(share float64) {
	if b.bar != nil {
		_ = b.bar.Set(int(share * wholeShare))
	}
}

func (b *shareBar) close() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}

// quietTime is how long a job may take before a terminal is told of it.
const quietTime = time.Second

// whileShowing runs a job whose share that is done cannot be known. If that takes long, a terminal shows what
// it is and the time so far. The job must print nothing.
func whileShowing[T any](cmd *cobra.Command, doing string, job func() (T, error)) (T, error) {
	if console.TerminalOf(cmd.ErrOrStderr()) == nil {
		return job()
	}
	done := make(chan struct{})
	var spinning sync.WaitGroup
	spinning.Go(func() {
		select {
		case <-time.After(quietTime):
			spin(cmd, console.Printable(doing), done)
		case <-done:
		}
	})
	defer spinning.Wait()
	defer close(done)
	return job()
}

func spin(cmd *cobra.Command, doing string, done <-chan struct{}) {
	const unknownTotal = -1
	began := time.Now().Add(-quietTime)
	bar := newBar(cmd, unknownTotal, progressbar.OptionSetElapsedTime(false), progressbar.OptionSetSpinnerChangeInterval(0))
	for ticks := time.Tick(progressInterval); ; {
		bar.Describe(fmt.Sprintf("%s, %.0f s", doing, time.Since(began).Seconds()))
		select {
		case <-ticks:
		case <-done:
			_ = bar.Clear()
			return
		}
	}
}

// whileReading is whileShowing for an input, unless the user is typing it.
func whileReading[T any](cmd *cobra.Command, path string, read func() (T, error)) (T, error) {
	if path == "-" && console.TerminalOf(cmd.InOrStdin()) != nil {
		return read()
	}
	return whileShowing(cmd, "reading "+filepath.Base(inputName(path)), read)
}
