package mapio

import (
	"bytes"
	"errors"
	"regexp"
	"sync"
)

// A format is a family of files, named as messages name it.
type format string

const (
	textFormat     format = "a text map"
	movingAIFormat format = "a Moving AI map"
	pictureFormat  format = "a picture"
	rosFormat      format = "a ROS map"
	tiledFormat    format = "a Tiled map"
)

// headSize is how many bytes tell the format.
const headSize = 8 << 10

// pattern compiles on first use, so that importing the package costs nothing.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	tiledOpening   = pattern(`^\s*(<(\?xml|!--|!DOCTYPE|map\b|tileset\b|svg\b)|\{\s*["}])`)
	movingAIHeader = pattern(`(?i)^\s*type\s+octile\s|\b((height|width)\s+\d+\s+){2}map\s`)
	rosKey         = pattern(`\b(image|resolution|free_thresh|occupied_thresh)["']?\s*:`)
)

func formatOf(data []byte) format {
	head := data[:min(len(data), headSize)]
	switch {
	case codecOf(data) != nil:
		return pictureFormat
	case bytes.IndexByte(head, ':') >= 0 && hasTwoROSKeys(head):
		return rosFormat
	case tiledOpening().Match(head):
		return tiledFormat
	case bytes.ContainsAny(head, "pP") && movingAIHeader().Match(head):
		return movingAIFormat
	}
	return textFormat
}

// One key is not enough, for a Tiled map has images too.
func hasTwoROSKeys(head []byte) bool {
	keys := map[string]bool{}
	for _, match := range rosKey().FindAllSubmatch(head, -1) {
		keys[string(match[1])] = true
	}
	return len(keys) >= 2
}

// refuseForeign returns an error if head opens a binary file that no reader takes.
func refuseForeign(head []byte) error {
	if codecOf(head) != nil {
		return nil
	}
	for _, foreign := range []struct{ magic, advice string }{
		{"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as CSV"},
		{"\x1f\x8b", "compressed with gzip; unpack it"},
		{"\x93NUMPY", "a NumPy array; save it with numpy.savetxt"},
		{"II*\x00", "a TIFF picture; save it as PNG"},
		{"MM\x00*", "a TIFF picture; save it as PNG"},
		{"RIFF", "a WebP picture or another RIFF file; save it as PNG"},
		{"%PDF-", "a PDF document; save its picture as PNG"},
	} {
		if hasPrefix(head, foreign.magic) {
			return errors.New("this is " + foreign.advice)
		}
	}
	if bytes.IndexByte(head, 0) >= 0 {
		return errors.New("this is neither a PNG, JPEG, GIF, BMP or PGM picture, nor text in UTF-8 or in UTF-16 with a byte order mark")
	}
	return nil
}

func hasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

// withoutEndMark drops the Ctrl-Z that ends a text file from DOS.
func withoutEndMark(text []byte) []byte { return bytes.TrimSuffix(text, []byte("\x1a")) }
