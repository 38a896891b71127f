package transcript

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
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
func Files(claudeDir string) []File {
	var files []File
	for _, folder := range foldersIn(claudeDir) {
		files = append(files, filesIn(folder)...)
	}
	return onePerSession(files)
}

// HasSessions reports whether there is any session, without listing them all.
func HasSessions(claudeDir string) bool {
	return slices.ContainsFunc(foldersIn(claudeDir), func(folder string) bool { return len(filesIn(folder)) > 0 })
}

// foldersIn lists the folders that hold transcripts.
func foldersIn(claudeDir string) (folders []string) {
	for _, name := range namesIn(ProjectsDir(claudeDir)) {
		folders = append(folders, filepath.Join(ProjectsDir(claudeDir), name))
	}
	return folders
}

// namesIn lists a folder in no order. One that cannot be read is empty.
func namesIn(folder string) []string {
	// The separator makes opening anything but a folder fail; a pipe would block.
	dir, err := os.Open(folder + string(filepath.Separator))
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1)
	return names
}

func filesIn(folder string) (files []File) {
	for _, name := range namesIn(folder) {
		if filepath.Ext(name) != ".jsonl" || isSubagentFile(name) {
			continue
		}
		if file, found := fileAt(filepath.Join(folder, name)); found {
			files = append(files, file)
		}
	}
	return files
}

func fileAt(path string) (File, bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return File{}, false
	}
	return File{Path: path, Modified: info.ModTime(), Size: info.Size()}, true
}

func newestFirst(files []File) []File {
	slices.SortFunc(files, func(a, b File) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(a.Path, b.Path)) })
	return files
}

// onePerSession keeps the best of the files that share an id, and puts the newest session first.
func onePerSession(files []File) []File {
	places := make(map[string]int, len(files))
	var kept []File
	for _, file := range newestFirst(files) {
		place, seen := places[file.ID()]
		switch {
		case !seen:
			places[file.ID()] = len(kept)
			kept = append(kept, file)
		case file.supersedes(kept[place]):
			kept[place] = file
		}
	}
	return newestFirst(kept)
}

// supersedes reports whether other, which has the same id, is only a stub or an earlier copy.
func (f File) supersedes(other File) bool {
	talks := startDir(f.Path) != ""
	otherTalks := startDir(other.Path) != ""
	if talks != otherTalks {
		return talks
	}
	return f.Size > other.Size
}

// conversations is onePerSession for some of the files: it also leaves out
// those whose real conversation is among the rest.
func conversations(claudeDir string, files []File) []File {
	if len(files) == 0 {
		return nil
	}
	files = onePerSession(files)
	byName := make(map[string]File, len(files))
	for _, file := range files {
		byName[filepath.Base(file.Path)] = file
	}
	superseded := map[string]bool{}
	for _, folder := range foldersIn(claudeDir) {
		for _, name := range namesIn(folder) {
			file, listed := byName[name]
			if !listed || filepath.Dir(file.Path) == folder {
				continue
			}
			if other, found := fileAt(filepath.Join(folder, name)); found && other.supersedes(file) {
				superseded[file.Path] = true
			}
		}
	}
	return slices.DeleteFunc(files, func(f File) bool { return superseded[f.Path] })
}

// ProjectAt returns the nearest folder at or above dir that has sessions, and
// those sessions, newest first.
func ProjectAt(claudeDir, dir string) (project string, files []File) {
	renamed := map[string][]File{} // by the folder that they were started in
	for _, folder := range foldersIn(claudeDir) {
		if !isRenamed(folder) {
			continue
		}
		for _, file := range filesIn(folder) {
			own := resolved(file.Project())
			renamed[own] = append(renamed[own], file)
		}
	}
	for _, project := range ancestors(resolved(dir)) {
		files := selectFiles(filepath.Join(ProjectsDir(claudeDir), FolderName(project)), func(f File) bool {
			// Different paths can share a folder name, so the records have the last word.
			own := f.Project()
			return own == project || FolderName(own) != FolderName(project)
		})
		files = conversations(claudeDir, append(files, renamed[project]...))
		if len(files) > 0 {
			return project, files
		}
	}
	return "", nil
}

var pathLike = regexp.MustCompile(`^(-|[A-Za-z]--)`)

// isRenamed reports whether a folder has a name of the user's choosing
// (CLAUDE_CODE_PROJECT_DIR_NAME), in place of one made from a path.
func isRenamed(folder string) bool { return !pathLike.MatchString(filepath.Base(folder)) }

// selectFiles lists the sessions in a folder that are wanted. A folder almost
// always holds one project, so a large one is judged by a sample unless there is a sign of a second.
func selectFiles(folder string, wanted func(File) bool) []File {
	const sampleSize = 24
	files := newestFirst(filesIn(folder))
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
	return slices.DeleteFunc(files, func(f File) bool { return !wanted(f) })
}

// Project is the real path of the folder that the session was started in, or has been moved to.
func (f File) Project() string { return ProjectOf(f.Path, startDir(f.Path)) }

// ProjectOf finds a transcript's project from its first working directory, which may lie below it.
func ProjectOf(path, cwd string) string {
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

// dirNamed is the directory, at or above cwd, that a transcript folder is named after, or "".
func dirNamed(folder, cwd string) string {
	isNamed := func(dir string) bool { return FolderName(dir) == folder }
	dirs := ancestors(cwd)
	if !slices.ContainsFunc(dirs, isNamed) {
		dirs = ancestors(resolved(cwd))
	}
	if i := slices.IndexFunc(dirs, isNamed); i >= 0 {
		return dirs[i]
	}
	return ""
}

// resolved follows the links in as much of a path as still exists.
func resolved(dir string) string {
	if target, err := filepath.EvalSymlinks(dir); err == nil && dir != "" {
		return target
	}
	if parent := filepath.Dir(dir); parent != dir && filepath.IsAbs(dir) {
		return filepath.Join(resolved(parent), filepath.Base(dir))
	}
	return dir
}

func ancestors(dir string) []string {
	if parent := filepath.Dir(dir); parent != dir {
		return append([]string{dir}, ancestors(parent)...)
	}
	return []string{dir}
}

// longestFolderName is where a folder's name is cut, and a hash added.
const longestFolderName = 200

// FolderName is the name that Claude Code gives a project's folder. It cannot be reversed.
func FolderName(project string) string {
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
	if len(name) <= longestFolderName {
		return string(name)
	}
	return string(name[:longestFolderName]) + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}
