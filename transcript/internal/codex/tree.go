package codex

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"clamp/transcript/internal/disk"
	"clamp/transcript/parallel"
)

// The rollouts of all projects lie together: in sessions/YYYY/MM/DD, and in archived_sessions.
// Only its first line tells a rollout's project, and opening thousands takes longer than all
// else at a start. So what a folder held is remembered for as long as the folder is unchanged.
var rolloutFolders = []string{"sessions", "archived_sessions"}

// rollout is a file as a listing knows it. Its head is empty until that has been read.
type rollout struct {
	name
	head
	folder string
	file   string
}

func (r *rollout) path() string { return r.folder + string(filepath.Separator) + r.file }

type folder struct {
	path     string
	modified int64 // 0 if it must be listed again
	folders  []string
	rollouts []rollout

	// Of a folder from the saved tree, until its rollouts are needed.
	projects string
	unparsed string
}

// filter tells from its saved text whether a folder may hold a rollout that is wanted.
type filter func(*folder) bool

func anyFolder(*folder) bool { return true }

func naming(id string) filter {
	return func(f *folder) bool { return strings.Contains(f.unparsed, id) }
}

// inProjects also wants a folder with a rollout whose project was not known.
func inProjects(has func(cwd string) bool) filter {
	return func(f *folder) bool {
		for cwd := range strings.SplitSeq(f.projects, "\t") {
			if cwd == "" || has(cwd) {
				return true
			}
		}
		return false
	}
}

// tree is what this process knows of the folders, by their paths.
var tree struct {
	sync.Mutex
	folders map[string]*folder
	loaded  string // the file that it has been filled from
	opened  int    // how many heads were not in that file
}

// listing is some rollouts. Their names never change, but their heads may be read only by readHeads.
type listing []*rollout

// rolloutsIn lists all that may be wanted, and some more.
func rolloutsIn(home string, wanted filter) (found listing) {
	const dateDepth = 3
	if home == "" {
		return nil
	}
	tree.Lock()
	defer tree.Unlock()
	loadTree()
	for _, name := range rolloutFolders {
		found = found.add(filepath.Join(home, name), dateDepth, wanted)
	}
	return found
}

func rolloutsBeside(path string) listing {
	tree.Lock()
	defer tree.Unlock()
	loadTree()
	return listing{}.add(filepath.Dir(path), 0, anyFolder)
}

func (l listing) add(path string, depth int, wanted filter) listing {
	f := folderAt(path)
	if f.unparsed != "" && wanted(f) {
		f.parse()
	}
	for i := range f.rollouts {
		l = append(l, &f.rollouts[i])
	}
	for _, name := range f.folders {
		if depth > 0 {
			l = l.add(path+string(filepath.Separator)+name, depth-1, wanted)
		}
	}
	return l
}

func folderAt(path string) *folder {
	// A folder's time is coarse, so one that has just changed could change again unseen.
	const settled = 2 * time.Second
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return new(folder)
	}
	if known := tree.folders[path]; known != nil && known.modified == info.ModTime().UnixNano() {
		return known
	}
	f := &folder{path: path}
	if time.Since(info.ModTime()) > settled {
		f.modified = info.ModTime().UnixNano()
	}
	heads := map[string]head{}
	if known := tree.folders[path]; known != nil {
		known.parse()
		for _, r := range known.rollouts {
			heads[r.file] = r.head
		}
	}
	for _, entry := range disk.NamesIn(path) {
		f.add(entry, heads[entry])
	}
	tree.folders[path] = f
	return f
}

func (f *folder) add(entry string, h head) {
	if n, named := nameOf(entry); named {
		f.rollouts = append(f.rollouts, rollout{name: n, head: h, folder: f.path, file: entry})
	} else {
		f.folders = append(f.folders, entry)
	}
}

// readHeads visits the rollouts, each with its head.
func (l listing) readHeads(visit func(*rollout)) {
	tree.Lock()
	defer tree.Unlock()
	var unread listing
	for _, r := range l {
		if r.id == "" {
			unread = append(unread, r)
		}
	}
	parallel.Each(len(unread), func(i int) { unread[i].head = headOf(unread[i].path()) })
	tree.opened += len(unread)
	for _, r := range l {
		visit(r)
	}
}
