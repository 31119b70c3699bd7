package model

// WithoutTables returns a copy of the world that takes its moves from the definition.
func (w World) WithoutTables() *World {
	w.tabled = false
	return &w
}
