package codex

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"clamp/transcript/internal/disk"
)

// The saved tree has a block for each folder. Its lines are the folder's time, its path, its subfolders,
// the projects of its rollouts, and then "NAME CWD PARENT" for each of those. Tabs part the values of a line.
// A block's rollouts are parsed only if its projects are wanted.
const (
	treeVersion = "1\x00" // it also ends the file, and so shows that to be whole
	blockEnd    = "\x00"
	noParent    = "-" // of a subagent that names none
)

func treeFile() string { return filepath.Join(ownClaudeDir(), "clamp", "codex-rollouts") }

// loadTree passes over what it cannot read, since the folders themselves have the last word.
func loadTree() {
	if tree.loaded == treeFile() {
		return
	}
	tree.loaded = treeFile()
	tree.folders = map[string]*folder{}
	tree.opened = 0
	if _, found := disk.Stat(tree.loaded); !found {
		return
	}
	data, _ := os.ReadFile(tree.loaded)
	text, isKnown := strings.CutPrefix(string(data), treeVersion)
	text, isWhole := strings.CutSuffix(text, blockEnd+treeVersion)
	if !isKnown || !isWhole {
		return
	}
	for block := range strings.SplitSeq(text, blockEnd) {
		if fields := strings.SplitN(block, "\n", 5); len(fields) == 5 {
			f := &folder{path: fields[1], folders: strings.FieldsFunc(fields[2], isTab), projects: fields[3], unparsed: fields[4]}
			f.modified, _ = strconv.ParseInt(fields[0], 10, 64)
			tree.folders[f.path] = f
		}
	}
}

func isTab(r rune) bool { return r == '\t' }

// parse fills in the rollouts of a folder that was loaded.
func (f *folder) parse() {
	for line := range strings.Lines(f.unparsed) {
		file, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		cwd, parent, _ := strings.Cut(rest, "\t")
		h := head{cwd: cwd, parent: parent, isSubagent: parent != ""}
		if cwd != "" {
			h.id = file // a listing goes by the name, and only asks whether there is one
		}
		f.add(file, h)
	}
	f.unparsed = ""
}

// block is "" if some name holds a separator. That folder is then listed each time.
func (f *folder) block() string {
	f.parse()
	values := append([]string{f.path}, f.folders...)
	projects := map[string]bool{}
	var rollouts strings.Builder
	for _, r := range f.rollouts {
		parent := r.parent
		if r.isSubagent && parent == "" {
			parent = noParent
		}
		projects[r.cwd] = true
		values = append(values, r.file, r.cwd, parent)
		rollouts.WriteString(r.file + "\t" + r.cwd + "\t" + parent + "\n")
	}
	if strings.ContainsAny(strings.Join(values, ""), "\t\n"+blockEnd) {
		return ""
	}
	return strings.Join([]string{
		strconv.FormatInt(f.modified, 10),
		f.path,
		strings.Join(f.folders, "\t"),
		strings.Join(slices.Sorted(maps.Keys(projects)), "\t"),
		rollouts.String(),
	}, "\n") + blockEnd
}

// Catalog returns what the listings so far have read, and the path to save it at. It is nil while that is not worth it.
func Catalog() (path string, data []byte) {
	const manyHeads = 100
	tree.Lock()
	defer tree.Unlock()
	if tree.opened < manyHeads {
		return "", nil
	}
	data = []byte(treeVersion)
	for _, f := range tree.folders {
		data = append(data, f.block()...)
	}
	return tree.loaded, append(data, treeVersion...)
}
