package hook

import (
	"cmp"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// process is what the end of one session and the start of the next have in
// common across a /clear. Older clients do not give their pid.
func (c *call) process() string { return cmp.Or(c.Getenv("CLAUDE_PID"), c.Cwd) }

func (c *call) end() error { return c.Store.End(c.process(), c.Session, c.Now()) }

// handoff picks the snapshot for a session that starts, and returns the session that it was made from.
func (c *call) handoff(shelf []*snapshot.Snapshot) (from string, handoff session.Handoff, err error) {
	if c.Source != "clear" {
		handoff, err = c.Handoff(shelf, c.Session, "")
		return c.Session, handoff, err
	}
	from, err = c.Store.Ended(c.process(), c.Session, c.Now())
	if err == nil {
		handoff, err = c.Handoff(shelf, from, c.Session)
	}
	if !handoff.Fresh {
		handoff = session.Handoff{}
	}
	return from, handoff, err
}

// carryPins takes the pins across a /clear, but only together with a snapshot.
func (c *call) carryPins() error {
	shelf, _ := snapshot.ShelfOf(c.Dirs, c.project()).List() // the snapshot's own call names broken files
	from, handoff, err := c.handoff(shelf)
	if err != nil || !handoff.Fresh {
		return err
	}
	all, err := c.CurrentTags(from)
	if err != nil {
		return err
	}
	pins := tags.Only(tags.Pin, all)
	for i := range pins {
		pins[i].State = transcript.Compacted
	}
	_, err = c.Store.Adopt(c.Session, tags.Handed, pins)
	return err
}

func (c *call) restoreSnapshot() error {
	shelf, skipped := snapshot.ShelfOf(c.Dirs, c.project()).List()
	if skipped != nil {
		c.tell("clamp %v.", skipped)
	}
	from, handoff, err := c.handoff(shelf)
	switch {
	case err != nil, len(shelf) == 0:
		return err
	case handoff.Snapshot == nil:
		if c.Source == "clear" {
			c.tell("clamp: a clean start. `clamp load` prints the last snapshot, saved %s.", plain.Age(c.Now().Sub(shelf[0].Saved)))
			c.tellOfPinsLeft(from)
		}
		return nil
	}
	c.forModel = handoff.Restore(c.Now(), !handoff.Fresh, compactgen.Budget)
	c.watch()
	if handoff.Fresh {
		_, err = c.Store.Learn(c.Session, tags.Restored, handoff.Name)
		// Saving may itself set off a compaction, and the /clear that follows still needs the snapshot.
		if err == nil && c.Source == "compact" {
			_, err = c.Store.Learn(c.Session, tags.Unused, handoff.Name)
		}
		c.tolerate(err)
		c.tell("clamp restored the snapshot saved %s", plain.Age(c.Now().Sub(handoff.Saved)))
	}
	return nil
}

func (c *call) tellOfPinsLeft(cleared string) {
	all, err := c.Store.List(cleared, tags.Tagged)
	c.tolerate(err)
	if pins := len(tags.Only(tags.Pin, all)); pins > 0 {
		c.tell("%s stayed behind: `clamp pins list --session %.8s`.", plain.Count(pins, "pin"), cleared)
	}
}
