package index

import (
	"cmp"
	"slices"
	"time"

	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/row"
)

// Subagent is a helper that a session started, with a context of its own.
type Subagent struct {
	File
	Task     string
	Context  int
	Finished bool
}

// Subagents lists the session's helpers, newest first. It reads the end of
// each one's file, unless known already describes that file as it is now.
func (x *Index) Subagents(known []Subagent) (agents []Subagent) {
	for _, entry := range disk.NewestFirst(ClientOf(x).Subagents(x.Path)) {
		file := File(entry)
		if i := slices.IndexFunc(known, func(a Subagent) bool { return a.File == file }); i >= 0 {
			agents = append(agents, known[i])
		} else {
			agents = append(agents, readSubagent(ClientOf(x), file))
		}
	}
	return agents
}

func readSubagent(client row.Client, file File) Subagent {
	task, finished := client.Task(file.Path)
	agent := Subagent{File: file, Task: row.LabelOf(task), Finished: finished}
	if x := lastRequest(file.Path); x != nil {
		agent.Context = x.Context
		// A reply that calls no tool ends a subagent's work.
		agent.Finished = agent.Finished || (x.Len() > 0 && x.At(x.Len()-1).Kind == row.Reply)
	}
	if agent.Task == "" {
		agent.Task = cmp.Or(headOf(client, file.Path).title.Text, row.LabelOf(file.ID()))
	}
	return agent
}

// State is "done", "working", or "stopped" for one that went silent unfinished.
func (a Subagent) State(now time.Time) string {
	const silence = 15 * time.Minute
	switch {
	case a.Finished:
		return "done"
	case now.Sub(a.Modified) > silence:
		return "stopped"
	}
	return "working"
}
