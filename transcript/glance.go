package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"iter"
	"os"
	"slices"
	"time"
)

// head is what the first lines of a file say.
type head struct {
	cwd        string
	title      title
	firstUUID  string
	firstTime  time.Time
	forkedFrom string
}

const longestHead = 1 << 20

func headOf(path string) head {
	file, info, err := openRegular(path)
	if err != nil {
		return head{}
	}
	defer file.Close()
	return readHead(file, info.Size())
}

// readHead reads only as far as it must to find the first prompt.
func readHead(file *os.File, size int64) (h head) {
	for next, length := int64(0), int64(16<<10); length <= longestHead; length *= 4 {
		data, err := readAt(file, nil, next, min(length, size-next))
		if err != nil {
			break
		}
		b := (&batch{lines: data, end: next}).decode()
		for i := range b.records {
			if r := &b.records[i]; !r.sidechain || isSubagentFile(file.Name()) {
				h.note(r)
			}
		}
		if (h.cwd != "" && h.title.rank >= titleFromPrompt) || next+int64(len(data)) == size {
			break
		}
		next = b.end
	}
	return h
}

func (h *head) note(r *record) {
	h.cwd = cmp.Or(h.cwd, r.cwd)
	h.forkedFrom = cmp.Or(h.forkedFrom, r.forkedFrom)
	if h.firstUUID == "" {
		h.firstUUID = r.uuid
		h.firstTime = r.time
	}
	if r.title.rank >= max(h.title.rank, 1) {
		h.title = r.title
	}
	for _, row := range r.rows {
		h.title = h.title.orRow(row)
	}
}

// firstLines yields the lines that start in the head of a file. Each is valid only until the next.
func firstLines(path string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		file, _, err := openRegular(path)
		if err != nil {
			return
		}
		defer file.Close()
		lines := bufio.NewScanner(file)
		lines.Buffer(nil, maxLine)
		for passed := 0; passed < longestHead && lines.Scan(); passed += len(lines.Bytes()) + 1 {
			if !yield(bytes.TrimPrefix(lines.Bytes(), byteOrderMark)) {
				return
			}
		}
	}
}

// startDir is the first working directory that a transcript names. A stub names none.
func startDir(path string) string {
	for line := range firstLines(path) {
		if dir := placeOf(line).dir; dir != "" {
			return dir
		}
	}
	return ""
}

// latestDirs lists the last few working directories that a transcript names, the latest first.
func latestDirs(path string) (dirs []string) {
	const enough = 8
	passed := 0
	for line := range linesBackward(path, 0) {
		if dir := placeOf(line).dir; dir != "" {
			dirs = append(dirs, dir)
		}
		passed += len(line)
		if len(dirs) == enough || passed > longestHead {
			break
		}
	}
	return slices.Compact(dirs)
}

// place is where a record was written.
type place struct {
	dir    string
	branch string
}

func placeOf(line []byte) (p place) {
	withCursor(bytes.TrimPrefix(line, byteOrderMark), func(c *cursor) {
		for name := range c.members() {
			switch string(name) {
			case "cwd", "relocatedCwd":
				p.dir = c.text()
			case "gitBranch":
				p.branch = c.text()
			}
		}
		if !c.finished() {
			p = place{}
		}
	})
	return p
}

// latestBranch is the git branch that the session was last on.
func latestBranch(path string) string {
	passed := 0
	for line := range linesBackward(path, 0) {
		p := placeOf(line)
		passed += len(line)
		if p.branch != "" || passed > longestHead {
			return labelOf(p.branch)
		}
		if p.dir != "" && bytes.Contains(line, []byte(`"uuid"`)) {
			break
		}
	}
	return ""
}

// Glance is what a bounded read of both ends of a transcript tells.
type Glance struct {
	Title   string
	Project string
	Branch  string // the git branch that it was last on, if any
	Model   string
	Version string
	Context int // 0 when unknown
}

// Glance describes a session without indexing it. A file that cannot be read gives an empty one.
func (f File) Glance() Glance {
	first := headOf(f.Path)
	g := Glance{Project: ProjectOf(f.Path, first.cwd), Branch: latestBranch(f.Path)}
	best := first.title
	if x := lastRequest(f.Path); x != nil {
		g.Model = x.Model
		g.Version = x.Version
		g.Context = x.Context
		if x.title.rank > titleFromPrompt && x.title.rank >= best.rank {
			best = x.title
		}
	}
	g.Title = cmp.Or(sideTitle(f.Path), best.text)
	return g
}

// lastRequest indexes as little of the end of a file as holds a request or a compaction.
func lastRequest(path string) (x *Index) {
	for length := int64(32 << 10); length <= 2*tailSize; length *= 4 {
		var err error
		x, err = open(path, func(size int64) int64 { return size - length }, nil)
		if err != nil {
			return nil
		}
		if x.Context > 0 || len(x.Compactions) > 0 || !x.Partial {
			break
		}
	}
	return x
}
