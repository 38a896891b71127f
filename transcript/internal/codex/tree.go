package codex

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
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
	modified int64 // 0 if it must be listed again
	folders  []string
	rollouts []rollout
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

func rolloutsIn(home string) (found listing) {
	const dateDepth = 3
	if home == "" {
		return nil
	}
	tree.Lock()
	defer tree.Unlock()
	for _, name := range rolloutFolders {
		found = found.add(filepath.Join(home, name), dateDepth)
	}
	return found
}

func rolloutsBeside(path string) listing {
	tree.Lock()
	defer tree.Unlock()
	return listing{}.add(filepath.Dir(path), 0)
}

func (l listing) add(path string, depth int) listing {
	f := folderAt(path)
	for i := range f.rollouts {
		l = append(l, &f.rollouts[i])
	}
	for _, name := range f.folders {
		if depth > 0 {
			l = l.add(path+string(filepath.Separator)+name, depth-1)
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
	loadTree()
	if known := tree.folders[path]; known != nil && known.modified == info.ModTime().UnixNano() {
		return known
	}
	f := new(folder)
	if time.Since(info.ModTime()) > settled {
		f.modified = info.ModTime().UnixNano()
	}
	heads := map[string]head{}
	if known := tree.folders[path]; known != nil {
		for _, r := range known.rollouts {
			heads[r.file] = r.head
		}
	}
	for _, entry := range disk.NamesIn(path) {
		f.add(path, entry, heads[entry])
	}
	tree.folders[path] = f
	return f
}

func (f *folder) add(path, entry string, h head) {
	if n, named := nameOf(entry); named {
		f.rollouts = append(f.rollouts, rollout{name: n, head: h, folder: path, file: entry})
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

// The saved tree has a line for each folder, "TIME PATH", and below that one for each
// entry, "NAME CWD PARENT". Tabs part the fields, and a tab starts the line of an entry.
const (
	treeVersion = "1\n"
	noParent    = "-" // of a subagent that names none
)

func treeFile() string { return filepath.Join(ownClaudeDir(), "clamp", "codex-rollouts.txt") }

// loadTree passes over what it cannot read, since the folders themselves have the last word.
func loadTree() {
	if tree.loaded == treeFile() {
		return
	}
	tree.loaded = treeFile()
	tree.folders = map[string]*folder{}
	tree.opened = 0
	var data []byte
	if _, found := disk.Stat(tree.loaded); found {
		data, _ = os.ReadFile(tree.loaded)
	}
	text, isKnown := strings.CutPrefix(string(data), treeVersion)
	if text, isWhole := strings.CutSuffix(text, treeVersion); isKnown && isWhole {
		parseTree(text)
	}
}

func parseTree(text string) {
	current := new(folder)
	path := ""
	for line := range strings.Lines(text) {
		modified, rest, _ := strings.Cut(line[:len(line)-1], "\t")
		if modified != "" {
			path = rest
			current = new(folder)
			current.modified, _ = strconv.ParseInt(modified, 10, 64)
			tree.folders[path] = current
			continue
		}
		entry, rest, _ := strings.Cut(rest, "\t")
		cwd, parent, _ := strings.Cut(rest, "\t")
		h := head{cwd: cwd, parent: parent, isSubagent: parent != ""}
		if cwd != "" {
			h.id = entry // a listing goes by the name, and only asks whether there is one
		}
		current.add(path, entry, h)
	}
}

func (f *folder) format(path string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d\t%s\n", f.modified, path)
	for _, name := range f.folders {
		fmt.Fprintf(&text, "\t%s\t\t\n", name)
	}
	for _, r := range f.rollouts {
		parent := r.parent
		if r.isSubagent && parent == "" {
			parent = noParent
		}
		fmt.Fprintf(&text, "\t%s\t%s\t%s\n", r.file, r.cwd, parent)
	}
	entries := len(f.folders) + len(f.rollouts)
	if strings.Count(text.String(), "\n") != entries+1 || strings.Count(text.String(), "\t") != 3*entries+1 {
		return "" // some name holds a separator, so this folder is listed each time
	}
	return text.String()
}

// Catalog returns what makes later listings quick, and the path to save it at. It is nil while that is not worth it.
func Catalog(claudeDir string) (path string, data []byte) {
	const manyHeads = 100
	rolloutsIn(homeBeside(claudeDir)).readHeads(func(*rollout) {})
	tree.Lock()
	defer tree.Unlock()
	if tree.opened < manyHeads {
		return "", nil
	}
	data = []byte(treeVersion)
	for path, f := range tree.folders {
		data = append(data, f.format(path)...)
	}
	return tree.loaded, append(data, treeVersion...)
}
