package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"iter"
	"os"
	"slices"
	"sync"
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

// buffers are for the ends of files, of which a picker reads thousands.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// readHead reads only as far as it must to find the first prompt, and the titles near it.
func readHead(file *os.File, size int64) (h head) {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	withCursor(nil, func(c *cursor) {
		next := int64(0)
		for length := int64(16 << 10); length <= longestHead && !h.isComplete(); length *= 4 {
			var err error
			*buffer, err = readAt(file, *buffer, next, min(length, size-next))
			if err != nil {
				return
			}
			lines := *buffer
			if next+int64(len(lines)) < size {
				lines = lines[:bytes.LastIndexByte(lines, '\n')+1]
			}
			for line := range bytes.Lines(lines) {
				if !h.isComplete() || mayGiveTitle(line) {
					if r, _ := c.decode(line, next); !r.sidechain || isSubagentFile(file.Name()) {
						h.note(&r)
					}
				}
				next += int64(len(line))
			}
		}
	})
	return h
}

func (h *head) isComplete() bool { return h.cwd != "" && h.title.rank >= titleFromPrompt }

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

// latestBranch is the git branch in the last turn among some lines, which come last first.
func latestBranch(lines iter.Seq[[]byte]) string {
	passed := 0
	for line := range lines {
		p := placeOf(line)
		passed += len(line)
		isTurn := p.dir != "" && bytes.Contains(line, []byte(`"uuid"`))
		if p.branch != "" || isTurn || passed > longestHead {
			return labelOf(p.branch)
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
	file, info, err := openRegular(f.Path)
	if err != nil {
		return Glance{}
	}
	defer file.Close()
	first := readHead(file, info.Size())
	g := Glance{Project: ProjectOf(f.Path, first.cwd)}
	best := first.title
	x, branch := plainEnding(file, info.Size())
	if x == nil {
		x = lastRequest(f.Path)
		branch = latestBranch(linesBackward(f.Path, 0))
	}
	// The client writes HEAD where there is no branch, also outside git.
	if branch != "HEAD" {
		g.Branch = branch
	}
	if x != nil {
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

// shortestTail is how much of the end of a file is read at first.
const shortestTail = 32 << 10

var (
	compactionMark = newNeedle("compact_boundary")
	modelMark      = newNeedle(`"modelId"`)
)

// plainEnding is lastRequest for the usual file, which ends in a reply and what follows from it.
// It decodes little else. For any other file the index is nil.
func plainEnding(file *os.File, size int64) (x *Index, branch string) {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	var err error
	*buffer, err = readAt(file, *buffer, max(0, size-shortestTail), min(size, shortestTail))
	if err != nil || compactionMark.isIn(*buffer) {
		return nil, ""
	}
	lines := slices.Collect(bytes.Lines(*buffer))
	if size > shortestTail {
		lines = lines[1:] // it may be only the end of one
	}
	slices.Reverse(lines)
	var ending, earlier []record // the last first
	withCursor(nil, func(c *cursor) {
		reached := false
		for _, line := range lines {
			size -= int64(len(line))
			if !reached {
				r, _ := c.decode(line, size)
				ending = append(ending, r)
				reached = r.call.context > 0 && !r.sidechain
			} else if mayGiveTitle(line) || modelMark.isIn(line) {
				r, _ := c.decode(line, size)
				earlier = append(earlier, r)
			}
		}
	})
	x = newIndex(file.Name())
	for _, r := range slices.Backward(earlier) {
		if !r.sidechain {
			x.describe(&r)
		}
	}
	for _, r := range slices.Backward(ending) {
		_, follows := x.byUUID.get(r.parent)
		if r.uuid != "" && len(x.nodes) > 0 && !follows {
			return nil, "" // perhaps a rewind
		}
		x.ingest(&r)
	}
	x.resolve()
	if x.Context == 0 {
		return nil, ""
	}
	return x, latestBranch(slices.Values(lines))
}

// lastRequest indexes as little of the end of a file as holds a request or a compaction.
func lastRequest(path string) (x *Index) {
	for length := int64(shortestTail); length <= 2*tailSize; length *= 4 {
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
