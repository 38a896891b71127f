package tags

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"clamp/tags/home"
)

// Store is the tag database. It is safe for several goroutines and processes.
type Store struct {
	db       *sql.DB
	path     string
	patience time.Duration
	shutOut  atomic.Bool // the last write waited in vain
}

// Open opens the database at path, and creates it if there is none. A write
// waits for another process for up to patience.
func Open(path string, patience time.Duration) (*Store, error) {
	s := &Store{path: path, patience: patience}
	if err := create(path); err != nil {
		return nil, fmt.Errorf("cannot keep tags: %w", err)
	}
	options := fmt.Sprintf("_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=synchronous(normal)", patience.Milliseconds())
	var err error
	s.db, err = sql.Open("sqlite", address(path, options))
	if err != nil {
		return nil, s.explain(err)
	}
	// One connection makes Version count only other processes' writes.
	s.db.SetMaxOpenConns(1)
	// SQLite does not wait when two processes turn a new file to WAL at once.
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		err = s.migrate()
		if code(err) != codes.SQLITE_BUSY || time.Now().After(deadline) {
			break
		}
	}
	if err != nil {
		return nil, errors.Join(s.explain(err), s.db.Close())
	}
	return s, nil
}

// create makes the file itself, since SQLite would make it readable to all. It
// opens no existing file: closing one would drop this process's locks on it.
func create(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), home.DirMode); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, home.FileMode)
	if errors.Is(err, os.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

func address(path, options string) string {
	rooted := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: rooted, RawQuery: options}).String()
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

// Version changes whenever another process has written to the database.
func (s *Store) Version() (version int, err error) {
	err = s.db.QueryRow("PRAGMA data_version").Scan(&version)
	return version, s.explain(err)
}

// Check reads the whole database for damage, and tries a write.
func (s *Store) Check() error {
	var verdict string
	if err := s.db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return s.explain(err)
	}
	if verdict != "ok" {
		return s.damaged(errors.New(verdict))
	}
	return s.exec(fmt.Sprintf("PRAGMA application_id = %d", applicationID))
}

func code(err error) int {
	var failure *sqlite.Error
	if errors.As(err, &failure) {
		return failure.Code() & 0xff
	}
	return codes.SQLITE_OK
}

func (s *Store) damaged(cause error) error {
	return fmt.Errorf("the tag database %s is damaged (%w). It was left as it is: restore it from a backup, or move it aside to start a new one", s.path, cause)
}

// explain adds what the user can do about a failure.
func (s *Store) explain(err error) error {
	switch code(err) {
	case codes.SQLITE_OK:
		return err
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return s.damaged(err)
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED:
		return fmt.Errorf("the tag database %s is locked by another program: close that, and try again", s.path)
	case codes.SQLITE_FULL, codes.SQLITE_IOERR:
		return fmt.Errorf("cannot write the tag database %s (%w): check that the disk has room", s.path, err)
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM:
		return fmt.Errorf("cannot write the tag database %s (%w): make it and its folder writable", s.path, err)
	}
	return fmt.Errorf("the tag database %s: %w", s.path, err)
}

func (s *Store) exec(query string, args ...any) error {
	_, err := s.db.Exec(query, args...)
	return s.wrote(err)
}

// wrote shortens the wait while the database stays locked, so that a hook's
// several writes do not use up the time in which it must answer.
func (s *Store) wrote(err error) error {
	if locked := code(err) == codes.SQLITE_BUSY; s.shutOut.Swap(locked) != locked {
		wait := s.patience
		if locked {
			wait /= 20
		}
		_, _ = s.db.Exec(fmt.Sprintf("PRAGMA busy_timeout = %d", wait.Milliseconds())) // at worst, it waits as before
	}
	return s.explain(err)
}

// write runs change in one transaction, which holds the write lock from its start.
func (s *Store) write(change func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return s.wrote(err)
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // SQLite may have rolled back already
		return s.explain(err)
	}
	return s.wrote(tx.Commit())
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
