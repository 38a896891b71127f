package tags

import (
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"

	codes "modernc.org/sqlite/lib"
)

// Store is the tag database. It is safe for several goroutines and processes.
type Store struct {
	path     string
	patience time.Duration

	mutex      sync.Mutex
	connection *connection // nil while there is no database to read
	reconnects int
	shutOut    bool // the last write waited in vain
}

// Open opens the database at path. Reading needs neither the write lock nor a
// writable disk, and a database that does not exist is created by the first
// write. A write waits for another process for up to patience.
func Open(path string, patience time.Duration) (*Store, error) {
	s := &Store{path: path, patience: patience}
	if err := s.connectToRead(); err != nil {
		return nil, s.explain(err)
	}
	return s, nil
}

// Close closes the database.
func (s *Store) Close() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.disconnect()
}

// Version changes whenever another process has written to the database, or has replaced it.
func (s *Store) Version() (version int, err error) {
	versions, err := query(s, itself[int], "PRAGMA data_version")
	if len(versions) > 0 {
		version = versions[0]
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// Each connection counts from 1 again.
	const perConnection = 1 << 16
	return version + s.reconnects*perConnection, err
}

// Check reads the whole database for damage, and tries a write.
func (s *Store) Check() error {
	verdicts, err := query(s, itself[string], "PRAGMA quick_check(1)")
	if err != nil {
		return err
	}
	if len(verdicts) > 0 && verdicts[0] != "ok" {
		return s.damaged(errors.New(verdicts[0]))
	}
	return s.exec(fmt.Sprintf("PRAGMA application_id = %d", applicationID))
}

// query is collect on the store's database. One that does not exist has no rows.
func query[T any](s *Store, fields func(*T) []any, statement string, args ...any) ([]T, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := s.connectToRead(); err != nil || s.connection == nil {
		return nil, s.explain(err)
	}
	all, err := collect(s.connection.db, fields, statement, args...)
	return all, s.explain(err)
}

func (s *Store) exec(statement string, args ...any) error {
	return s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec(statement, args...)
		return err
	})
}

// write runs change in one transaction, which holds the write lock from its start.
func (s *Store) write(change func(*sql.Tx) error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := s.connectToWrite(); err != nil {
		return s.explain(err)
	}
	err := transact(s.connection.db, change)
	s.adjustPatience(code(err) == codes.SQLITE_BUSY)
	return s.explain(err)
}

func transact(db *sql.DB, change func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // SQLite may have rolled back already
		return err
	}
	return tx.Commit()
}

// adjustPatience shortens the wait while the database stays locked, so that a
// hook's several writes do not use up the time in which it must answer.
func (s *Store) adjustPatience(locked bool) {
	if locked == s.shutOut {
		return
	}
	s.shutOut = locked
	wait := s.patience
	if locked {
		wait /= 20
	}
	// If this fails, it only waits as long as before.
	_, _ = s.connection.db.Exec(fmt.Sprintf("PRAGMA busy_timeout = %d", wait.Milliseconds()))
}

type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// collect runs a query, and scans each row into the places that fields names.
func collect[T any](q querier, fields func(*T) []any, query string, args ...any) (all []T, err error) {
	rows, err := q.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, rows.Err()
}

func itself[T any](item *T) []any { return []any{item} }
