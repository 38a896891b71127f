package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// identity tells a project from another that takes its path, and knows it again at a new one.
// It is read from what is there already, since clamp writes nothing into a repository.
type identity struct {
	// Folder is the folder's birth. It lasts through a rename, and a move on the same disk.
	Folder string `json:"folder,omitempty"`
	// Repository is when git made the repository. It also lasts through a move to another disk.
	Repository string `json:"repository,omitempty"`
	// Origin is a digest of where it was cloned from, whose address may hold a password.
	Origin string `json:"origin,omitempty"`
}

// occupant is what is at a path now.
type occupant struct {
	identity
	exists       bool
	isRepository bool
	since        time.Time // when it was made, or else now
}

var originSetting = plain.Pattern(`\[remote "origin"\][^\[]*?\burl\s*=\s*(\S+)`)

func occupantOf(dir string) occupant {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return occupant{}
	}
	found := occupant{exists: true, since: time.Now()}
	if born, number := disk.Born(dir); born.Unix() > 0 {
		found.Folder = fmt.Sprint(born.UnixNano(), "-", number)
		found.since = born
	}
	gitDir := gitDirOf(dir)
	if gitDir == "" {
		return found
	}
	found.isRepository = true
	// Git writes this file once. Whole seconds show that an archive or an image has set the time.
	if info, err := os.Stat(filepath.Join(gitDir, "description")); err == nil && info.ModTime().Nanosecond() != 0 {
		found.Repository = fmt.Sprint(info.ModTime().UnixNano())
	}
	if setting := originSetting().FindStringSubmatch(readGitFile(filepath.Join(gitDir, "config"))); setting != nil {
		found.Origin = row.NewID(setting[1], 0)
	}
	return found
}

// isSameAs reports whether two are the very same folder or repository, and not just clones of one.
func (a identity) isSameAs(b identity) bool {
	return (a.Folder != "" && a.Folder == b.Folder) || (a.Repository != "" && a.Repository == b.Repository)
}

// isReplacedBy reports whether another project has taken a repository's place. A fresh
// clone has not, and nothing is sure of a plain folder, which a backup may have brought back.
func (a identity) isReplacedBy(b identity) bool {
	isClone := a.Origin != "" && a.Origin == b.Origin
	return a.Repository != "" && !a.isSameAs(b) && !isClone
}
