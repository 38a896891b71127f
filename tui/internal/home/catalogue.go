package home

import (
	"cmp"
	"slices"

	"clamp/transcript"
	"clamp/transcript/plain"
)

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
