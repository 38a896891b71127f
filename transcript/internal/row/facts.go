package row

// Facts are what the app, the commands and the hooks need to know of a client.
type Facts struct {
	Name  string // its word in JSON, and its program, which takes a first prompt as its argument
	Title string // its name for the user
	Agent string // what its model is called

	ResumeArgument  string // a session's id follows it
	FolderVariable  string // moves the client's folder
	SessionVariable string // names the session in the commands that its model runs

	// Steerable says that its /compact takes an instruction, and that clamp may type one into its pane.
	Steerable bool
	// LoadsRules says that it reads the file in which a team shares pins, so clamp need not give those.
	LoadsRules bool
}

// Limit is a model's window and the size at which its client compacts, in tokens. It is zero if no transcript states them.
type Limit struct{ Window, CompactsAt int }

// Encrypted is the label of a summary that only the model can read.
const Encrypted = "(encrypted)"

// IsEncrypted reports whether the row is a summary that only the model can read.
func (r *Row) IsEncrypted() bool { return r.Kind == Summary && r.Label == Encrypted }
