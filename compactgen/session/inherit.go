package session

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"clamp/tags"
	"clamp/transcript"
)

// Inherit gives the session at path a copy of its parent's tags and its snapshots, if it is a
// fork and has not had them. A fork whose file is not written yet is left for later.
func (w *Workspace) Inherit(path string) error {
	id := transcript.IDOf(path)
	if linked, err := w.Store.Knows(id, tags.Linked, ""); err != nil || linked || (transcript.File{Path: path}).Project() == "" {
		return err
	}
	counts, err := w.Store.Counts()
	if err != nil {
		return err
	}
	matters := func(id string) bool {
		restored, _ := w.Store.Subjects(id, tags.Restored)
		return counts[id].Tags+len(restored) > 0
	}
	var inherited []tags.Tag
	if fork, found := transcript.FindFork(path, matters); found {
		err = w.Store.Share(fork.Parent, id, tags.Restored)
		if err != nil {
			return err
		}
		inherited, err = w.Store.List(fork.Parent, tags.Tagged)
		if err != nil {
			return err
		}
		// What the parent went on to do is no part of the fork.
		inherited = slices.DeleteFunc(inherited, func(t tags.Tag) bool { return !fork.Time.IsZero() && t.Time.After(fork.Time) })
	}
	_, err = w.Store.Adopt(id, tags.Linked, inherited)
	return err
}

// importLegacy takes over the session's tags from clamp-cc, once.
func (s *Session) importLegacy() error {
	if imported, err := s.w.Store.Knows(s.ID, tags.Imported, ""); err != nil || imported || s.Index.Len() == 0 {
		return err
	}
	// clamp-cc ignores CLAUDE_CONFIG_DIR, but the user may have moved its file there.
	const name = "clamp_cc_tags.db"
	databases := []string{filepath.Join(s.w.Dirs.Claude, name), filepath.Join(s.w.Dirs.User, ".claude", name)}
	i := slices.IndexFunc(databases, func(path string) bool {
		_, err := os.Stat(path)
		return err == nil && filepath.IsAbs(path)
	})
	if i < 0 {
		return nil
	}
	kinds, err := tags.ReadLegacy(databases[i], s.Index.Path)
	if err != nil || len(kinds) == 0 {
		s.Warning = errors.Join(s.Warning, err)
		return nil
	}
	var rows []*transcript.Row
	for uuid := range maps.Keys(kinds) {
		if row := principal(s.Index.RowsOf(uuid)); row != nil && kinds[uuid] != tags.None {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b *transcript.Row) int { return s.Index.Position(a) - s.Index.Position(b) })
	imported := make([]tags.Tag, len(rows))
	for i, row := range rows {
		imported[i], err = s.newTag(row, kinds[row.UUID])
		if err != nil {
			return err
		}
	}
	_, err = s.w.Store.Adopt(s.ID, tags.Imported, imported)
	return err
}

// principal picks the one row that stands for a record, so that a tag stays one tag.
func principal(rows []*transcript.Row) *transcript.Row {
	for _, kind := range []transcript.Kind{transcript.Prompt, transcript.Reply, transcript.Tool} {
		if i := slices.IndexFunc(rows, func(row *transcript.Row) bool { return row.Kind == kind }); i >= 0 {
			return rows[i]
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return rows[0]
}
