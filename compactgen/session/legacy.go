package session

import (
	"os"
	"path/filepath"
	"slices"

	"clamp/tags"
	"clamp/transcript"
)

// legacyDatabase is where clamp-cc, the tool that clamp replaces, keeps its tags; or "".
func (w *Workspace) legacyDatabase() string {
	// clamp-cc ignores CLAUDE_CONFIG_DIR, but the user may have moved its file there.
	const name = "clamp_cc_tags.db"
	for _, path := range []string{filepath.Join(w.Dirs.Claude, name), filepath.Join(w.Dirs.User, ".claude", name)} {
		if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) {
			return path
		}
	}
	return ""
}

// inheritFromLegacy takes over the session's tags from clamp-cc.
func (s *Session) inheritFromLegacy() error {
	database := s.w.legacyDatabase()
	if database == "" {
		return nil
	}
	imported, err := s.w.Store.Knows(s.ID, tags.Imported, "")
	if err != nil || imported {
		return err
	}
	kinds, err := tags.ReadLegacy(database, s.Index.Path)
	if err != nil || len(kinds) == 0 {
		s.Warning = err
		return nil
	}
	whole := s.w.newSession(s.ID, s.Index)
	if s.inHook {
		whole.Index, err = transcript.Open(s.Index.Path, nil)
		if err != nil {
			return err
		}
	}
	var rows []*transcript.Row
	byRow := map[string]tags.Kind{}
	for uuid, kind := range kinds {
		if row := principal(whole.Index.RowsOf(uuid)); row != nil && kind != tags.None {
			rows = append(rows, row)
			byRow[row.ID] = kind
		}
	}
	slices.SortFunc(rows, func(a, b *transcript.Row) int { return whole.Index.Position(a) - whole.Index.Position(b) })
	legacy := inheritance{once: tags.Imported}
	for _, row := range rows {
		tag, err := whole.newTag(row, byRow[row.ID])
		if err != nil {
			return err
		}
		legacy.tags = append(legacy.tags, tag)
	}
	s.inherited = append(s.inherited, legacy)
	return nil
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
