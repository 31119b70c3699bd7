package costlayer

import "image"

// Steps is a step layer: a layer of factors for each point of the compass, clockwise from north.
type Steps [8]*Layer

// NewSteps returns one whose layers are blank.
func NewSteps(size image.Point) *Steps {
	var s Steps
	for side := range s {
		s[side] = New(size)
	}
	return &s
}

// Clone returns one with the same numbers, or nil for nil.
func (s *Steps) Clone() *Steps {
	if s == nil {
		return nil
	}
	clone := NewSteps(s[0].Size)
	clone.CopyFrom(s)
	return clone
}

// CopyFrom takes the numbers of one of the same size.
func (s *Steps) CopyFrom(source *Steps) {
	for side, layer := range s {
		layer.CopyFrom(source[side])
	}
}

// Version returns a number that every change raises. It is 0 for nil.
func (s *Steps) Version() (sum uint64) {
	for side := 0; s != nil && side < len(s); side++ {
		sum += s[side].Journal.Version
	}
	return sum
}

// Bytes returns the memory that it takes.
func (s *Steps) Bytes() (bytes int64) {
	if s == nil {
		return 0
	}
	for _, side := range s {
		bytes += side.Bytes()
	}
	return bytes
}
