//go:build vectorsonly && wasm

package kernel

// The JavaScript package is built with this tag. It needs SIMD to load at all.
const hasChoice = false
