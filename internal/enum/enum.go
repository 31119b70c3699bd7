// Package enum turns the values of an enumeration into text, and back.
package enum

import (
	"fmt"
	"slices"
	"strings"
)

// Names holds the name of each value of E, counted from 0.
type Names[E ~uint8] struct {
	Type   string
	Values []string
}

// String returns a value's name or, if it has none, its type and number.
func (n Names[E]) String(value E) string {
	if int(value) < len(n.Values) {
		return n.Values[value]
	}
	return fmt.Sprintf("%s(%d)", n.Type, uint8(value))
}

// Marshal returns a value's name, or an error if it has none.
func (n Names[E]) Marshal(value E) ([]byte, error) {
	if int(value) >= len(n.Values) {
		return nil, fmt.Errorf("%s has no name", n.String(value))
	}
	return []byte(n.Values[value]), nil
}

// Unmarshal sets a value from its name.
func (n Names[E]) Unmarshal(value *E, text []byte) error {
	i := slices.Index(n.Values, string(text))
	if i < 0 {
		return fmt.Errorf("%q is not one of %s", text, strings.Join(n.Values, ", "))
	}
	*value = E(i)
	return nil
}
