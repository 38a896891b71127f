// Package words is what the prune still uses of the recap under its former name.
package words

import "clamp/compactgen/internal/recap"

// Restate is recap.Restate.
func Restate(messages []string) string { return recap.Restate(messages) }
