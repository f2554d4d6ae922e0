// Package layout has only tests. They hold the source to the rules in
// docs/architecture.md: the direction of imports, a library that never prints,
// and the one door.
package layout
