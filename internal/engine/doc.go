// Package engine is the contract between the engines, which are the packages
// below it, and package search, which chooses among them.
//
// An engine exports a [Spec], which says what it accepts. Of those that accept a
// problem, the first in the list search.Engines gets it. An engine takes memory
// through the Run that it is lent, and shares none: one that builds on another
// imports it, and keeps a search of that kind for itself, or a roster of engines.
//
// # Glossary
//
// docs/rules.md defines floor, wall and bedrock; a cell's cost, which adds to a route's
// length; an action's price, which adds to what it has spent; and the trade-off curve.
// Frontier, closed, expand, successor, label, dominate, landmark and hub are as in the
// literature. The rest are the project's own.
//
// For every engine:
//
//   - End: the start, or the goals.
//   - Sealed: said of an end that no route within the budget leads out of, or into.
//   - Probe: a flood from an end, run beside an engine to see whether that end is sealed.
//   - Step: a walk or a break. Leap: any other move, or a step that a kernel cannot take.
//     A model.Step, though, is any cell of a route.
//   - Slant: a kind of direction, whose moves multiply a cost by the same factor: across, diagonal, down or upright.
//   - Stride: a step or a jump, as heights and a step layer see it.
//   - Directed: said of the rules that give each direction lengths of its own: oblong cells, heights and step layers.
//   - Shaped: said of a map with several floors, or with edges that wrap. Any other is flat, whatever its heights.
//   - Facing: the direction of the last move that was no link or vertical move. A backward search holds the reverse of the unit's.
//   - Notch: the turn from one of a unit's directions to the next.
//   - Estimate: A*'s heuristic. A cell's bound is its length plus the estimate from there.
//   - Outlier: one of a few cells whose numbers in the cost layer are far below all the others.
//   - Bypass: a move that an estimate must allow for by itself: a link that is shorter than open ground, or a move at an outlier.
//   - Fold: to lay the floors of a map one upon another, for an estimate. A seam is the closed line between two floors.
//   - Plain: said of a problem with no costs, strengths, fences, links or turning, that is neither directed nor shaped.
//   - Charge: an amount that divides every price. A budget is spent in whole charges.
//   - Field: what a search has found for each cell. A caller may ask for one that covers
//     every cell, and keep it. For a query, an engine fills a part of one in its scratch.
//   - Root: a goal or a start, where a search begins.
//   - Outlook: a world in which a finished field reads the map, for its legal moves and its lines.
//   - Handicap: the length that a field's root begins with: the greatest head start less its own.
//   - Visit: one turn of work on a tile, a block or a patch.
//   - Scratch: memory that an engine keeps between searches, only to use it again.
//   - Slice: the work that a search does between two pauses.
//   - Kernel: an inner loop that has a vector form. Its twin is the same in plain Go.
//   - The general engine: package labels. Package pareto is the last resort.
//
// For those that relax patches; see package patch:
//
//   - Patch: 8×8 cells that share their edges with the patches beside them. It owns the first 7×7.
//   - District: a square of patches, in which one worker at a time takes a turn.
//   - Place: a patch's number in reading order. Its id is its number in the order of a search.
//   - Lane: the type of one length in a vector: narrow (uint32), wide (uint64) or real (float64).
//   - Gauge: a way to count lengths in lanes. Units are what it counts; see length.Gauge.
//   - Spread: how many units apart a gauge keeps exact lengths.
//   - Weight: what a search adds up: a length in units, plus a penalty for each charge spent.
//     With no penalty the two are the same, so the code calls a cell's least weight its length.
//   - Sheet: a number for each cell of a patch. Part: the lengths of the cells that a patch owns.
//   - Plane: one length for each cell of the map, as a table of parts. With a budget there is one for each amount spent.
//   - Version: a part that one of several planes has changed. A cell has a label in the plane if its length is among the changes.
//   - Toll: the moves of one kind and one price from a patch, which lead from one plane to another.
//   - Open a patch: to offer it those moves, at its first visit in a plane. Wake it: to visit it only for that.
//   - Frozen: said of a cell that has its cheapest label, in planes that keep no others.
//   - Ranked: said of weights that hold both a length and an amount spent, one of which counts first.
//   - Ground: the cells of a patch that a step may enter.
//   - Footing: what each step of a large unit breaks in a patch.
//   - Piece: cells of a patch that free steps join both ways. A region is the pieces that those join across patches.
//   - Seed: a cell that was lowered from outside a patch, from which its next visit goes on.
//   - Key: a patch's least bound, which orders the queue.
//   - Horizon: the greatest length that counts in a field.
//   - Tight: said of a move if the length before it, plus its weight, is at most the length after it.
//   - Plateau: cells of one length that tight moves join.
//   - Supported: said, in a repair, of a root, and of a cell with a tight move from a lower one that keeps its length.
//   - Guide: a search from one end under one penalty, kept for its lower bounds.
//
// For those that flood sets of bits, on plain problems:
//
//   - Tile: 8×8 cells, as the 64 bits of a word. The map is stored in tiles.
//   - Block: 32×16 cells, as the bits of two vectors. Only the Walk kernel has them.
//   - Flood: to extend a set of cells by some moves until it stops growing.
//   - Gate: the cells from which a move in one direction is allowed, where not all are.
//   - Jumpable wall: a wall with floor on two opposite sides, which a jump can clear.
//   - Detour: in four directions, a move away from the goal. Every other move leads toward
//     it, so a walk's length is the Manhattan distance plus twice its detours.
//   - Level: one round of a search that finishes a round before it begins the next. The
//     routes of a level have the same number of detours or, where a package says so, of moves.
//   - Sweep: a search with a budget that goes level by level over tiles. An outward one makes a field, and its detours lead toward the root.
//   - Layer: the part of a sweep's state for one number of breaks, or of jumps.
//   - Arrival: a route's last cell, with its level and what it has spent.
//   - Depth: the fewest walls on a route between a cell and one end. The cell itself and a
//     goal count, if they are walls, and the start does not.
//
// For the index:
//
//   - Wedge: the routes between two cells that use two directions side by side, in any order.
//   - Corner: a cell where an obstacle makes some shortest route turn; see package corner.
//   - Watch: a cell watches the corners that its shortest routes can come to first.
//   - Strip: a number for each of eight cells in a row or a column of a patch.
//   - Easier: said of a cell that is more open, or cheaper, than when an index was built.
//     The index is sound while there is none.
package engine
