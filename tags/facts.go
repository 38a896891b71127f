package tags

import (
	"database/sql"
	"slices"
)

// Fact is something that has happened to a session, and must not happen twice.
type Fact string

// The facts, each with its subject.
const (
	Imported  Fact = "imported"  // clamp-cc's tags
	Forked    Fact = "forked"    // the client said that it is a fork
	Linked    Fact = "linked"    // its parent was looked for, and any tags copied
	Handed    Fact = "handed"    // it got the pins of the session cleared before it
	Dismissed Fact = "dismissed" // the suggestion for a row
	Repacked  Fact = "repacked"  // a row
	Reminded  Fact = "reminded"  // a reminder, since the last compaction
	Restored  Fact = "restored"  // a snapshot, whole
	Unused    Fact = "unused"    // the snapshot that a compaction restored, until the next prompt
)

// Learn records a fact, and reports whether it is new.
func (s *Store) Learn(session string, fact Fact, subject string) (isNew bool, err error) {
	if known, err := s.Knows(session, fact, subject); err != nil || known {
		return false, err
	}
	err = s.write(func(tx *sql.Tx) error {
		isNew, err = record(tx, session, fact, subject)
		return err
	})
	return isNew, err
}

func record(tx *sql.Tx, session string, fact Fact, subject string) (bool, error) {
	result, err := tx.Exec("INSERT OR IGNORE INTO facts VALUES (?, ?, ?)", session, fact, subject)
	if err != nil {
		return false, err
	}
	added, err := result.RowsAffected()
	return added > 0, err
}

// Knows reports whether a fact is recorded.
func (s *Store) Knows(session string, fact Fact, subject string) (bool, error) {
	subjects, err := s.Subjects(session, fact)
	return slices.Contains(subjects, subject), err
}

// Subjects lists what a fact is recorded of.
func (s *Store) Subjects(session string, fact Fact) ([]string, error) {
	return query(s, itself[string], "SELECT subject FROM facts WHERE session = ? AND fact = ?", session, fact)
}

// Holders lists the sessions of which a fact is recorded.
func (s *Store) Holders(fact Fact, subject string) ([]string, error) {
	return query(s, itself[string], "SELECT session FROM facts WHERE fact = ? AND subject = ?", fact, subject)
}

// Share records for heir all that a fact is recorded of for session.
func (s *Store) Share(session, heir string, fact Fact) error {
	return s.exec("INSERT OR IGNORE INTO facts SELECT ?, fact, subject FROM facts WHERE session = ? AND fact = ?", heir, session, fact)
}

// Forget removes a fact of one subject, or of all if that is "".
func (s *Store) Forget(session string, fact Fact, subject string) error {
	return s.exec("DELETE FROM facts WHERE session = ?1 AND fact = ?2 AND ?3 IN ('', subject)", session, fact, subject)
}
