package view

// Entry describes a view in the bar at the top.
type Entry struct {
	Name string
	New  func(Env) View
}

// All is the views that each tab has, by ID.
var All = [...]Entry{
	Turns: {Name: "Turns", New: newTurns},
	Pack:  {Name: "Pack", New: newPack},
	Keep:  {Name: "Keep", New: newKeep},
	Lost:  {Name: "Lost", New: newLost},
}
