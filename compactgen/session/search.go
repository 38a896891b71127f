package session

import (
	"context"
	"slices"

	"clamp/compactgen/internal/secret"
	"clamp/tags"
	"clamp/transcript"
)

// ProjectSessions lists the sessions of dir's project, newest first. If it has
// none, they are those of the nearest folder above that has any.
func (w *Workspace) ProjectSessions(dir string) []transcript.File {
	files := transcript.ProjectFiles(w.Dirs.Claude, transcript.ProjectKey(dir))
	if len(files) == 0 {
		_, files = transcript.ProjectAt(w.Dirs.Claude, dir)
	}
	return files
}

// Search finds the best rows for a query. Inside a session the model is asking,
// so it masks secrets and leaves out the rows that the user tagged DROP.
func (w *Workspace) Search(ctx context.Context, scope Scope, query transcript.Query) ([]transcript.Hit, error) {
	r, err := w.readableIn(scope)
	if err != nil {
		return nil, err
	}
	if w.Inside() != "" {
		query.Mask = secret.Mask
		query.Skip, err = w.dropped()
		if err != nil {
			return nil, err
		}
	}
	hits, err := transcript.Search(ctx, r.files, query)
	return slices.DeleteFunc(hits, func(h transcript.Hit) bool { return r.excludes(h.Session, h.Project) }), err
}

// tagsBySession lists the tags of every session that has any.
func (w *Workspace) tagsBySession() (map[string][]tags.Tag, error) {
	counts, err := w.Store.Counts()
	if err != nil {
		return nil, err
	}
	all := map[string][]tags.Tag{}
	for id := range counts {
		all[id], err = w.Store.List(id, tags.Tagged)
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// dropped is the ids of the rows that are tagged DROP in any session. A fork's copy of a row has the same id.
func (w *Workspace) dropped() (map[string]bool, error) {
	all, err := w.tagsBySession()
	ids := map[string]bool{}
	for _, list := range all {
		for _, tag := range tags.Only(tags.Drop, list) {
			ids[tag.ID] = true
		}
	}
	return ids, err
}
