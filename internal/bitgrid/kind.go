package bitgrid

import "github.com/sapper/sapper/internal/enum"

// A Kind says what stands in a cell.
type Kind uint8

// The kinds of cell.
const (
	Floor Kind = iota
	Wall
	Bedrock
)

var kindNames = enum.Names[Kind]{Type: "Kind", Values: []string{"floor", "wall", "bedrock"}}

// String returns "floor", "wall" or "bedrock".
func (k Kind) String() string { return kindNames.String(k) }

// MarshalText returns the same name as String.
func (k Kind) MarshalText() ([]byte, error) { return kindNames.Marshal(k) }

// UnmarshalText reads the name of a kind.
func (k *Kind) UnmarshalText(text []byte) error { return kindNames.Unmarshal(k, text) }
