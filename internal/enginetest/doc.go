// Package enginetest is the harness that the engines' tests share. It makes random
// problems, checks answers against the oracle in package textbook, replays every
// route, and shrinks a failure to a few cells.
//
// A [Rig] is what is questioned: either whole Finders, or one engine alone. An engine's
// own test is one call of [Engine].
//
// It adds the flags -seed and -effort to a test binary.
package enginetest
