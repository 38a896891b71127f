package tags

import (
	"cmp"
	"time"
)

// A /clear starts its new session at once; an older ending is some other one's.
const endingLife = time.Minute

// SetCompacting stores Session.CompactingAt.
//
// Deprecated: the hooks keep this outside the database, which may be locked when they run.
func (s *Store) SetCompacting(session string, offset int64) error {
	return s.exec("UPDATE sessions SET compacting_at = ? WHERE id = ?", offset, session)
}

// SetRestored stores Session.RestoredAt, also for a session that has only just begun.
//
// Deprecated: the hooks keep this outside the database, which may be locked when they run.
func (s *Store) SetRestored(session, path string, offset int64, now time.Time) error {
	return s.exec("INSERT INTO sessions (id, used_at, path, restored_at) VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET restored_at = ?4",
		session, now.UnixMilli(), path, offset)
}

// SetRepacked stores Session.RepackedAt.
//
// Deprecated: the hooks keep this outside the database, which may be locked when they run.
func (s *Store) SetRepacked(session string, offset int64) error {
	return s.exec("UPDATE sessions SET repacked_at = ? WHERE id = ?", offset, session)
}

// End notes that a client process has just cleared a session.
//
// Deprecated: the hooks keep this outside the database, which may be locked when they run.
func (s *Store) End(process, session string, now time.Time) error {
	return s.exec("INSERT OR REPLACE INTO endings VALUES (?, ?, ?)", process, session, now.UnixMilli())
}

// Ended returns the session that a client process has just cleared to start another, or "".
//
// Deprecated: the hooks keep this outside the database, which may be locked when they run.
func (s *Store) Ended(process, started string, now time.Time) (string, error) {
	cleared, err := query(s, itself[string], "SELECT session FROM endings WHERE client = ? AND at >= ? AND session != ?",
		process, now.Add(-endingLife).UnixMilli(), started)
	return cmp.Or(cleared...), err
}
