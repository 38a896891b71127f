package claude

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/row"
)

// IsSubagent implements row.Extras.
func (Client) IsSubagent(path string) bool { return isSubagentFile(path) }

// Subagents implements row.Extras.
func (Client) Subagents(path string) (files []disk.Entry) {
	dir := filepath.Join(ownFolder(path), "subagents")
	for _, name := range disk.NamesIn(dir) {
		if file, found := subagentAt(dir, name); found {
			files = append(files, file)
		}
	}
	return files
}

// Task implements row.Extras.
func (Client) Task(path string) (task string, finished bool) {
	meta, _ := os.ReadFile(ownFolder(path) + ".meta.json") // older versions write none
	c := newCursor(meta)
	for name := range c.Members() {
		switch string(name) {
		case "description":
			task = c.Text()
		case "finished":
			finished = c.Flag()
		}
	}
	return task, finished
}

// Parts lists the sessions' transcripts, each followed by those of its subagents.
func (Client) Parts(sessions []disk.Entry) (parts []row.Part) {
	hasFolder := map[string]bool{}
	beside := map[string][]disk.Entry{} // the subagents that version 2.0 files beside the sessions
	listed := map[string]bool{}
	for _, session := range sessions {
		folder := filepath.Dir(session.Path)
		if listed[folder] {
			continue
		}
		listed[folder] = true
		for _, name := range disk.NamesIn(folder) {
			if filepath.Ext(name) != ".jsonl" {
				hasFolder[filepath.Join(folder, name)] = true
			} else if agent, found := subagentAt(folder, name); found {
				parent := filepath.Join(folder, parentOfSubagent(agent.Path))
				beside[parent] = append(beside[parent], agent)
			}
		}
	}
	for _, session := range sessions {
		own := ownFolder(session.Path)
		files := append([]disk.Entry{session}, beside[own]...)
		sideFiles := false
		if hasFolder[own] {
			files = append(files, subagentsBelow(filepath.Join(own, "subagents"))...)
			_, err := os.Stat(filepath.Join(own, "tool-results"))
			sideFiles = err == nil
		}
		for _, file := range files {
			parts = append(parts, row.Part{Entry: file, Session: session, SideFiles: sideFiles})
		}
	}
	return parts
}

func subagentAt(folder, name string) (disk.Entry, bool) {
	if !isSubagentFile(name) || isClientRun(name) || filepath.Ext(name) != ".jsonl" {
		return disk.Entry{}, false
	}
	return disk.Stat(filepath.Join(folder, name))
}

func subagentsBelow(dir string) (files []disk.Entry) {
	// What cannot be listed cannot be searched either.
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if file, found := subagentAt(filepath.Split(path)); found {
			files = append(files, file)
		}
		return nil
	})
	return files
}

// isClientRun tells the client's own summariser and prompt suggester, which some versions file with the subagents.
func isClientRun(name string) bool {
	return strings.HasPrefix(name, "agent-acompact-") || strings.HasPrefix(name, "agent-aprompt_suggestion-")
}

func isSubagentFile(path string) bool { return strings.HasPrefix(filepath.Base(path), "agent-") }

// parentOfSubagent is the id of the session that a subagent's records name.
func parentOfSubagent(path string) string {
	return firstValue(path, func(line []byte) string { return newCursor(line).Field("sessionId") })
}
