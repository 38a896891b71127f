package transcript

import (
	"cmp"
	"os"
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

// Glance is what a bounded read of both ends of a transcript tells.
type Glance struct {
	Title   string
	Project string
	Model   string
	Version string
	Context int // 0 when unknown
}

// Glance describes a session without indexing it. A file that cannot be read gives an empty one.
func (f File) Glance() Glance {
	first := headOf(f.Path)
	g := Glance{Project: ProjectOf(f.Path, first.cwd)}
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
