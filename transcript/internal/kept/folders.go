package kept

import (
	"path/filepath"
	"strings"

	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/row"
)

// A recap is at clamp/history/CLIENT/FOLDER/SESSION.jsonl. FOLDER stands for
// the folder that the session worked in, so one file tells that for all beside it.
const suffix = ".jsonl"

func (c Client) top(claudeDir string) string {
	return filepath.Join(claudeDir, "clamp", "history", c.Facts().Name)
}

// Path is where the recap of a session that worked in dir belongs.
func (c Client) Path(claudeDir, dir, id string) string {
	return filepath.Join(c.top(claudeDir), row.NewID(dir, 0), id+suffix)
}

// Owns implements row.Client. It is asked about every file, so it looks for a sign first.
func (c Client) Owns(path string) bool {
	if !strings.Contains(path, "history") {
		return false
	}
	return strings.HasSuffix(filepath.Dir(filepath.Dir(path)), c.top(string(filepath.Separator)))
}

// SessionID implements row.Client.
func (Client) SessionID(path string) string { return strings.TrimSuffix(filepath.Base(path), suffix) }

// Sessions implements row.Client. It leaves out the sessions that still have a transcript, as far as the scope knows.
func (c Client) Sessions(claudeDir string) row.Listing {
	top := c.top(claudeDir)
	return func(scope row.Scope) (files []disk.Entry) {
		for _, name := range disk.NamesIn(top) {
			files = append(files, filesIn(filepath.Join(top, name), scope)...)
		}
		return files
	}
}

func filesIn(folder string, scope row.Scope) (files []disk.Entry) {
	isInScope := scope.Has == nil
	for _, name := range disk.NamesIn(folder) {
		id, isRecap := strings.CutSuffix(name, suffix)
		if !isRecap || scope.Listed[id] {
			continue
		}
		path := filepath.Join(folder, name)
		if !isInScope {
			dir := folderOf(path)
			if dir == "" {
				continue
			}
			if !scope.Has(dir) {
				return nil
			}
			isInScope = true
		}
		if file, found := disk.Stat(path); found {
			files = append(files, file)
		}
	}
	return files
}

// Session implements row.Client.
func (c Client) Session(claudeDir, id string) (disk.Entry, bool) {
	top := c.top(claudeDir)
	for _, name := range disk.NamesIn(top) {
		if file, found := disk.Stat(filepath.Join(top, name, id+suffix)); found {
			return file, true
		}
	}
	return disk.Entry{}, false
}
