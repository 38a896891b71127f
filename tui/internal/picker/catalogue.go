package picker

import (
	"cmp"

	"clamp/transcript"
	"clamp/tui/internal/action"
)

const filesAtOnce = 32

// catalogue is session files with what has been read of them. It fills in from the newest.
type catalogue struct {
	files   []transcript.File
	glances map[string]transcript.Glance // by path
	wanted  string                       // the session to put the cursor on, which is read first
	loading bool
	titled  int // how many of the files have been searched for a title
}

// unread is the next few files to glance at.
func (c *catalogue) unread() (files []transcript.File) {
	for _, file := range c.files {
		_, read := c.glances[file.Path]
		due := len(files) < filesAtOnce || file.ID() == c.wanted
		if due && !read {
			files = append(files, file)
		}
	}
	return files
}

// loadGlances reads the next few files in the background, and then calls done. It is nil when all are read.
func (c *catalogue) loadGlances(done func()) action.Action {
	files := c.unread()
	if len(files) == 0 {
		return nil
	}
	c.loading = true
	return action.Background(func() action.Func {
		glances := make([]transcript.Glance, len(files))
		for i, file := range files {
			glances[i] = file.Glance()
		}
		return action.Just(func() {
			for i, file := range files {
				c.glances[file.Path] = glances[i]
			}
			c.loading = false
			done()
		})
	})
}

// loadTitles is like loadGlances, but reads far more of each file.
func (c *catalogue) loadTitles(done func()) action.Action {
	files := c.files[c.titled:min(len(c.files), c.titled+filesAtOnce)]
	if len(files) == 0 {
		return nil
	}
	c.loading = true
	return action.Background(func() action.Func {
		titles := make([]string, len(files))
		for i, file := range files {
			titles[i] = file.GivenTitle()
		}
		return action.Just(func() {
			for i, file := range files {
				glance := c.glances[file.Path]
				glance.Title = cmp.Or(titles[i], glance.Title)
				c.glances[file.Path] = glance
			}
			c.titled += len(files)
			c.loading = false
			done()
		})
	})
}
