package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// DecodeJSON is [json.Unmarshal] with plainer errors, for a file that the named editor wrote.
func DecodeJSON(data []byte, editor string, v any) error {
	err := json.Unmarshal(data, v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: the JSON cannot be read: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("in %s's JSON, %.80q cannot be this %.40s", editor, strings.ToLower(mismatch.Field), mismatch.Value)
	}
	return err
}
