package transcript

import (
	"clamp/transcript/internal/index"
	"clamp/transcript/internal/row"
)

// Traits are what a prune must know of a row beyond its text.
type Traits = row.Traits

// TraitsOf reads the traits of a row.
func TraitsOf(x *Index, r *Row) (Traits, error) { return index.TraitsOf(x, r) }

// The values of Traits.Use. Most rows have none.
const (
	Roster     = row.Roster
	Loader     = row.Loader
	OnServer   = row.OnServer
	Unchanged  = row.Unchanged
	Compacting = row.Compacting
)

// RowMark ends the text of a prompt or a reply that a mod has built in the place of a row. It is then read as that row.
func RowMark(id string) string { return row.Mark(id) }
