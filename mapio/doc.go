// Package mapio reads maps as people have them: text drawings and matrices,
// JSON rows, NumPy arrays, ESRI grids, Moving AI benchmarks, pictures, ROS
// occupancy maps, and the levels of Tiled and LDtk.
//
// The format is told from the content, never from the file's name. Input that
// can be read in two ways is an error, or gets a line in [Document.Notes].
// Messages name the flags of the sapper command, and each field of [Options]
// says which flag it stands for.
//
// The rules of each format are in docs/formats.md, and its reader is a package
// under internal.
package mapio
