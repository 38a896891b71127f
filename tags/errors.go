package tags

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// code is SQLite's primary result code for an error, or OK if it is not SQLite's.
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
