package session

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"clamp/transcript"
)

// showRun reads the calls that one mark of a prune stands for, each under its own id.
func (w *Workspace) showRun(ctx context.Context, scope Scope, first, last string) (Shown, error) {
	r, err := w.readableIn(scope)
	if err != nil {
		return Shown{}, err
	}
	files := r.files
	if w.Inside() == "" && scope.Session == "" {
		files = slices.Concat(files, without(transcript.Files(w.Dirs.Claude), files))
	}
	// A fork may have only one end of the run, and its parent both.
	for len(files) > 0 {
		hit, found := transcript.Locate(ctx, files, last)
		if !found {
			break
		}
		files = without(slices.Clone(files), []transcript.File{hit.Session})
		if hit.Subagent || r.excludes(hit.Session, hit.Project) {
			continue
		}
		s, err := w.Open(hit.Session.Path, nil)
		if err != nil {
			return Shown{}, err
		}
		if calls := s.callsBetween(first, last); len(calls) > 0 {
			return w.showCalls(s, calls)
		}
	}
	return Shown{}, fmt.Errorf("no session has the calls from %q to %q; `clamp search` finds each by its words", first, last)
}

// callsBetween lists the calls from one to another, in the order in which they were made.
func (s *Session) callsBetween(firstID, lastID string) (calls []*transcript.Row) {
	first, last := s.Index.Find(firstID), s.Index.Find(lastID)
	if first == nil || last == nil {
		return nil
	}
	for row := range s.Index.All() {
		if row.Kind == transcript.Tool && row.Offset() >= first.Offset() && row.Offset() <= last.Offset() {
			calls = append(calls, row)
		}
	}
	slices.SortStableFunc(calls, func(a, b *transcript.Row) int { return int(a.Offset() - b.Offset()) })
	return calls
}

// showCalls does not give the model a call that the user has dropped.
func (w *Workspace) showCalls(s *Session, calls []*transcript.Row) (Shown, error) {
	dropped, err := w.dropped()
	if err != nil {
		return Shown{}, err
	}
	var parts []string
	for _, call := range calls {
		text := "[The user dropped this call.]"
		if w.Inside() == "" || !dropped[call.ID] {
			text, err = s.WholeText(call)
		}
		if err != nil {
			return Shown{}, err
		}
		heading := "--- " + call.ID + " " + call.Source
		if call.Failed {
			heading += ", failed"
		}
		parts = append(parts, heading+"\n"+strings.TrimRight(text, "\n"))
	}
	return Shown{Row: calls[len(calls)-1], Text: strings.Join(parts, "\n\n")}, nil
}
