package session

import (
	"clamp/compactgen/internal/history"
	"errors"
	"slices"
	"strings"

	"clamp/compactgen/internal/hooks"
	"clamp/compactgen/internal/prune"
	"clamp/compactgen/internal/recap"
	"clamp/tags"
	"clamp/transcript"
)

// PrunePreview is what a prune would leave.
type PrunePreview struct {
	Text  string          // the new context, less what the client adds to every one
	Frees int             // tokens
	Stays map[string]bool // the ids of the rows that are left
}

// PreviewPrune returns the work of finding what a prune would leave, with the DROPs
// among some tags. That may run beside other readers of the index.
func (s *Session) PreviewPrune() func(chosen []tags.Tag) (PrunePreview, error) {
	work := s.toPrune()
	if s.w.Config.KeepWords {
		carried, _ := history.WithCarried(s.w, s.set, recap.Journal{}) // the prune itself reports a failure
		work.Journal = func() (recap.Journal, error) {
			journal, err := s.words.Read(s.w, s.ID, work.Index)
			journal.Prepend(carried)
			if !s.w.Config.KeepReplies {
				journal = journal.WordsOnly()
			}
			return journal, err
		}
	}
	return func(chosen []tags.Tag) (PrunePreview, error) {
		outcome, text, err := withDrops(work, chosen).Preview()
		preview := PrunePreview{Text: text, Stays: map[string]bool{}}
		if outcome.Changed {
			preview.Frees = max(0, outcome.Frees)
		}
		for _, row := range outcome.Left() {
			preview.Stays[row.ID] = true
		}
		return preview, err
	}
}

// toPrune has no DROPs and no journal yet.
func (s *Session) toPrune() prune.Session {
	return prune.Session{
		Index:      s.Index,
		Tags:       hooks.WithoutDrops(slices.Concat(s.set.ProjectPins(), s.Tags()), func(string) bool { return true }),
		Repeats:    prune.LoadRepeats(s.set.Ledger()),
		CompactsAt: s.Limit.Goal(),
	}
}

func withDrops(work prune.Session, chosen []tags.Tag) prune.Session {
	work.Tags = slices.Concat(work.Tags, tags.Only(tags.Drop, chosen))
	return work
}

func (s *Session) noteDroppedLines(edit Edit, row *transcript.Row) error {
	if edit.Kind != tags.Drop || edit.Excerpt == nil || edit.Line == 0 {
		return nil
	}
	text, err := s.WholeText(row)
	if err != nil {
		return err
	}
	return prune.NoteLines(s.set.Ledger(), row.ID, text, *edit.Excerpt, edit.Line)
}

// PruneFrees is about how many tokens a prune would free, with some of the session's DROPs.
func (s *Session) PruneFrees(chosen []tags.Tag) (tokens int) {
	preview, _ := s.PreviewPrune()(chosen) // one that fails frees nothing
	return preview.Frees
}

// PruneInstruction is what follows /compact for a prune with some of the session's DROPs.
// The error says why there can be none.
func (s *Session) PruneInstruction(chosen []tags.Tag) (string, error) {
	if plugin := s.w.Plugin(s.ID); !plugin.Prunes {
		return "", errors.New(plugin.WhyNot)
	}
	// An empty journal is quick, and still shows whether any talk would be folded.
	work := withDrops(s.toPrune(), chosen)
	if s.w.Config.KeepWords {
		work.Journal = func() (recap.Journal, error) { return recap.Journal{}, nil }
	}
	outcome, _, err := work.Preview()
	if err != nil {
		return "", err
	}
	if !outcome.Changed {
		return "", prune.ErrNothing
	}
	return strings.TrimSpace(hooks.PruneWords + " " + hooks.LeaveIn(s.Tags(), chosen)), nil
}
