package session

import (
	"context"

	"clamp/compactgen/internal/secret"
	"clamp/transcript"
)

// Around returns a row that Show has given, between up to count rows on each side.
// Inside a session it masks their secrets, and leaves out what a search would.
// A pin that no transcript holds stands alone.
func (w *Workspace) Around(ctx context.Context, scope Scope, middle Shown, count int) ([]Shown, error) {
	hit, found := w.locateShown(ctx, scope, middle.Row.ID)
	if !found {
		return []Shown{middle}, nil
	}
	hits, err := hit.Around(count)
	if err != nil {
		return nil, err
	}
	var dropped map[string]bool
	if w.Inside() != "" {
		dropped, err = w.dropped()
		if err != nil {
			return nil, err
		}
	}
	var rows []Shown
	for _, near := range hits {
		if near.Row.ID == middle.Row.ID {
			rows = append(rows, middle)
			continue
		}
		// A hook's text may quote a row that has been dropped since.
		if dropped[near.Row.ID] || (len(dropped) > 0 && near.Row.FromHook()) {
			continue
		}
		body, err := near.Body()
		if err != nil {
			return nil, err
		}
		shown := Shown{Row: near.Row, Subagent: near.Subagent, Text: body.Text()}
		if w.Inside() != "" {
			shown.Text = secret.Mask(shown.Text)
		}
		rows = append(rows, shown)
	}
	return rows, nil
}

// locateShown looks for a row's place in the sessions that Show reads.
func (w *Workspace) locateShown(ctx context.Context, scope Scope, id string) (transcript.Hit, bool) {
	r, err := w.readableIn(scope)
	if err != nil {
		return transcript.Hit{}, false
	}
	hit, found := transcript.Locate(ctx, r.files, id)
	if !found && w.Inside() == "" && scope.Session == "" {
		return transcript.Locate(ctx, without(transcript.Files(w.Dirs.Claude), r.files), id)
	}
	return hit, found && !r.excludes(hit.Session, hit.Project)
}
