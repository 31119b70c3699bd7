// Package crowd moves many units on one map, a step at a time, so that they never collide.
//
// After each [Crowd.Step] no two units share a cell, no two have changed places, and no two diagonal
// moves have crossed. A jump or a link passes over the units between its ends. The same calls always give the same moves.
//
// That is all that is promised. The moves are not the best plan for the crowd as a whole, and on some maps, such as a
// full dead end with no room to pass, a unit never arrives. [Unit.Stalled] shows that.
//
// Each unit ranks its moves by its own [sapper.Field], so any rules hold, and any number of units may share a field.
//
// The method is priority inheritance with backtracking, or PIBT (Okumura, Machida, Défago and Tamura, 2022), with its swap
// move (Okumura, 2023). The unit that has been on its way the longest chooses first. If another stands where it wants
// to go, that one chooses next, and must make way if it can.
//
//	crowd.go      a step, from the caller's units and back to them
//	roster.go     what is remembered of each unit, and who goes first
//	lookahead.go  what each would do if it were alone
//	plan.go       PIBT; claims.go says who stands on a cell, and who comes there
//	choices.go    the order in which a unit tries its moves
//	queue.go      waiting behind a goal that is taken
//	detour.go     going round units that stand fast
//	swap.go       passing where there is no room to step aside
package crowd
