package cli

import (
	"io"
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
func newBar(cmd *cobra.Command, total int, label progressbar.Option) *progressbar.ProgressBar {
	terminal := console.TerminalOf(cmd.ErrOrStderr())
	if terminal == nil || total == 0 {
		return nil
	}
	return progressbar.NewOptions(total, label, progressbar.OptionSetWriter(terminal), progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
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
