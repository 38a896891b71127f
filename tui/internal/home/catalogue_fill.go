package home

import (
	"slices"

	"clamp/transcript"
	"clamp/transcript/parallel"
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
