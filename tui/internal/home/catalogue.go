package home

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/parallel"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
)

// How many files are read at once. The first few fill a screen; after them,
// larger batches keep the list from being worked out again too often.
const (
	firstBatch = 48
	laterBatch = 512
)

// depth is how much of each file a list needs.
type depth int

const (
	endsOnly   depth = iota
	withTitles       // older clients write a title only once, which may be far from either end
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

// entry is a session's file.
type entry struct {
	file    transcript.File
	id      string
	details *details // nil until it has been read
}

// known is what has been read, which at first is nothing.
func (e *entry) known() *details {
	if e.details == nil {
		return &details{}
	}
	return e.details
}

func (e *entry) isUnread() bool { return e.details == nil || e.details.size != e.file.Size }

// catalogue is session files with what has been read of them. It fills in from the newest.
type catalogue struct {
	*reading
	entries  []*entry // the newest first
	byID     map[string]*entry
	unread   []*entry // in the order in which they will be read
	untitled []*entry
	loading  bool
}

// setFiles replaces the list. A file that it lacks stays for as long as it exists,
// since a transcript that the user opened may lie anywhere.
func (c *catalogue) setFiles(files []transcript.File, readFirst string) {
	before := c.byID
	c.byID = make(map[string]*entry, len(files))
	c.entries = make([]*entry, 0, len(files))
	add := func(id string, file transcript.File) {
		e := cmp.Or(before[id], &entry{id: id})
		e.file = file
		e.details = c.byPath[file.Path]
		c.byID[id] = e
		c.entries = append(c.entries, e)
	}
	for _, file := range files {
		add(file.ID(), file)
	}
	for id, old := range before {
		if c.byID[id] != nil {
			continue
		}
		if file, exists := fileAt(old.file.Path); exists {
			add(id, file)
		}
	}
	c.reorder()
	if i := slices.IndexFunc(c.unread, func(e *entry) bool { return e.id == readFirst }); i > 0 {
		c.unread[0], c.unread[i] = c.unread[i], c.unread[0]
	}
}

// reorder sorts the entries, and works out which are still to be read.
func (c *catalogue) reorder() {
	slices.SortStableFunc(c.entries, func(a, b *entry) int { return b.file.Modified.Compare(a.file.Modified) })
	c.findUnread()
}

func (c *catalogue) findUnread() {
	c.unread = nil
	c.untitled = nil
	for _, e := range c.entries {
		switch {
		case e.isUnread():
			c.unread = append(c.unread, e)
		case !e.details.titled:
			c.untitled = append(c.untitled, e)
		}
	}
}

// keepOutsider makes sure of the transcript that is on screen, which may lie outside the client's folder.
func (c *catalogue) keepOutsider(path string) {
	file, exists := fileAt(path)
	if !exists {
		return // the session has no transcript yet
	}
	others := slices.DeleteFunc(c.files(), func(f transcript.File) bool { return f.ID() == file.ID() })
	c.setFiles(append(others, file), "")
}

// noteGrowth looks at one session's file again, and reports whether it has changed.
func (c *catalogue) noteGrowth(id string) bool {
	e := c.byID[id]
	if e == nil {
		return false
	}
	file, exists := fileAt(e.file.Path)
	if !exists || file.Size == e.file.Size {
		return false
	}
	e.file = file
	c.reorder()
	return true
}

// titleOf names a session that so far has only carried another after that one, and not by its id.
func (c *catalogue) titleOf(id string) string {
	const longestChain = 8
	title := plain.Line(id)
	prefix := ""
	for range longestChain {
		e := c.byID[id]
		if e == nil {
			break
		}
		title = prefix + cmp.Or(e.known().Title, plain.Line(id))
		id, _ = transcript.CarryCommand(e.known().Title)
		prefix = "Carries: "
	}
	return title
}

func (c *catalogue) files() []transcript.File { return filesOf(c.entries) }

func filesOf(entries []*entry) []transcript.File {
	files := make([]transcript.File, len(entries))
	for i, e := range entries {
		files[i] = e.file
	}
	return files
}

// isFilling reports whether a filter may still come to match more sessions.
func (c *catalogue) isFilling() bool {
	return slices.ContainsFunc(c.unread, func(e *entry) bool { return e.details == nil })
}

// readEach reads something of each file, on all processors.
func readEach[T any](files []transcript.File, read func(transcript.File) T) []T {
	results := make([]T, len(files))
	parallel.Each(len(files), func(i int) { results[i] = read(files[i]) })
	return results
}

// batch reads some files off the main loop, and returns the step that takes the results in.
type batch func() (takeIn func())

func (c *catalogue) readFirstScreen() {
	takeIn := c.glanceAtNext(firstBatch)()
	takeIn()
	c.findUnread()
}

func (c *catalogue) glanceAtNext(count int) batch {
	entries := c.unread[:min(count, len(c.unread))]
	files := filesOf(entries)
	return func() func() {
		found := readEach(files, c.glance)
		return func() {
			for i, e := range entries {
				if old := e.details; old != nil {
					found[i].setGivenTitle(old.givenTitle) // until the longer search has run again
				}
				e.details = found[i]
				c.byPath[e.file.Path] = found[i]
			}
		}
	}
}

// findNextTitles is like glanceAtNext, but reads far more of each file.
func (c *catalogue) findNextTitles() batch {
	done := len(c.entries) - len(c.untitled)
	entries := c.untitled[:min(len(c.untitled), done+firstBatch, laterBatch)]
	files := filesOf(entries)
	return func() func() {
		titles := readEach(files, transcript.File.GivenTitle)
		return func() {
			for i, e := range entries {
				e.known().titled = true
				e.known().setGivenTitle(titles[i])
			}
		}
	}
}

// load reads more in the background, and then calls done. It is nil when there is nothing to start.
func (c *catalogue) load(needed depth, done func()) action.Action {
	var read batch
	switch {
	case c.loading:
		return nil
	case len(c.unread) > 0:
		read = c.glanceAtNext(laterBatch)
	case needed == withTitles && len(c.untitled) > 0:
		read = c.findNextTitles()
	default:
		return nil
	}
	c.loading = true
	return action.Background(func() action.Func {
		takeIn := read()
		return action.Just(func() {
			takeIn()
			c.findUnread()
			c.loading = false
			done()
		})
	})
}
