package hook

import (
	"slices"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
)

func (c *call) prompt() error {
	c.catchUp()
	c.tolerate(c.makeGood())
	if c.forModel == "" { // else the queue waits for the next prompt's room
		c.tolerate(c.repack())
	}
	c.tolerate(c.remind())
	if text := transcript.PinRequest(c.Prompt); text != "" {
		return c.pin(text)
	}
	return nil
}

func (c *call) pin(text string) error {
	pin, err := tags.FreeText(text, c.Now())
	if err != nil {
		c.tell("clamp did not pin that: %v.", err)
		return nil
	}
	all, err := c.Store.List(c.Session, tags.Tagged)
	if err == nil && !slices.ContainsFunc(all, func(tag tags.Tag) bool { return tag.ID == pin.ID }) {
		all = append(all, pin)
		err = c.Store.Apply(c.Session, tags.Tagged, tags.Change{Put: []tags.Tag{pin}})
	}
	if err == nil {
		c.tell("clamp pinned that. %s", session.BudgetWarning(tags.Only(tags.Pin, all)))
	}
	return err
}

func (c *call) repack() error {
	// Most prompts have nothing queued, and need not wait for the write lock.
	if queue, err := c.Store.List(c.Session, tags.Queued); len(queue) == 0 {
		return err
	}
	var delivery compactgen.Delivery
	var sent, waiting int
	err := c.Store.Deliver(c.Session, func(queue []tags.Tag) []tags.Tag {
		delivery = compactgen.Repack(queue)
		sent = len(delivery.Fits)
		waiting = len(queue) - len(delivery.Fits)
		return queue[:sent]
	})
	if err != nil || sent == 0 {
		return err
	}
	c.forModel = delivery.Text
	c.tell("clamp repacked %s%s.", plain.Count(sent, "row"), inBrackets(delivery.Cuts()))
	if waiting > 0 {
		c.tell("%d more will go with the next prompt.", waiting)
	}
	return c.Store.SetRepacked(c.Session, c.size())
}

func (c *call) remind() error {
	const advice = "Tag what matters in clamp, or run /clamp-save and then /clear."
	const megabyte = 1_000_000
	if size := c.size() / megabyte; c.Config.SizeMB > 0 && size >= int64(c.Config.SizeMB) {
		if isNew, err := c.Store.Learn(c.Session, tags.Reminded, "size"); err != nil {
			return err
		} else if isNew {
			c.tell("clamp: the transcript has reached %d MB. %s", size, advice)
		}
	}
	if c.Config.FillPercent == 0 {
		return nil
	}
	glance := transcript.File{Path: c.Transcript}.Glance()
	limit := c.Limit(c.stored.Clues.WithModel(glance.Model, glance.Version), c.project(), glance.Context)
	percent := limit.Percent(glance.Context)
	if limit.Source == client.Assumed || limit.CompactsAt == 0 || percent < c.Config.FillPercent {
		return nil
	}
	isNew, err := c.Store.Learn(c.Session, tags.Reminded, "fill")
	if isNew {
		c.tell("clamp: the context is %d%% of the way to automatic compaction. %s", percent, advice)
	}
	return err
}
