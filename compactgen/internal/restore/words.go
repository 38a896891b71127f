package restore

import (
	"slices"

	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/recap"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// recapOptions leave out what is dropped, still in the context, or in a stronger part.
func recapOptions(stored Stored, context Context) recap.Options {
	o := recap.Options{
		Room:    min(budgets[Words], stored.For.Room-stored.For.Size(lookupLine)),
		Split:   true,
		Measure: stored.For.Size,
		Agent:   stored.For.Agent,
		Drops:   tags.Only(tags.Drop, stored.Tags),
		Has:     map[string]bool{},
		Given:   context.Given,
	}
	for _, rows := range []map[string]bool{context.Live, context.Cleared} {
		for id, has := range rows {
			o.Has[id] = o.Has[id] || has
		}
	}
	for _, entry := range stored.Words.Entries {
		if context.keeps(entry) {
			o.Has[entry.ID] = true
		}
	}
	pins := pinsPart(stored, Context{})
	focus := focusPart(stored, Context{})
	o.Beside = pins.Text + focus.Text
	for _, item := range slices.Concat(pins.Items, focus.Items) {
		if item.Fit == keeplist.Whole {
			o.Pinned = append(o.Pinned, recap.Quote{ID: item.ID, Text: item.Text})
		}
	}
	// A pinned reply belongs to the Keep List, whose count of what does not fit must stay true.
	for _, pin := range stored.allPins() {
		if pin.RowKind == transcript.Reply && pin.Excerpt == "" {
			o.Pinned = append(o.Pinned, recap.Quote{ID: pin.ID, Text: pin.Text})
		}
	}
	for _, text := range stored.InRules {
		o.Pinned = append(o.Pinned, recap.Quote{Text: text})
	}
	return o
}

func (c Context) keeps(entry recap.Entry) bool {
	return c.Kept != nil && entry.Kind == recap.Message && c.Kept(entry.UUID)
}

// addKept lists the exchanges whose messages the client keeps among the others, if anything of them is given.
func (p *Part) addKept(written recap.Recap, stored Stored, context Context) {
	if context.Kept == nil {
		return
	}
	for _, x := range written.Exchanges {
		if entry, _ := stored.Words.Find(x.ID); x.Text != "" && !x.IsNews && context.keeps(entry) {
			item := itemOf(x)
			item.Fit = keeplist.Whole
			item.isKept = true
			p.Items = append(p.Items, item)
		}
	}
	slices.SortStableFunc(p.Items, func(a, b Item) int { return a.Time.Compare(b.Time) })
}

// journal is the conversation, as far as the settings let it be restored.
func (s Stored) journal(all recap.Journal) recap.Journal {
	if s.Config.KeepReplies {
		return all
	}
	return all.WordsOnly()
}

// addRecap adds the conversation after a compaction. Its Words part lists all of it, though Newer may have half of the text.
func (p *Plan) addRecap(stored Stored, context Context) {
	if !stored.Config.KeepWords {
		return
	}
	o := recapOptions(stored, context)
	o.Split = !stored.OneHook
	written := recap.Write(stored.journal(stored.Words), o)
	if len(written.Texts) == 0 {
		return
	}
	older := recapPart(Words, written, written.Texts[0])
	older.addKept(written, stored, context)
	p.add(older)
	if len(written.Texts) > 1 {
		p.add(Part{Kind: Newer, Text: written.Texts[1], Needs: plain.Units(written.Texts[1])})
	}
}

// owedRecap is as much of a recap as goes with one prompt: the newer half, if there are two.
// It shrinks a little to fit beside other parts, and else waits for them to go first.
func owedRecap(kind Kind, journal recap.Journal, o recap.Options, room int) (part Part, more bool) {
	if room >= o.Room/2 {
		o.Room = min(o.Room, room)
	}
	written := recap.Write(journal, o)
	if len(written.Texts) == 0 {
		return Part{}, false
	}
	if len(written.Texts) == 1 {
		return recapPart(kind, written, written.Texts[0]), false
	}
	written.Exchanges = slices.DeleteFunc(written.Exchanges, func(x recap.Exchange) bool { return x.Number < written.Second })
	written.Forgotten = 0
	return recapPart(kind, written, written.Texts[1]), true
}

func recapPart(kind Kind, written recap.Recap, text string) Part {
	part := Part{Kind: kind, Text: text, Files: written.Files, Commands: written.Commands, Needs: plain.Units(text)}
	part.forgotten = written.Forgotten
	part.Items = slices.Grow(part.Items, len(written.Exchanges))
	for _, x := range written.Exchanges {
		if x.HasReply {
			part.answers++
		}
		if !x.IsNews {
			continue
		}
		if x.Fit != keeplist.Whole {
			part.Needs += max(0, plain.Units(x.Said)-plain.Units(x.Text))
		}
		part.Items = append(part.Items, itemOf(x))
	}
	return part
}

func itemOf(x recap.Exchange) Item {
	return Item{ID: x.ID, Fit: x.Fit, Text: x.Said, Question: x.Question, Time: x.Time, Exchange: x.Text, AnswerID: x.AnswerID, HasReply: x.HasReply}
}
