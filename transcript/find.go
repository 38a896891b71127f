package transcript

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
)

// File is a session's transcript, not yet read.
type File struct {
	Path     string
	Modified time.Time
	Size     int64
}

// ID is the session's id.
func (f File) ID() string { return IDOf(f.Path) }

// ProjectsDir is where Claude Code keeps transcripts, given its own folder.
func ProjectsDir(claudeDir string) string { return filepath.Join(claudeDir, "projects") }

// Files lists the sessions of every project, newest first.
func Files(claudeDir string) (files []File) {
	folders, _ := os.ReadDir(ProjectsDir(claudeDir)) // no folder means no sessions
	for _, folder := range folders {
		files = append(files, filesIn(filepath.Join(ProjectsDir(claudeDir), folder.Name()))...)
	}
	return newestFirst(files)
}

// HasSessions reports whether there is any session, without listing them all.
func HasSessions(claudeDir string) bool {
	folders, _ := os.ReadDir(ProjectsDir(claudeDir))
	return slices.ContainsFunc(folders, func(folder os.DirEntry) bool {
		return len(filesIn(filepath.Join(ProjectsDir(claudeDir), folder.Name()))) > 0
	})
}

func filesIn(folder string) (files []File) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if filepath.Ext(path) != ".jsonl" || isSubagentFile(path) {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			files = append(files, File{Path: path, Modified: info.ModTime(), Size: info.Size()})
		}
	}
	return files
}

func newestFirst(files []File) []File {
	slices.SortFunc(files, func(a, b File) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(a.Path, b.Path)) })
	return files
}

// ProjectAt returns the nearest folder at or above dir that has sessions, and
// those sessions, newest first.
func ProjectAt(claudeDir, dir string) (project string, files []File) {
	for _, project := range ancestors(resolved(dir)) {
		files := filesIn(filepath.Join(ProjectsDir(claudeDir), FolderName(project)))
		// Different paths can share a folder name, so the records have the last word.
		if !slices.ContainsFunc(newestFirst(files), func(f File) bool { return !f.belongsElsewhere(project) }) {
			continue
		}
		if strings.ContainsFunc(project, func(r rune) bool { return r > 0x7f }) || mixed(files, project) {
			files = slices.DeleteFunc(files, func(f File) bool { return f.belongsElsewhere(project) })
		}
		return project, files
	}
	return "", nil
}

// mixed samples a folder for another project's sessions, so that a large one need not be read whole.
func mixed(files []File, project string) bool {
	const sample = 20
	return slices.ContainsFunc(files[:min(len(files), sample)], func(f File) bool { return f.belongsElsewhere(project) })
}

func (f File) belongsElsewhere(project string) bool {
	own := f.Project()
	return own != project && FolderName(own) == FolderName(project)
}

// Project is the real path of the folder that the session was started in.
func (f File) Project() string { return ProjectOf(f.Path, headOf(f.Path).cwd) }

// ProjectOf finds a transcript's project from a working directory that may lie below it.
func ProjectOf(path, cwd string) string {
	if cwd == "" {
		return ""
	}
	for _, dir := range append(ancestors(cwd), ancestors(resolved(cwd))...) {
		if FolderName(dir) == filepath.Base(filepath.Dir(path)) {
			return dir
		}
	}
	return cwd
}

func resolved(dir string) string {
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		return target
	}
	return dir
}

func ancestors(dir string) []string {
	if parent := filepath.Dir(dir); parent != dir {
		return append([]string{dir}, ancestors(parent)...)
	}
	return []string{dir}
}

// FolderName is the name that Claude Code gives a project's folder. It cannot be reversed.
func FolderName(project string) string {
	const longest = 200
	var name []byte
	var hash int32
	for _, unit := range utf16.Encode([]rune(project)) {
		hash = 31*hash + int32(unit)
		if (unit >= '0' && unit <= '9') || (unit >= 'a' && unit <= 'z') || (unit >= 'A' && unit <= 'Z') {
			name = append(name, byte(unit))
		} else {
			name = append(name, '-')
		}
	}
	if len(name) <= longest {
		return string(name)
	}
	return string(name[:longest]) + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}
