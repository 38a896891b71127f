package index

import (
	"cmp"
	"slices"
	"time"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// File is a session's transcript, not yet read.
type File struct {
	Path     string
	Modified time.Time
	Size     int64
}

// ID is the session's id.
func (f File) ID() string { return clients.For(f.Path).SessionID(f.Path) }

// Project is the real path of the folder that the session was started in, or has been moved to.
func (f File) Project() string { return clients.For(f.Path).Project(f.Path, "") }

// head is what the first lines of a file say.
type head struct {
	cwd    string
	branch string
	title  row.Title
}

func headOf(client row.Client, path string) head {
	file, err := client.Open(path)
	if err != nil {
		return head{}
	}
	defer file.Close()
	return readHead(client, file)
}

// readHead reads only as far as it must to find the first prompt, and the titles near it.
func readHead(client row.Client, file *lines.File) (h head) {
	const nearby = 16 << 10
	isSubagent := client.IsSubagent(file.Path)
	end := int64(nearby)
	for offset, line := range lines.Forward(file, 0, min(file.Size, lines.LongestHead+nearby)) {
		complete := h.cwd != "" && h.title.Rank >= row.TitleFromPrompt
		next := offset + int64(len(line))
		for !complete && next > end {
			end *= 4
		}
		if complete && next > end {
			break
		}
		if complete && !client.MayDescribe(line) {
			continue
		}
		if rec, _ := client.Decode(line, offset); !rec.Sidechain || isSubagent {
			h.note(&rec)
		}
	}
	return h
}

func (h *head) note(rec *row.Record) {
	h.cwd = cmp.Or(h.cwd, rec.Cwd)
	h.branch = cmp.Or(h.branch, rec.Branch)
	h.title = h.title.Or(rec.Title)
	for _, r := range rec.Rows {
		h.title = h.title.OrRow(r)
	}
}

// Glance is what a bounded read of both ends of a transcript tells.
type Glance struct {
	Title   string
	Project string
	Branch  string // the git branch that it was last on, if any
	Model   string
	Version string
	Context int // 0 when unknown

	limit row.Limit
}

// LimitIn is LimitOf for a glance.
func LimitIn(g Glance) row.Limit { return g.limit }

// Glance describes a session without indexing it. A file that cannot be read gives an empty one.
func (f File) Glance() Glance {
	client := clients.For(f.Path)
	file, err := client.Open(f.Path)
	if err != nil {
		return Glance{}
	}
	defer file.Close()
	first := readHead(client, file)
	var g Glance
	if first.cwd != "" {
		g.Project = client.Project(f.Path, first.cwd)
	}
	// Git says HEAD where there is no branch.
	if branch := latestBranch(client, file, first.branch); branch != "HEAD" {
		g.Branch = row.LabelOf(branch)
	}
	best := first.title
	x := usualEnding(file)
	if x == nil {
		x = lastRequest(f.Path)
	}
	if x != nil {
		g.Model = x.Model
		g.Version = x.Version
		g.Context = x.Context
		g.limit = LimitOf(x)
		if x.title.Rank > row.TitleFromPrompt {
			best = best.Or(x.title)
		}
	}
	g.Title = cmp.Or(row.LabelOf(client.StoredTitle(f.Path)), best.Text)
	return g
}

// latestBranch is the git branch of the last turn that says where it took place, or else the first branch.
func latestBranch(client row.Client, file *lines.File, first string) string {
	for offset, line := range lines.Backward(file, max(0, file.Size-lines.LongestHead), file.Size) {
		rec, _ := client.Decode(line, offset)
		if rec.Branch != "" || (rec.Cwd != "" && rec.UUID != "") {
			return rec.Branch
		}
		if _, linked := client.Parent(line); rec.UUID != "" && !linked {
			break // a client that does not even link its turns says nothing else in them
		}
	}
	return first
}

// shortestTail is how much of the end of a file is read at first.
const shortestTail = 32 << 10

// usualEnding is lastRequest for the usual file, which ends in a reply and what follows from it.
// It decodes little else. For any other file it is nil.
func usualEnding(file *lines.File) *Index {
	x := newIndex(file.Path)
	var ending, earlier []row.Record // the last first
	reached := false
	for offset, line := range lines.Backward(file, max(0, file.Size-shortestTail), file.Size) {
		if reached && !x.client.MayDescribe(line) && !x.client.MayCompact(line) {
			continue
		}
		switch rec, _ := x.client.Decode(line, offset); {
		case rec.Boundary != nil, rec.Cleared != nil, rec.Rewinds:
			return nil
		case !reached:
			ending = append(ending, rec)
			reached = rec.Request.Context > 0 && !rec.Sidechain
		case !rec.Sidechain:
			earlier = append(earlier, rec)
		}
	}
	for _, rec := range slices.Backward(earlier) {
		x.describe(&rec)
	}
	for _, rec := range slices.Backward(ending) {
		_, follows := x.byUUID.get(rec.Parent)
		if (rec.Root || rec.Parent != "") && rec.UUID != "" && len(x.nodes) > 0 && !follows {
			return nil // perhaps a rewind
		}
		x.ingest(&rec)
	}
	x.resolve()
	if x.Context == 0 {
		return nil
	}
	return x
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

// GivenTitle searches the end of a transcript, much further than Glance reads,
// for a custom or generated title. Older clients write it only once.
func (f File) GivenTitle() string {
	const farthest = 16 << 20
	client := clients.For(f.Path)
	if stored := client.StoredTitle(f.Path); stored != "" {
		return row.LabelOf(stored)
	}
	file, err := client.Open(f.Path)
	if err != nil {
		return ""
	}
	defer file.Close()
	var best row.Title
	if file.Size > farthest {
		best = readHead(client, file).title
	}
	for offset, line := range lines.Forward(file, max(0, file.Size-farthest), file.Size) {
		if client.MayDescribe(line) {
			rec, _ := client.Decode(line, offset)
			best = best.Or(rec.Title)
		}
	}
	if best.Rank < row.TitleGenerated {
		return ""
	}
	return best.Text
}
