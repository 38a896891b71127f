// Package prune reads what package rewrite needs of a session. The plugin's prune and
// its preview both go through it, so that they agree. It writes nothing.
package prune

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/rewrite"
	"clamp/tags"
	"clamp/transcript"
)

// ErrNothing is why a prune would change nothing.
var ErrNothing = errors.New("no row is dropped, and no tool call is old enough to go")

// Session is what a compaction works on.
type Session struct {
	Index *transcript.Index
	// Tags are the session's and the project's pins, less the DROPs that the user has switched off for this compaction.
	Tags    []tags.Tag
	Repeats Repeats
	// Journal reads what was said, which is slow and often not needed. It is nil if the user wants none kept.
	Journal    func() (recap.Journal, error)
	CompactsAt int
}

// Drop takes the dropped rows out of the messages that a summariser is to read.
func (s Session) Drop(messages []rewrite.Message) (rewrite.Outcome, error) {
	r := newReader(s)
	outcome := rewrite.Drop(s.place(messages), r.choice())
	return outcome, r.err
}

// Prune makes the context that follows the client's messages.
func (s Session) Prune(messages []rewrite.Message) (rewrite.Outcome, error) {
	return newReader(s).prune(s.place(messages))
}

// Preview is Prune with no client, and also gives the new context as text.
func (s Session) Preview() (outcome rewrite.Outcome, text string, err error) {
	r := newReader(s)
	if len(s.Index.Live()) == 0 {
		return outcome, "", nil
	}
	outcome, err = r.prune(rewrite.FromRows(s.Index.Live(), r))
	if err != nil {
		return outcome, "", err
	}
	return outcome, outcome.Text(r), r.err
}

func (s Session) place(messages []rewrite.Message) []rewrite.Placed {
	return rewrite.Place(messages, s.Index.Live(), s.Index.RowsOf)
}

func (r *reader) prune(messages []rewrite.Placed) (rewrite.Outcome, error) {
	terms := rewrite.Terms{CompactsAt: r.CompactsAt, Root: r.Index.Cwd, Tagged: map[string]bool{}}
	for _, tag := range r.Tags {
		terms.Tagged[tag.ID] = tag.Kind != tags.Drop // a DROP, which comes later, overrides a project's pin
	}
	if r.Journal != nil {
		terms.Recap = r.recap
		terms.Retells = r.retells
	}
	outcome, err := rewrite.Prune(messages, r.choice(), terms)
	return outcome, cmp.Or(r.err, err)
}

func (r *reader) choice() rewrite.Choice {
	choice := rewrite.Choice{Source: r, Drops: map[string]tags.Tag{}, Repeats: map[string]int{}, Echoes: map[string]bool{}}
	for _, drop := range tags.Only(tags.Drop, r.Tags) {
		choice.Drops[drop.ID] = drop
		choice.Repeats[drop.ID] = r.Repeats[repeatKey(drop.ID, drop.Excerpt)]
	}
	if len(choice.Drops) == 0 {
		return choice
	}
	for _, row := range r.Index.Live() {
		if row.FromHook() && r.quotesDrop(r.Text(row), choice.Drops) {
			choice.Echoes[row.ID] = true
		}
	}
	return choice
}

// quotesDrop reports whether clamp has given the model a row that was dropped since.
func (r *reader) quotesDrop(given string, drops map[string]tags.Tag) bool {
	// The mark that an earlier prune left names the row, but has next to nothing of it.
	isMark := strings.HasPrefix(given, "[") && !strings.HasPrefix(given, rewrite.Opening)
	if isMark || !strings.Contains(given, "clamp ") {
		return false
	}
	for id := range drops {
		if keeplist.Mentions(given, id) {
			return true
		}
		if entry, found := r.journal().Find(id); found && entry.Holds(given) != keeplist.Omitted {
			return true
		}
	}
	return false
}

func (r *reader) recap(before *transcript.Row, stays map[string]bool, room int) string {
	journal := r.journal()
	if before != nil {
		journal = journal.Before(before.ID, before.Time)
	}
	if !slices.ContainsFunc(journal.Entries, func(e recap.Entry) bool { return !stays[e.ID] }) {
		return ""
	}
	options := recap.Options{Room: room, Drops: tags.Only(tags.Drop, r.Tags), Has: stays}
	// The hooks restore a tagged row that has left the context.
	for _, tag := range r.Tags {
		if tag.Kind != tags.Drop {
			options.Pinned = append(options.Pinned, recap.Quote{ID: tag.ID, Text: cmp.Or(tag.Excerpt, tag.Text)})
		}
	}
	return recap.Write(journal, options).Text()
}

// retells reports whether the journal has all that a summary or an earlier recap stands for.
func (r *reader) retells(row *transcript.Row) bool {
	journal := r.journal()
	if !journal.Replies || journal.From > 0 || len(journal.Entries) == 0 {
		return false
	}
	if len(journal.Inherited().Entries) > 0 {
		return true
	}
	// A fork starts with its parent's last compaction. If the parent is gone, only that tells what came before.
	const (
		opening = 1 << 20
		slack   = 2 * time.Second // between the records of one compaction
	)
	start, err := transcript.OpenWindow(r.Index.Path, 0, opening)
	if err != nil {
		return false
	}
	if len(start.Compactions) == 0 || start.Divider(start.Compactions[0]) > 0 {
		return true
	}
	return row.Time.After(start.Compactions[0].Time.Add(slack))
}
