// Package bit turns conditions into numbers, for the hot loops that must not branch.
package bit

// If returns 1 for true and 0 for false. The compiler makes it without a branch.
func If(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
