package picker

import (
	"cmp"
	"path/filepath"
	"runtime"
	"sync"

	"clamp/transcript"
	"clamp/tui/internal/action"
)

// How many files are read at once. The first few fill a screen; after them,
// larger batches keep the list from being worked out again too often.
const (
	firstBatch = 32
	laterBatch = 512
)

// details is what has been read of a session's file.
type details struct {
	transcript.Glance
	key string // of its project

	// What the filter looks at, folded once.
	sessionWords string
	projectWords string
}

func (d *details) fold(id string) {
	d.sessionWords = transcript.Fold(d.Title + " " + d.Branch + " " + d.place() + " " + id)
	d.projectWords = transcript.Fold(d.key + " " + d.Project + " " + d.Branch + " " + d.Title)
}

// place names the worktree or subfolder that the session works in. It is empty at the project's top.
func (d *details) place() string {
	if d.Project == "" || d.Project == d.key {
		return ""
	}
	return filepath.Base(d.Project)
}

// reading is what the pickers have read so far. One hands it on to the next.
type reading struct {
	byPath map[string]*details // belongs to the main loop
	keyOf  func(dir string) string
}

func newReading() reading {
	var lock sync.Mutex
	keys := map[string]string{}
	keyOf := func(dir string) string {
		lock.Lock()
		defer lock.Unlock()
		if _, known := keys[dir]; !known {
			keys[dir] = transcript.ProjectKey(dir)
		}
		return keys[dir]
	}
	return reading{byPath: map[string]*details{}, keyOf: keyOf}
}

func (r reading) glance(file transcript.File) *details {
	d := &details{Glance: file.Glance()}
	d.key = cmp.Or(r.keyOf(d.Project), filepath.Dir(file.Path))
	d.fold(file.ID())
	return d
}

// entry is a session's file.
type entry struct {
	file    transcript.File
	id      string
	tags    int
	running bool
	details *details // nil until it has been read
}

// catalogue is session files with what has been read of them. It fills in from the newest.
type catalogue struct {
	reading
	entries []*entry
	unread  []*entry // in the order in which they will be read
	titled  int      // how many of the entries have been searched for a title
	loading bool
}

// readEach reads something of each entry's file, on all processors.
func readEach[T any](entries []*entry, read func(transcript.File) T) []T {
	results := make([]T, len(entries))
	workers := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(entries); i += workers {
				results[i] = read(entries[i].file)
			}
		})
	}
	group.Wait()
	return results
}

// glanceAtNext returns the reading of the next few files, which returns the step that takes them in.
func (c *catalogue) glanceAtNext(count int) func() func() {
	batch := c.unread[:min(count, len(c.unread))]
	glance := c.glance
	return func() func() {
		found := readEach(batch, glance)
		return func() {
			for i, e := range batch {
				e.details = found[i]
				c.byPath[e.file.Path] = found[i]
			}
			c.unread = c.unread[len(batch):]
		}
	}
}

// findNextTitles is like glanceAtNext, but reads far more of each file.
func (c *catalogue) findNextTitles() func() func() {
	batch := c.entries[c.titled:min(len(c.entries), c.titled+min(c.titled+firstBatch, laterBatch))]
	return func() func() {
		titles := readEach(batch, transcript.File.GivenTitle)
		return func() {
			for i, e := range batch {
				if titles[i] != "" {
					e.details.Title = titles[i]
					e.details.fold(e.id)
				}
			}
			c.titled += len(batch)
		}
	}
}

// load reads more in the background, and then calls done. It is nil when there is nothing to start.
func (c *catalogue) load(withTitles bool, done func()) action.Action {
	var read func() func()
	switch {
	case c.loading:
		return nil
	case len(c.unread) > 0:
		read = c.glanceAtNext(laterBatch)
	case withTitles && c.titled < len(c.entries):
		read = c.findNextTitles()
	default:
		return nil
	}
	c.loading = true
	return action.Background(func() action.Func {
		takeIn := read()
		return action.Just(func() {
			takeIn()
			c.loading = false
			done()
		})
	})
}
