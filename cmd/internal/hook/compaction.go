package hook

import (
	"errors"
	"slices"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
)

// catchUp does what earlier events had to leave until the transcript was
// written. It may fail, as under a lock, without stopping the event's own work.
func (c *call) catchUp() {
	var err error
	c.stored, err = c.Store.Use(c.Session, c.Transcript, c.Now())
	if err != nil {
		c.tolerate(err)
		return
	}
	clues := c.stored.Clues
	variables := client.ReadVariables(c.Getenv)
	c.stored.Clues.Variables = &variables
	forked, err := c.Store.Knows(c.Session, tags.Forked, "")
	// A fork made before the hooks were installed is found when it first compacts.
	if forked || c.Name == "PreCompact" || c.Source == "compact" {
		err = errors.Join(err, c.Inherit(c.Transcript))
	}
	c.tolerate(errors.Join(err, c.settle(), c.Store.SetClues(c.Session, clues, c.stored.Clues)))
}

// settle reads the record of the last compaction, which the client writes only
// after its hooks have run, to learn which tagged rows it kept.
func (c *call) settle() error {
	if c.stored.CompactingAt == 0 {
		return nil
	}
	done := transcript.CompactionAfter(c.Transcript, c.stored.CompactingAt)
	if done == nil {
		return nil
	}
	if done.Auto {
		c.stored.Clues.AutoBefore = done.Before
	}
	all, err := c.Store.List(c.Session, tags.Tagged)
	queue, queueErr := c.Store.List(c.Session, tags.Queued)
	var gone []tags.Tag
	for _, tag := range all {
		if tag.State == transcript.Live && !done.Kept(tag.UUID) && !tag.Time.After(done.Time) {
			tag.State = transcript.Compacted
			gone = append(gone, tag)
		}
	}
	var needless tags.Change
	for _, tag := range queue {
		if tag.Kind != tags.None && done.Kept(tag.UUID) {
			needless.Remove = append(needless.Remove, tag.ID)
		}
	}
	return errors.Join(err, queueErr, c.Store.Track(c.Session, gone),
		c.Store.Apply(c.Session, tags.Queued, needless), c.Store.SetCompacting(c.Session, 0))
}

func (c *call) start() error {
	var err error
	if c.Source == "fork" {
		_, err = c.Store.Learn(c.Session, tags.Forked, "")
	}
	c.catchUp()
	return err
}

func (c *call) steer() error {
	c.catchUp()
	if compactgen.HoldsInstruction(c.Instructions) {
		return nil
	}
	all, err := c.CurrentTags(c.Session)
	c.forModel = compactgen.Steering(all)
	return err
}

func (c *call) restorePins() error {
	c.catchUp()
	if c.Source == "clear" {
		if err := c.carryPins(); err != nil {
			return err
		}
	}
	all, err := c.CurrentTags(c.Session)
	pins := tags.Only(tags.Pin, all)
	if len(pins) == 0 {
		return err
	}
	list := compactgen.KeepList(pins)
	c.forModel = list.Text
	c.tell("clamp restored %s", restoredPins(list))
	c.watch()
	return nil
}

func restoredPins(list compactgen.Delivery) string {
	return plain.Count(len(list.Fits)-list.Count(compactgen.Omitted), "pin") + inBrackets(list.Cuts())
}

func inBrackets(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

// review queues the focus rows that the summary lost, each at most once in its life.
func (c *call) review() error {
	c.catchUp()
	c.tolerate(c.Store.SetCompacting(c.Session, c.size()))
	c.tolerate(c.Store.Forget(c.Session, tags.Reminded, ""))
	if !c.Config.AutoRepack {
		return nil
	}
	all, err := c.CurrentTags(c.Session)
	repacked, repackedErr := c.Store.Subjects(c.Session, tags.Repacked)
	err = errors.Join(err, repackedErr)
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(tag tags.Tag) bool { return slices.Contains(repacked, tag.ID) })
	return c.Store.Apply(c.Session, tags.Queued, tags.Change{Put: compactgen.Lost(all, c.Summary)})
}
