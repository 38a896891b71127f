package tags

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	codes "modernc.org/sqlite/lib"

	"clamp/tags/home"
)

// connection is an open database, with the file that it was opened on. The
// store compares that with the disk each time, because a write to a file that
// has been removed or replaced would succeed, and nobody would ever read it.
type connection struct {
	db       *sql.DB
	file     fs.FileInfo
	readOnly bool // it cannot write, and may not see what others write
}

func (c *connection) isCurrent(file fs.FileInfo) bool {
	if c == nil || file == nil || !os.SameFile(file, c.file) {
		return false
	}
	return !c.readOnly || file.ModTime().Equal(c.file.ModTime())
}

// connectToRead leaves the store without a connection if there is nothing to read.
func (s *Store) connectToRead() error {
	file, err := os.Stat(s.path)
	if s.connection.isCurrent(file) {
		return nil
	}
	_ = s.disconnect() // its file is gone
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot read the tags: %w", err)
	}
	err = s.connect(s.writeOptions(), s.requireSchema)
	if cannotWrite(err) {
		err = s.connect(s.readOnlyOptions(), s.requireSchema)
	}
	if errors.Is(err, errNoSchema) {
		return nil
	}
	return err
}

func (s *Store) connectToWrite() error {
	file, _ := os.Stat(s.path) // create reports what is wrong
	if s.connection.isCurrent(file) && !s.connection.readOnly {
		return nil
	}
	_ = s.disconnect() // its file is gone, or it has written nothing
	if err := create(s.path); err != nil {
		return fmt.Errorf("cannot keep tags: %w", err)
	}
	// SQLite does not wait when two processes turn a new file to WAL at once.
	deadline := time.Now().Add(s.patience)
	for {
		err := s.connect(s.writeOptions(), s.migrate)
		if code(err) != codes.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func (s *Store) connect(options string, prepare func(*sql.DB) error) error {
	file, err := os.Stat(s.path)
	if err != nil {
		return err
	}
	db, err := sql.Open("sqlite", address(s.path, options))
	if err != nil {
		return err
	}
	// One connection makes Version count only other processes' writes.
	db.SetMaxOpenConns(1)
	if err := prepare(db); err != nil {
		_ = db.Close() // the first failure says more
		return err
	}
	s.connection = &connection{db: db, file: file, readOnly: options != s.writeOptions()}
	s.shutOut = false
	return nil
}

func (s *Store) disconnect() error {
	if s.connection == nil {
		return nil
	}
	db := s.connection.db
	s.connection = nil
	s.reconnects++
	return db.Close()
}

var errNoSchema = errors.New("the database has no tables yet")

// requireSchema creates nothing, but does migrate the tables of an earlier release.
func (s *Store) requireSchema(db *sql.DB) error {
	version, err := s.schemaVersion(db)
	switch {
	case err != nil, version == len(migrations):
		return err
	case version == 0:
		return errNoSchema
	}
	return s.migrate(db)
}

func (s *Store) writeOptions() string {
	return fmt.Sprintf("_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=synchronous(normal)", s.patience.Milliseconds())
}

// readOnlyOptions do without the index file that even a reader of a WAL database writes.
func (s *Store) readOnlyOptions() string {
	if log, err := os.Stat(s.path + "-wal"); err == nil && log.Size() > 0 {
		return "mode=ro&readonly_shm=1"
	}
	return "mode=ro&immutable=1"
}

func cannotWrite(err error) bool {
	switch code(err) {
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM, codes.SQLITE_FULL, codes.SQLITE_IOERR:
		return true
	}
	return false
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
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func address(path, options string) string {
	rooted := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: rooted, RawQuery: options}).String()
}
