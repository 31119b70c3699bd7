package console

import (
	"errors"
	"fmt"
	"image"

	"github.com/spf13/cobra"
)

// ErrNegative ends a command whose answer is "no", which it has already printed.
var ErrNegative = errors.New("the answer is negative")

// UsageError adds where to find the command's help.
func UsageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
}

// Counted returns a number with its noun, such as "1 break" or "2 breaks".
func Counted(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// PointText returns x,y.
func PointText(p image.Point) string { return fmt.Sprintf("%d,%d", p.X, p.Y) }
