// Package textbook solves Sapper's problems by the plain methods, and shares no
// search code with the engines.
//
// A [World] is the tests' oracle: it answers every question under every
// combination of rules, and replays routes. It is written to be plainly right.
//
// A [Baseline] is what the benchmark measures the engines against: one method
// for each common question, written to be as fast as that method can be. A [General]
// baseline takes any request, for the sweep.
package textbook
