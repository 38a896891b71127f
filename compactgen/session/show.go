package session

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen/internal/rewrite"
	"clamp/compactgen/internal/secret"
	"clamp/tags"
	"clamp/transcript"
)

// Shown is a row's whole text.
type Shown struct {
	Row      *transcript.Row
	Subagent bool
	Text     string
	Tag      tags.Tag // its Kind is None if the row has none
}

// Show reads the row or pin with an id, from whichever session of the scope has
// it. Outside a session it goes on to the other projects. Inside one it masks
// secrets, unless the user pinned the row.
func (w *Workspace) Show(ctx context.Context, scope Scope, id string) (Shown, error) {
	shown, err := w.findShown(ctx, scope, strings.ToLower(id))
	if w.Inside() != "" && shown.Tag.Kind != tags.Pin {
		shown.Text = secret.Mask(shown.Text)
	}
	return shown, err
}

func (w *Workspace) findShown(ctx context.Context, scope Scope, id string) (Shown, error) {
	if first, last, isRun := rewrite.RunEnds(id); isRun {
		return w.showRun(ctx, scope, first, last)
	}
	// A session that has no transcript yet can still have pins.
	name := scope.Session
	if name == "" {
		name = w.Inside()
	}
	r, err := w.readableIn(scope)
	mayRead := w.Inside() == "" || name == w.Inside()
	if err != nil && !mayRead {
		return Shown{}, err
	}
	if s, _ := w.WithoutFile(name, scope.Dir); s != nil && mayRead {
		if shown, missing := s.show(id); missing == nil {
			return shown, nil
		}
	}
	if err != nil {
		return Shown{}, err
	}
	chosen := ""
	if name != "" && len(r.files) > 0 {
		chosen = r.files[0].Path
	}
	shown, found, err := w.showFrom(ctx, r, id, chosen)
	if !found && err == nil && name == "" {
		elsewhere := readable{files: without(transcript.Files(w.Dirs.Claude), r.files)}
		shown, found, err = w.showFrom(ctx, elsewhere, id, "")
	}
	if found || err != nil {
		return shown, err
	}
	if scope.Session != "" {
		return Shown{}, fmt.Errorf("no row %q in session %s; `clamp turns --all` lists the ids", id, r.files[0].ID())
	}
	return Shown{}, fmt.Errorf("no row %q in any session; `clamp search` and `clamp turns --all` list ids", id)
}

func without(files, others []transcript.File) []transcript.File {
	paths := map[string]bool{}
	for _, other := range others {
		paths[other.Path] = true
	}
	return slices.DeleteFunc(files, func(f transcript.File) bool { return paths[f.Path] })
}

// showFrom opens only the sessions that know more than their transcripts do:
// those that have tagged the row, and the one whose path is chosen.
func (w *Workspace) showFrom(ctx context.Context, r readable, id, chosen string) (Shown, bool, error) {
	tagged, err := w.tagsBySession()
	if err != nil {
		return Shown{}, false, err
	}
	for _, file := range r.files {
		hasTag := slices.ContainsFunc(tagged[file.ID()], func(tag tags.Tag) bool { return tag.ID == id })
		if (file.Path != chosen && !hasTag) || r.excludes(file, file.Project()) {
			continue
		}
		s, err := w.Open(file.Path, nil)
		if err != nil {
			return Shown{}, false, err
		}
		row, missing := s.Row(id)
		if missing != nil {
			continue
		}
		shown, err := s.show(id)
		if row.Stubbed() != row {
			// A fork of a pruned session has only the stub. Its parent has the text.
			if whole, found, err := r.locate(ctx, id); found && err == nil {
				shown.Text = whole.Text
			}
		}
		return shown, true, err
	}
	return r.locate(ctx, id)
}

func (r readable) locate(ctx context.Context, id string) (Shown, bool, error) {
	hit, found := transcript.Locate(ctx, r.files, id)
	if !found || r.excludes(hit.Session, hit.Project) {
		return Shown{}, false, nil
	}
	body, err := hit.Body()
	return Shown{Row: hit.Row, Subagent: hit.Subagent, Text: body.Text()}, true, err
}

func (s *Session) show(id string) (Shown, error) {
	row, err := s.Row(id)
	if err != nil {
		return Shown{}, err
	}
	text, err := s.WholeText(row)
	return Shown{Row: row, Text: text, Tag: s.Tag(row.ID)}, err
}
