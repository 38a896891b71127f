package session

import "clamp/compactgen/internal/recap"

// CommandName is what the runs of one shell command have in common: "go test" for "cd auth && go test -run X ./... | tail".
func CommandName(command string) string { return recap.CommandName(command) }
