package transcript

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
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
	dir := filepath.Join(strings.TrimSuffix(x.Path, ".jsonl"), "subagents")
	entries, _ := os.ReadDir(dir) // most sessions have none
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !isSubagentFile(entry.Name()) || filepath.Ext(entry.Name()) != ".jsonl" || isClientRun(entry.Name()) {
			continue
		}
		file := File{Path: filepath.Join(dir, entry.Name()), Modified: info.ModTime(), Size: info.Size()}
		if i := slices.IndexFunc(known, func(a Subagent) bool { return a.File == file }); i >= 0 {
			agents = append(agents, known[i])
		} else {
			agents = append(agents, readSubagent(file))
		}
	}
	slices.SortFunc(agents, func(a, b Subagent) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(a.Path, b.Path)) })
	return agents
}

// isClientRun tells the client's own summariser and prompt suggester, which some versions file with the subagents.
func isClientRun(name string) bool {
	return strings.HasPrefix(name, "agent-acompact-") || strings.HasPrefix(name, "agent-aprompt_suggestion-")
}

func readSubagent(file File) Subagent {
	agent := Subagent{File: file}
	meta, _ := os.ReadFile(strings.TrimSuffix(file.Path, ".jsonl") + ".meta.json") // older clients write none
	c := newCursor(meta)
	for name := range c.members() {
		switch string(name) {
		case "description":
			agent.Task = labelOf(c.text())
		case "finished":
			agent.Finished = c.flag()
		}
	}
	if x := lastRequest(file.Path); x != nil {
		agent.Context = x.Context
		// A reply that calls no tool ends a subagent's work.
		agent.Finished = agent.Finished || (x.Len() > 0 && x.At(x.Len()-1).Kind == Reply)
	}
	if agent.Task == "" {
		agent.Task = cmp.Or(headOf(file.Path).title.text, labelOf(file.ID()))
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
