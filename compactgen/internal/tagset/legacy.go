package tagset

import (
	"os"
	"path/filepath"
	"slices"

	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
)

// legacyDatabase is where clamp-cc, the tool that clamp replaces, keeps its tags; or "".
func legacyDatabase(dirs home.Dirs) string {
	// clamp-cc ignores CLAUDE_CONFIG_DIR, but the user may have moved its file there.
	const name = "clamp_cc_tags.db"
	for _, path := range []string{filepath.Join(dirs.Claude, name), filepath.Join(dirs.User, ".claude", name)} {
		if _, err := os.Stat(path); err == nil && filepath.IsAbs(path) {
			return path
		}
	}
	return ""
}

// inheritFromLegacy takes over the session's tags from clamp-cc.
func (s *Set) inheritFromLegacy() error {
	database := legacyDatabase(s.w.Dirs)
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
	whole := s.Index
	if whole.Len() == 0 {
		whole, err = transcript.Open(s.Index.Path, nil)
		if err != nil {
			return err
		}
	}
	var rows []*transcript.Row
	byRow := map[string]tags.Kind{}
	for uuid, kind := range kinds {
		if row := principal(whole.RowsOf(uuid)); row != nil && kind != tags.None {
			rows = append(rows, row)
			byRow[row.ID] = kind
		}
	}
	slices.SortFunc(rows, func(a, b *transcript.Row) int { return whole.Position(a) - whole.Position(b) })
	legacy := Inheritance{once: tags.Imported}
	read := func(row *transcript.Row) (Content, error) {
		body, err := whole.Body(row)
		return ContentOf(row, body), err
	}
	for _, row := range rows {
		tag, err := Describe(tags.Tag{Kind: byRow[row.ID], Rank: s.NextRank()}, whole, row, read)
		if err != nil {
			return err
		}
		legacy.tags = append(legacy.tags, tag)
	}
	s.Inherited = append(s.Inherited, legacy)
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
