package hook

import (
	"errors"
	"os"
	"strings"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// size is the transcript's, or 0 while it is not written.
func (c *call) size() int64 {
	info, err := os.Stat(c.Transcript)
	if err != nil {
		return 0
	}
	return info.Size()
}

// watch has later prompts check that what this hook restores is still in the context.
func (c *call) watch() {
	if c.forModel != "" {
		c.tolerate(c.Store.SetRestored(c.Session, c.Transcript, c.size(), c.Now()))
	}
}

// makeGood delivers again what Esc or a rewind has taken out of the context.
func (c *call) makeGood() error {
	sent, err := c.Store.List(c.Session, tags.Sent)
	if len(sent) > 0 {
		err = c.Store.Settle(c.Session, c.withdrawn(c.stored.RepackedAt, compactgen.RepackOpening))
	}
	if c.stored.RestoredAt == nil {
		return err
	}
	if c.withdrawn(*c.stored.RestoredAt, compactgen.KeepOpening, snapshot.Opening) {
		err = errors.Join(err, c.restoreAgain())
	}
	if unused, _ := c.Store.Subjects(c.Session, tags.Unused); len(unused) > 0 {
		err = errors.Join(err, c.Store.Forget(c.Session, tags.Unused, ""))
	}
	return err
}

func (c *call) withdrawn(since int64, openings ...string) bool {
	return transcript.Output{Path: c.Transcript, Since: since, Openings: openings}.Withdrawn(c.Turn)
}

// restoreAgain has one hook's room for what two delivered, and the pins go first.
func (c *call) restoreAgain() error {
	all, err := c.CurrentTags(c.Session)
	pins := tags.Only(tags.Pin, all)
	list := compactgen.KeepList(pins)
	var texts, names []string
	if len(pins) > 0 {
		texts = append(texts, list.Text)
		names = append(names, restoredPins(list))
	}
	shelf, _ := snapshot.ShelfOf(c.Dirs, c.project()).List() // a compaction names broken files
	handoff, handoffErr := c.Handoff(shelf, c.Session, "")
	if given, _ := c.Store.Knows(c.Session, tags.Restored, handoff.FileName()); given {
		room := min(compactgen.Budget, compactgen.SharedBudget-plain.Units(list.Text))
		if text := handoff.Restore(c.Now(), !handoff.Fresh, room); text != "" {
			texts = append(texts, text)
			names = append(names, "the snapshot")
		}
	}
	if len(texts) > 0 {
		c.forModel = strings.Join(texts, "\n\n")
		c.tell("clamp restored %s again, after a rewind.", strings.Join(names, " and "))
		c.watch()
	}
	return errors.Join(err, handoffErr)
}
