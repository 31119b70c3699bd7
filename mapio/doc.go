// Package mapio reads maps as people have them: text drawings and matrices,
// JSON rows, NumPy arrays, ESRI grids, Moving AI benchmarks, pictures, ROS
// occupancy maps, and the levels of Tiled and LDtk.
//
// The format is told from the content, never from the file's name. Input that
// can be read in two ways is an error, or gets a line in [Document.Notes].
// Messages name the fields of [Options], unless [Reword] spells them otherwise. Each
// field says which of the sapper command's flags it stands for.
//
// The rules of each format are in docs/formats.md, and its reader is a package
// under internal.
package mapio
