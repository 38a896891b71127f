package tagset

import (
	"cmp"
	"path/filepath"

	"clamp/transcript"
)

// place is where a session works. It is worked out once for each path of the transcript.
type place struct {
	known  bool
	path   string   // of the transcript
	hints  []string // folders that the client has named for it
	folder string
	key    string
}

// Project is the folder that the session works in.
func (s *Set) Project() string { return s.findPlace().folder }

// ProjectKey is the same for all sessions of a repository, in whichever worktree or subfolder.
func (s *Set) ProjectKey() string { return s.findPlace().key }

func (s *Set) findPlace() place {
	p := &s.place
	if !p.known || p.path != s.Index.Path || p.folder == "" {
		p.known = true
		p.path = s.Index.Path
		p.folder = folderOf(p.path, append(p.hints[:len(p.hints):len(p.hints)], s.Index.Cwd))
		p.key = transcript.ProjectKey(p.folder)
	}
	return *p
}

// folderOf goes by where the transcript is filed. A hint may have followed a
// cd, or may name the folder that the session was in before it moved.
func folderOf(path string, hints []string) string {
	filedUnder := filepath.Base(filepath.Dir(path))
	for _, hint := range hints {
		if folder := transcript.ProjectOf(path, hint); folder != "" && transcript.FolderName(folder) == filedUnder {
			return folder
		}
	}
	return cmp.Or(transcript.File{Path: path}.Project(), cmp.Or(hints...))
}
