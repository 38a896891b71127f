package history

import (
	"cmp"
	"slices"

	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/tagset"
	"clamp/compactgen/internal/workspace"
	"clamp/tags"
	"clamp/transcript"
)

// mostCarried bounds how many earlier sessions a recap reaches back through. By then its room is long full.
const mostCarried = 4

// WithCarried puts the conversations that were carried into a session in front of its own.
func WithCarried(w *workspace.Workspace, set *tagset.Set, own recap.Journal) (recap.Journal, error) {
	return newCarrier(w, set).prepend(set, own)
}

// Carried is the conversation of one session that was carried into another, with all that had been carried into it in turn.
func Carried(w *workspace.Workspace, into *tagset.Set, source tagset.Source) (recap.Journal, error) {
	return newCarrier(w, into).read(into, source)
}

// carrier follows each session once, since two may have been carried into each other.
type carrier struct {
	w    *workspace.Workspace
	seen map[string]bool
}

func newCarrier(w *workspace.Workspace, into *tagset.Set) carrier {
	return carrier{w: w, seen: map[string]bool{into.ID: true}}
}

func (c carrier) prepend(set *tagset.Set, journal recap.Journal) (recap.Journal, error) {
	sources, err := set.Sources()
	for _, source := range slices.Backward(sources) {
		if c.seen[source.Session] || len(c.seen) > mostCarried {
			continue
		}
		earlier, err := c.read(set, source)
		if err != nil {
			return journal, err
		}
		journal.Prepend(earlier)
		journal.Replies = journal.Replies || earlier.Replies
	}
	return journal, err
}

func (c carrier) read(into *tagset.Set, source tagset.Source) (recap.Journal, error) {
	c.seen[source.Session] = true
	from, err := into.Other(source.Session)
	if err != nil {
		return recap.Journal{}, err
	}
	// If its file cannot be read, what was stored of it still counts.
	journal, _ := Read(c.w, from.ID, from.Index.Path)
	if !source.At.IsZero() {
		journal = journal.Before("", source.At)
	}
	journal.Entries = slices.Clone(journal.Entries)
	agent := transcript.ClientOf(from.Index.Path).Agent
	for i, entry := range journal.Entries {
		journal.Entries[i].Agent = cmp.Or(entry.Agent, agent)
	}
	journal, err = c.prepend(from, journal)
	return journal.Settled(tags.Only(tags.Drop, from.Tags())), err
}
