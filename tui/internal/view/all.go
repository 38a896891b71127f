package view

// Entry describes a view in the bar at the top.
type Entry struct {
	Name    string
	New     func(Env) View
	Purpose string // one line of at most 48 cells
}

// All is the views that each tab has, by ID.
var All = [...]Entry{
	Turns: {Name: "Turns", New: newTurns, Purpose: "The session. Pin what matters, drop dead ends."},
	Pack:  {Name: "Pack", New: newPack, Purpose: "What fills the context, and what would free it."},
	Keep:  {Name: "Keep", New: newKeep, Purpose: "What Claude gets back after every compaction."},
	Lost:  {Name: "Lost", New: newLost, Purpose: "What has left the context. r sends it back."},
	Audit: {Name: "Audit", New: newAudit, Purpose: "What the last compaction kept, and what it lost."},
	Hints: {Name: "Hints", New: newHints, Purpose: "What clamp suggests that you pin or drop."},
}
