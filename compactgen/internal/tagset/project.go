package tagset

import (
	"cmp"
	"path/filepath"
	"time"

	"clamp/transcript"
)

// place is where a session works. It is worked out once for each path of the transcript.
type place struct {
	known  bool
	path   string   // of the transcript
	hints  []string // folders that the client has named for it
	folder string
	home   transcript.Home
}

// Project is the folder that the session works in.
func (s *Set) Project() string { return s.findPlace().folder }

// ProjectKey is the same for all sessions of a repository, in whichever worktree or subfolder.
func (s *Set) ProjectKey() string { return s.findPlace().home.Path }

// StoreKey names what is stored for the project. Unlike ProjectKey, it stays the same when the project is moved.
func (s *Set) StoreKey() string { return s.findPlace().home.Key }

// RememberProject notes where the project is, if that is news. It returns what the news was.
func (s *Set) RememberProject() (transcript.Home, error) {
	news := s.findPlace().home
	if !news.Unsaved {
		return news, nil
	}
	s.place.home = transcript.Home{Path: news.Path, Key: news.Key}
	return news, transcript.RememberProject(s.w.Dirs.Claude, s.Project())
}

func (s *Set) findPlace() place {
	p := &s.place
	if !p.known || p.path != s.Index.Path || p.folder == "" {
		p.known = true
		p.path = s.Index.Path
		p.folder = folderOf(p.path, append(p.hints[:len(p.hints):len(p.hints)], s.Index.Cwd))
		p.home = transcript.HomeOf(s.w.Dirs.Claude, p.folder, time.Time{})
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
