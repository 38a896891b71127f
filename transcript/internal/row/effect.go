package row

// Effect is what a row did to the work, in the same terms for every client. Most rows have none.
type Effect struct {
	Edited  []string // the files that it changes, if it works
	Command string   // for a shell
	Request string   // another tool that may change something, with its short arguments
	Output  string   // of a command, a request or a failed call; of a long one, the start and the end
	Plan    string   // put to the user; it is approved if the call worked
	Choices []string // of a question to the user, each as "label: meaning"

	// Todo names one to-do as "#2", or else the whole list. Job names a job in the background.
	// Open is what is then open under that name, one item to a line; "" if nothing is.
	Todo, Job string
	Open      string

	Stopped bool // the user refused the call, or pressed Esc
}
