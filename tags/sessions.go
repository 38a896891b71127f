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

type sessionRow struct {
	Session
	used  moment
	path  string
	clues []byte
}

func (s *Store) sessionRow(session string) (sessionRow, error) {
	fields := func(r *sessionRow) []any {
		return []any{&r.used, &r.path, &r.clues, &r.CompactingAt, &r.RestoredAt, &r.RepackedAt}
	}
	rows, err := query(s, fields, "SELECT used_at, path, clues, compacting_at, restored_at, repacked_at FROM sessions WHERE id = ?", session)
	if len(rows) == 0 {
		return sessionRow{}, err
	}
	row := rows[0]
	_ = json.Unmarshal(row.clues, &row.Clues) // clues are only ever hints
	return row, nil
}

// Find returns what is stored about a session, and writes nothing.
func (s *Store) Find(session string) (Session, error) {
	row, err := s.sessionRow(session)
	return row.Session, err
}

// Use notes that a session is in use, and returns what is stored about it. It
// seldom writes, since a hook calls it on every prompt.
func (s *Store) Use(session, path string, now time.Time) (Session, error) {
	row, err := s.sessionRow(session)
	if err != nil {
		return Session{}, err
	}
	path = cmp.Or(path, row.path)
	if path == row.path && now.Sub(time.Time(row.used)) < day {
		return row.Session, nil
	}
	return row.Session, s.exec("INSERT INTO sessions (id, used_at, path) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET used_at = ?2, path = ?3",
		session, now.UnixMilli(), path)
}

// PathOf is where a session's transcript was last said to be, or "".
func (s *Store) PathOf(session string) (string, error) {
	paths, err := query(s, itself[string], "SELECT path FROM sessions WHERE id = ?", session)
	return cmp.Or(paths...), err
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

// Trim forgets the sessions that neither clamp nor Claude Code has used for 90
// days, apart from those for which inUse is true.
func (s *Store) Trim(now time.Time, inUse func(session string) bool) error {
	type session struct{ id, path string }
	cutoff := now.Add(-retention)
	idle, err := query(s, func(r *session) []any { return []any{&r.id, &r.path} },
		"SELECT id, path FROM sessions WHERE used_at < ?", cutoff.UnixMilli())
	if len(idle) == 0 {
		return err
	}
	return s.write(func(tx *sql.Tx) error {
		for _, old := range idle {
			info, err := os.Stat(old.path)
			writtenTo := err == nil && info.ModTime().After(cutoff)
			if writtenTo || inUse(old.id) {
				continue
			}
			if _, err := tx.Exec(deleteSession, old.id); err != nil {
				return err
			}
		}
		return nil
	})
}

// Erase deletes all that is stored of a session, and leaves no trace of it in the database's files.
func (s *Store) Erase(session string) error {
	if _, err := os.Stat(s.path); err != nil {
		return nil // there is no database
	}
	if err := s.exec(deleteSession+"; DELETE FROM facts WHERE subject = ?1 OR instr(subject, ?1 || ' ') = 1", session); err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := s.connectToWrite(); err != nil {
		return s.explain(err)
	}
	// Free pages and the log still hold what was deleted, now or earlier.
	if _, err := s.connection.db.Exec("VACUUM"); err != nil {
		return s.explain(err)
	}
	var busy, pages, moved int
	err := s.connection.db.QueryRow("PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &pages, &moved)
	if err == nil && busy != 0 {
		return errors.New("another program is reading the tag database, so its log still holds deleted text; try again")
	}
	return s.explain(err)
}

const deleteSession = `DELETE FROM marks WHERE session = ?1; DELETE FROM facts WHERE session = ?1;
	DELETE FROM endings WHERE session = ?1; DELETE FROM sessions WHERE id = ?1`
