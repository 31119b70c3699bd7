package api

import (
	"bytes"
	"encoding/json"
	"errors"
)

// maxList is the most items that any list of a request may have.
const maxList = 1 << 16

// A List decodes at most one item too many, which is enough for it to be refused. An
// item of three bytes, such as "{},", takes many times that in memory.
type List[T any] []T

// UnmarshalJSON reads an array, or null.
func (l *List[T]) UnmarshalJSON(data []byte) error {
	*l = nil
	items := json.NewDecoder(bytes.NewReader(data))
	if opening, err := items.Token(); err != nil || opening != nil && opening != json.Delim('[') {
		return errors.Join(err, errors.New("a list is not an array"))
	}
	for len(*l) <= maxList && items.More() {
		var item T
		if err := items.Decode(&item); err != nil {
			return err
		}
		*l = append(*l, item)
	}
	return nil
}
