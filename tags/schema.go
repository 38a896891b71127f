package tags

import (
	"database/sql"
	"fmt"
)

const applicationID = 0x636c6d70 // "clmp"

// migrations[n] takes the schema from version n to n+1. A released one never changes.
var migrations = []string{`
CREATE TABLE sessions (
	id            TEXT PRIMARY KEY,
	used_at       INTEGER NOT NULL,
	path          TEXT NOT NULL DEFAULT '',
	clues         TEXT NOT NULL DEFAULT '{}',
	compacting_at INTEGER NOT NULL DEFAULT 0,
	restored_at   INTEGER,
	repacked_at   INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE TABLE marks (
	session     TEXT NOT NULL,
	list        TEXT NOT NULL,
	id          TEXT NOT NULL,
	kind        TEXT NOT NULL,
	note        TEXT NOT NULL,
	excerpt     TEXT NOT NULL,
	rank        INTEGER NOT NULL,
	uuid        TEXT NOT NULL,
	tool_use_id TEXT NOT NULL,
	row_kind    TEXT NOT NULL,
	source      TEXT NOT NULL,
	label       TEXT NOT NULL,
	text        TEXT NOT NULL,
	gist        TEXT NOT NULL,
	time        INTEGER NOT NULL,
	origin      TEXT NOT NULL,
	state       TEXT NOT NULL,
	tokens      INTEGER NOT NULL,
	offset      INTEGER NOT NULL,
	previous    TEXT NOT NULL,
	answering   TEXT NOT NULL DEFAULT '',
	pending     INTEGER NOT NULL DEFAULT 0,
	PRIMARY KEY (session, list, id)
);

CREATE TABLE facts (
	session TEXT NOT NULL,
	fact    TEXT NOT NULL,
	subject TEXT NOT NULL,
	PRIMARY KEY (session, fact, subject)
) WITHOUT ROWID;

CREATE TABLE endings (
	client  TEXT PRIMARY KEY,
	session TEXT NOT NULL,
	at      INTEGER NOT NULL
) WITHOUT ROWID;
`}

// migrate brings the schema up to date in one transaction, so that a process
// which is killed half-way leaves the old one whole.
func (s *Store) migrate(db *sql.DB) error {
	// Nothing is written until the file is known to be ours, and not newer.
	version, err := s.schemaVersion(db)
	if err != nil || version == len(migrations) {
		return err
	}
	if _, err := db.Exec("PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return transact(db, func(tx *sql.Tx) error {
		version, err := s.schemaVersion(tx)
		if err != nil {
			return err
		}
		for _, migration := range migrations[version:] {
			if _, err := tx.Exec(migration); err != nil {
				return err
			}
		}
		_, err = tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(migrations)))
		return err
	})
}

func (s *Store) schemaVersion(q querier) (int, error) {
	type header struct{ version, application, tables int }
	found, err := collect(q, func(h *header) []any { return []any{&h.version, &h.application, &h.tables} },
		"SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id")
	if err != nil {
		return 0, err
	}
	switch h := found[0]; {
	case h.version > len(migrations):
		return 0, fmt.Errorf("the tag database %s is from a newer clamp (format %d; this one reads up to %d). It was left as it is: upgrade clamp", s.path, h.version, len(migrations))
	case h.version < 0, h.application != applicationID && (h.tables > 0 || h.version > 0):
		return 0, fmt.Errorf("%s is not clamp's tag database. It was left as it is: move it aside to start a new one", s.path)
	default:
		return h.version, nil
	}
}
