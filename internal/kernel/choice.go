//go:build !(vectorsonly && wasm)

package kernel

const hasChoice = true
