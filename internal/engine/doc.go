// Package engine is the contract between the engines, which are the packages
// below it, and package search, which chooses among them.
//
// An engine exports a [Spec]. It touches only its own scratch memory, takes that
// through the Run that it is lent, and reaches another engine only by importing it.
//
// # Glossary
//
// The engines use the literature's terms: frontier, closed, expand, successor,
// label, dominate. These few are the project's own, and each has one meaning.
//
//   - Tile: 8×8 cells, as the 64 bits of a word. The map is stored in tiles.
//   - Block: 32×16 cells, as the bits of a vector register. Only the Walk kernel has them.
//   - Flood: to extend a set of cells by some moves until it stops growing.
//   - Visit: one turn of work on a tile or a block.
//   - Detour: in four directions, a move away from the goal. Every other move
//     leads toward it, so a route's length is the Manhattan distance plus twice its
//     detours.
//   - Level: one round of a search that goes by rising length. Level n is the routes
//     with n detours, except in package bitsliced with jumps, where it is those of n moves.
//   - Sweep: a search with a budget that goes level by level over tiles.
//   - Layer: the part of a sweep's state for one number of breaks, or of jumps.
//   - Arrival: a route's last cell, with its level and what it has spent.
//   - Depth: the fewest walls that a route between a cell and one end must enter.
//   - Gate: the cells from which a move in one direction is allowed, where not all are.
//   - Sealed: said of an end that no route within the budget leads out of, or into.
//   - Estimate: A*'s heuristic.
//   - Scratch: memory that an engine keeps between searches, only to use it again.
//   - Field: a finished search that is kept, and answers for every cell.
package engine
