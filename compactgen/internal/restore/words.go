package restore

import (
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/words"
	"clamp/tags"
)

// wordsPart leaves out what is dropped, still in the context, or in a stronger part.
func wordsPart(stored Stored, context Context) Part {
	if !stored.Config.KeepWords {
		return Part{}
	}
	var stronger []Item
	for _, item := range slices.Concat(pinsPart(stored, Context{}).Items, focusPart(stored, Context{}).Items) {
		if item.Fit == keeplist.Whole {
			stronger = append(stronger, item)
		}
	}
	for _, text := range stored.InRules {
		stronger = append(stronger, Item{Text: text})
	}
	dropped := map[string]tags.Tag{}
	for _, tag := range tags.Only(tags.Drop, stored.Tags) {
		dropped[tag.ID] = tag
	}
	journal := stored.Words
	journal.Entries = nil
	for _, entry := range stored.Words.Entries {
		if drop, isDropped := dropped[entry.ID]; isDropped {
			entry = withoutDropped(entry, drop)
		}
		if entry.Kind == words.Message {
			entry.Text = withoutItems(entry, stronger)
		}
		has := context.Live[entry.ID] || context.Cleared[entry.ID] || entry.Holds(context.Given) != keeplist.Omitted
		if entry.Text != "" && !has {
			journal.Entries = append(journal.Entries, entry)
		}
	}
	history := words.Write(journal)
	part := Part{Kind: Words, Text: history.Text, Files: history.Files, Commands: history.Commands, Needs: history.Needs}
	for _, m := range history.Messages {
		part.Items = append(part.Items, Item{ID: m.ID, Fit: m.Fit, Text: m.Text, Question: m.Question, Time: m.Time})
	}
	return part
}

// withoutDropped is what is left of an entry: nothing, unless only some of its lines are dropped.
func withoutDropped(entry words.Entry, drop tags.Tag) words.Entry {
	before, after, found := strings.Cut(entry.Text, strings.TrimSpace(drop.Excerpt))
	entry.Text = ""
	if found && drop.Excerpt != "" && entry.Kind == words.Message {
		entry.Text = strings.TrimSpace(before + after)
	}
	return entry
}

// withoutItems is a message's text less what is pinned of it.
func withoutItems(message words.Entry, items []Item) string {
	text := message.Text
	for _, item := range items {
		pinned := strings.TrimSpace(item.Text)
		switch {
		case pinned == text:
			return ""
		case item.ID != message.ID:
		case strings.Contains(pinned, text) || len(pinned) >= len(text):
			return ""
		default:
			// An excerpt may join sentences from several places, one on each line.
			for line := range strings.SplitSeq(pinned, "\n") {
				if sentence := strings.TrimSpace(line); sentence != "" {
					text = strings.Replace(text, sentence, pinnedMark, 1)
				}
			}
		}
	}
	if strings.TrimSpace(strings.ReplaceAll(text, pinnedMark, "")) == "" {
		return ""
	}
	return text
}

const pinnedMark = "[pinned]"
