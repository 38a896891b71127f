package home

import (
	"cmp"
	"path/filepath"
	"sync"
	"time"

	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
)

// details is what has been read of a session's file.
type details struct {
	transcript.Glance
	key        string       // of its project
	client     string       // its name
	size       int64        // of the file when it was read
	titled     bool         // the file has been searched for a title
	limit      client.Limit // zero until a frame has needed it
	givenTitle string       // what the search for a title has found
	carries    bool         // the title is a carry: prompt

	// What the filter looks at, folded once.
	sessionWords string
	projectWords string
}

func (d *details) setGivenTitle(title string) {
	if title != "" {
		d.givenTitle = title
		d.Title = title
		d.fold()
	}
}

func (d *details) fold() {
	_, d.carries = transcript.CarryCommand(d.Title)
	d.sessionWords = transcript.Fold(d.Title + " " + d.Branch + " " + d.place())
	d.projectWords = transcript.Fold(d.key + " " + d.Project + " " + d.Branch + " " + d.Title)
}

// place names the worktree or subfolder that the session works in. It is empty at the project's top.
func (d *details) place() string {
	if d.Project == "" || d.Project == d.key {
		return ""
	}
	return plain.Line(filepath.Base(d.Project))
}

// reading is what has been read so far. One home hands it on to the next.
type reading struct {
	byPath map[string]*details // belongs to the main loop

	claudeDir string
	lock      sync.Mutex
	keys      map[workday]string // of the projects
}

// workday is a folder on one day. Which project it belongs to can change, when one is moved away from it.
type workday struct {
	folder string
	day    int64
}

func newReading(claudeDir string) *reading {
	return &reading{byPath: map[string]*details{}, claudeDir: claudeDir, keys: map[workday]string{}}
}

func (r *reading) keyOf(folder string, at time.Time) string {
	if folder == "" {
		return ""
	}
	when := workday{folder: folder, day: at.Truncate(24 * time.Hour).Unix()}
	r.lock.Lock()
	defer r.lock.Unlock()
	if _, known := r.keys[when]; !known {
		r.keys[when] = transcript.HomeOf(r.claudeDir, folder, at).Path
	}
	return r.keys[when]
}

func (r *reading) glance(file transcript.File) *details {
	d := &details{Glance: file.Glance(), size: file.Size, client: transcript.ClientOf(file.Path).Name}
	d.key = cmp.Or(r.keyOf(d.Project, file.Modified), filepath.Dir(file.Path))
	d.fold()
	return d
}
