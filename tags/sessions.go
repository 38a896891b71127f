package tags

import (
	"cmp"
	"database/sql"
	"errors"
	"os"
	"time"

	"github.com/go-json-experiment/json"

	"clamp/transcript/client"
)

const (
	day       = 24 * time.Hour
	retention = 90 * day
	// A /clear starts its new session at once; an older ending is some other one's.
	endingLife = time.Minute
)

// Session is what is stored about a session beside its tags.
type Session struct {
	Clues client.Clues
	// CompactingAt is the transcript's size when a compaction was announced
	// whose record has not been read yet; else 0.
	CompactingAt int64
	// RestoredAt is the transcript's size when a hook last restored pins or a snapshot; nil if none has.
	RestoredAt *int64
	// RepackedAt is the transcript's size when the Sent list was delivered.
	RepackedAt int64
}

// Use notes that a session is in use, and returns what is stored about it. It
// seldom writes, since a hook calls it on every prompt.
func (s *Store) Use(session, path string, now time.Time) (Session, error) {
	var found Session
	var used moment
	var clues []byte
	var knownPath string
	err := s.db.QueryRow("SELECT used_at, path, clues, compacting_at, restored_at, repacked_at FROM sessions WHERE id = ?", session).
		Scan(&used, &knownPath, &clues, &found.CompactingAt, &found.RestoredAt, &found.RepackedAt)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return found, s.explain(err)
	}
	_ = json.Unmarshal(clues, &found.Clues) // clues are only ever hints
	path = cmp.Or(path, knownPath)
	if err == nil && now.Sub(time.Time(used)) < day && path == knownPath {
		return found, nil
	}
	return found, s.exec("INSERT INTO sessions (id, used_at, path) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET used_at = ?2, path = ?3",
		session, now.UnixMilli(), path)
}

// PathOf is where a session's transcript was last said to be, or "".
func (s *Store) PathOf(session string) (string, error) {
	paths, err := collect(s.db, itself[string], "SELECT path FROM sessions WHERE id = ?", session)
	return cmp.Or(paths...), s.explain(err)
}

// SetClues stores what has been seen of a session's limits, if it differs from before.
func (s *Store) SetClues(session string, before, after client.Clues) error {
	old, _ := json.Marshal(before)
	clues, err := json.Marshal(after)
	if err != nil || string(clues) == string(old) {
		return err
	}
	return s.exec("UPDATE sessions SET clues = ? WHERE id = ?", string(clues), session)
}

// SetCompacting stores Session.CompactingAt.
func (s *Store) SetCompacting(session string, offset int64) error {
	return s.exec("UPDATE sessions SET compacting_at = ? WHERE id = ?", offset, session)
}

// SetRestored stores Session.RestoredAt, also for a session that has only just begun.
func (s *Store) SetRestored(session, path string, offset int64, now time.Time) error {
	return s.exec("INSERT INTO sessions (id, used_at, path, restored_at) VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET restored_at = ?4",
		session, now.UnixMilli(), path, offset)
}

// SetRepacked stores Session.RepackedAt.
func (s *Store) SetRepacked(session string, offset int64) error {
	return s.exec("UPDATE sessions SET repacked_at = ? WHERE id = ?", offset, session)
}

// End notes that a client process has just cleared a session.
func (s *Store) End(process, session string, now time.Time) error {
	return s.exec("INSERT OR REPLACE INTO endings VALUES (?, ?, ?)", process, session, now.UnixMilli())
}

// Ended returns the session that a client process has just cleared to start another, or "".
func (s *Store) Ended(process, started string, now time.Time) (string, error) {
	cleared, err := collect(s.db, itself[string], "SELECT session FROM endings WHERE client = ? AND at >= ? AND session != ?",
		process, now.Add(-endingLife).UnixMilli(), started)
	return cmp.Or(cleared...), s.explain(err)
}

// Trim forgets the sessions that neither clamp nor Claude Code has used for 90
// days, apart from those for which inUse is true.
func (s *Store) Trim(now time.Time, inUse func(session string) bool) error {
	type session struct{ id, path string }
	cutoff := now.Add(-retention)
	idle, err := collect(s.db, func(r *session) []any { return []any{&r.id, &r.path} },
		"SELECT id, path FROM sessions WHERE used_at < ?", cutoff.UnixMilli())
	if len(idle) == 0 {
		return s.explain(err)
	}
	return s.write(func(tx *sql.Tx) error {
		for _, old := range idle {
			if info, err := os.Stat(old.path); (err == nil && info.ModTime().After(cutoff)) || inUse(old.id) {
				continue
			}
			_, err := tx.Exec(`DELETE FROM marks WHERE session = ?1; DELETE FROM facts WHERE session = ?1;
				DELETE FROM endings WHERE session = ?1; DELETE FROM sessions WHERE id = ?1`, old.id)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
