package claude

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
	"clamp/transcript/parallel"
	"clamp/transcript/plain"
)

// Sessions implements row.Client.
func (Client) Sessions(claudeDir string) row.Listing {
	list := &listing{folders: foldersIn(claudeDir), projects: map[string]string{}}
	return list.sessions
}

// listing finds sessions by the names of their folders, and reads few files.
type listing struct {
	folders  []string
	projects map[string]string // by transcript, as far as they have been needed
}

func (l *listing) sessions(scope row.Scope) (files []disk.Entry) {
	names := folderNamesHere(scope.Dirs...)
	for _, folder := range l.folders {
		switch {
		case scope.Has == nil && scope.Any:
			files = firstFileIn(folder)
		case scope.Has == nil:
			files = append(files, filesIn(folder)...)
		case mayHold(folder, names, scope):
			files = append(files, selectFiles(folder, func(f disk.Entry) bool { return l.isIn(f, names, scope) })...)
		}
		if scope.Any && len(files) > 0 {
			return files
		}
	}
	if scope.Has == nil {
		return onePerSession(files)
	}
	return conversations(l.folders, files)
}

// mayHold rules out most folders by their names alone.
func mayHold(folder string, names folderNames, scope row.Scope) bool {
	name := filepath.Base(folder)
	return isRenamed(folder) || names.has(name) || (scope.Nested && names.mayBeAbove(name))
}

// isIn gives the records the last word, since different paths can share a folder's name.
func (l *listing) isIn(f disk.Entry, names folderNames, scope row.Scope) bool {
	dir, known := l.projects[f.Path]
	if !known {
		dir = Client{}.Project(f.Path, "")
		l.projects[f.Path] = dir
	}
	folder := filepath.Base(filepath.Dir(f.Path))
	if names.has(folder) && !folderNamesHere(dir).has(folder) {
		return true // it was moved here, and no record says so yet
	}
	return scope.Has(dir)
}

// Session implements row.Client.
func (Client) Session(claudeDir, id string) (disk.Entry, bool) {
	var files []disk.Entry
	for _, folder := range foldersIn(claudeDir) {
		if file, found := disk.Stat(filepath.Join(folder, id+".jsonl")); found {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		return disk.Entry{}, false
	}
	return onePerSession(files)[0], true
}

// Neighbours implements row.Extras. A fork can be filed under another project than its parent.
func (c Client) Neighbours(path string) []disk.Entry {
	folder := filepath.Dir(path)
	if claudeDir := filepath.Dir(filepath.Dir(folder)); ProjectsDir(claudeDir) == filepath.Dir(folder) {
		return c.Sessions(claudeDir)(row.Scope{})
	}
	return disk.NewestFirst(filesIn(folder))
}

// ProjectsDir is where Claude Code keeps transcripts, given its own folder.
func ProjectsDir(claudeDir string) string { return filepath.Join(claudeDir, "projects") }

// foldersIn lists the folders that hold transcripts.
func foldersIn(claudeDir string) (folders []string) {
	for _, name := range disk.NamesIn(ProjectsDir(claudeDir)) {
		folders = append(folders, filepath.Join(ProjectsDir(claudeDir), name))
	}
	return folders
}

// transcriptsIn lists the names in a folder that a session's file may have.
func transcriptsIn(folder string) []string {
	return slices.DeleteFunc(disk.NamesIn(folder), func(name string) bool { return filepath.Ext(name) != ".jsonl" || isSubagentFile(name) })
}

// filesIn spends nearly all its time in the system, which answers for several files at once.
func filesIn(folder string) []disk.Entry {
	const filesPerTask = 256
	names := transcriptsIn(folder)
	files := make([]disk.Entry, len(names))
	parallel.Each((len(names)+filesPerTask-1)/filesPerTask, func(task int) {
		for i := task * filesPerTask; i < min(len(names), (task+1)*filesPerTask); i++ {
			files[i], _ = disk.Stat(filepath.Join(folder, names[i]))
		}
	})
	return slices.DeleteFunc(files, func(f disk.Entry) bool { return f.Path == "" })
}

// firstFileIn is any one of a folder's sessions, or none.
func firstFileIn(folder string) []disk.Entry {
	for _, name := range transcriptsIn(folder) {
		if file, found := disk.Stat(filepath.Join(folder, name)); found {
			return []disk.Entry{file}
		}
	}
	return nil
}

// onePerSession keeps the best of the files that share an id, and puts the newest session first.
func onePerSession(files []disk.Entry) []disk.Entry {
	places := make(map[string]int, len(files))
	var kept []disk.Entry
	for _, file := range disk.NewestFirst(files) {
		place, seen := places[idOf(file.Path)]
		switch {
		case !seen:
			places[idOf(file.Path)] = len(kept)
			kept = append(kept, file)
		case supersedes(file, kept[place]):
			kept[place] = file
		}
	}
	return disk.NewestFirst(kept)
}

// supersedes reports whether other, which has the same id, is only a stub or an earlier copy.
func supersedes(f, other disk.Entry) bool {
	talks := startDir(f.Path) != ""
	otherTalks := startDir(other.Path) != ""
	if talks != otherTalks {
		return talks
	}
	return f.Size > other.Size
}

// conversations is onePerSession for some of the files: it also leaves out
// those whose real conversation is among the rest.
func conversations(folders []string, files []disk.Entry) []disk.Entry {
	if len(files) == 0 {
		return nil
	}
	files = onePerSession(files)
	byName := make(map[string]disk.Entry, len(files))
	for _, file := range files {
		byName[filepath.Base(file.Path)] = file
	}
	superseded := map[string]bool{}
	for _, folder := range folders {
		isElsewhere := func(f disk.Entry) bool { return !strings.HasPrefix(f.Path, folder+string(filepath.Separator)) }
		if !slices.ContainsFunc(files, isElsewhere) {
			continue // it holds them all, and so no second file of any
		}
		for _, name := range disk.NamesIn(folder) {
			file, listed := byName[name]
			if !listed || filepath.Dir(file.Path) == folder {
				continue
			}
			if other, found := disk.Stat(filepath.Join(folder, name)); found && supersedes(other, file) {
				superseded[file.Path] = true
			}
		}
	}
	return slices.DeleteFunc(files, func(f disk.Entry) bool { return superseded[f.Path] })
}

var pathLike = plain.Pattern(`^(-|[A-Za-z]--)`)

// isRenamed reports whether a folder has a name of the user's choosing
// (CLAUDE_CODE_PROJECT_DIR_NAME), in place of one made from a path.
func isRenamed(folder string) bool { return !pathLike().MatchString(filepath.Base(folder)) }

// selectFiles lists the sessions in a folder that are wanted. A folder almost
// always holds one project, so a large one is judged by a sample unless there is a sign of a second.
func selectFiles(folder string, wanted func(disk.Entry) bool) []disk.Entry {
	const sampleSize = 24
	files := disk.NewestFirst(filesIn(folder))
	// Every letter beyond ASCII becomes a dash, so such names often collide.
	mayBeShared := isRenamed(folder) || strings.Contains(filepath.Base(folder), "---")
	if len(files) > sampleSize && !mayBeShared {
		agreed := 0
		for i := range sampleSize {
			if wanted(files[i*(len(files)-1)/(sampleSize-1)]) {
				agreed++
			}
		}
		if agreed == sampleSize {
			return files
		}
	}
	return slices.DeleteFunc(files, func(f disk.Entry) bool { return !wanted(f) })
}

// dirNamed is the directory, at or above cwd, that a transcript folder is named after, or "".
func dirNamed(folder, cwd string) string {
	isNamed := func(dir string) bool { return folderNamesHere(dir).has(folder) }
	dirs := disk.Ancestors(cwd)
	if !slices.ContainsFunc(dirs, isNamed) {
		dirs = disk.Ancestors(disk.Resolved(cwd))
	}
	if i := slices.IndexFunc(dirs, isNamed); i >= 0 {
		return dirs[i]
	}
	return ""
}

// Project implements row.Client. The first working directory may lie below the project.
func (Client) Project(path, cwd string) string {
	if cwd == "" {
		cwd = startDir(path)
	}
	if cwd == "" {
		return ""
	}
	folder := filepath.Base(filepath.Dir(path))
	if dir := dirNamed(folder, cwd); dir != "" {
		return dir
	}
	if isRenamed(folder) {
		return cwd
	}
	// Only the latest records of a transcript that was moved name its folder.
	for _, later := range latestDirs(path) {
		if dir := dirNamed(folder, later); dir != "" {
			return dir
		}
	}
	return cwd
}

// firstValue is the first that read finds in the head of a file.
func firstValue(path string, read func(line []byte) string) string {
	file, err := lines.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	for offset, line := range lines.Forward(file, 0, file.Size) {
		if value := read(bytes.TrimPrefix(line, lines.ByteOrderMark)); value != "" || offset+int64(len(line)) >= lines.LongestHead {
			return value
		}
	}
	return ""
}

// startDir is the first working directory that a transcript names. A stub names none.
func startDir(path string) string { return firstValue(path, dirIn) }

// latestDirs lists the last few working directories that a transcript names, the latest first.
func latestDirs(path string) (dirs []string) {
	const enough = 8
	file, err := lines.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	for offset, line := range lines.Backward(file, 0, file.Size) {
		if dir := dirIn(line); dir != "" {
			dirs = append(dirs, dir)
		}
		if len(dirs) == enough || file.Size-offset > lines.LongestHead {
			break
		}
	}
	return slices.Compact(dirs)
}

// dirIn is where a record was written, or where it says that the session has moved.
func dirIn(line []byte) (dir string) {
	withCursor(line, func(c *cursor) {
		for name := range c.Members() {
			if string(name) == "cwd" || string(name) == "relocatedCwd" {
				dir = c.Text()
			}
		}
		if !c.Finished() {
			dir = ""
		}
	})
	return dir
}
