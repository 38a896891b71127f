// Package acceptance tests the built program from outside: by the scripts in
// testdata/scripts, in a private tmux server, and, with the e2e build tag,
// beside the real Claude Code.
package acceptance
